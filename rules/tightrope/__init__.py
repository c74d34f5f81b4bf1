"""The example in docs/add-a-game.md. The tests play it, but it is not in the registry, so no site offers it."""

from rules.tightrope.game import Tightrope

GAMES = (Tightrope(),)
