"""The games that the contract is checked over: the registered ones, and the manual's example."""

import pytest

from rules import registry, tightrope

GAMES = registry.GAMES | {game.key: game for game in tightrope.GAMES}


@pytest.fixture
def with_example(monkeypatch):
    """As if the example had its line in the registry."""
    for game in tightrope.GAMES:
        monkeypatch.setitem(registry.GAMES, game.key, game)
