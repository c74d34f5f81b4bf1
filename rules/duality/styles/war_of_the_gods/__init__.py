"""War of the Gods: Wrath / Benevolence, with Faith."""

from rules.core.game import AnyGame
from rules.duality.styles.war_of_the_gods.game import WarOfTheGods

GAMES: tuple[AnyGame, ...] = (WarOfTheGods(),)
