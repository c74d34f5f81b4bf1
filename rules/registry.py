"""Every game that Longbox knows."""

from rules import comic_book_world, duality, heroes_of_destiny, truth_and_justice
from rules.core.game import AnyGame

_ALL: tuple[AnyGame, ...] = (
    *duality.GAMES,
    *comic_book_world.GAMES,
    *truth_and_justice.GAMES,
    *heroes_of_destiny.GAMES,
)
GAMES = {game.key: game for game in _ALL}
