from rules.core.game import AnyGame
from rules.heroes_of_destiny.game import HeroesOfDestiny

GAMES: tuple[AnyGame, ...] = (HeroesOfDestiny(),)
