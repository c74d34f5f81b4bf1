import pytest

from tests.rules.truth_and_justice.city import City


@pytest.fixture
def city():
    played = City()
    yield played
    played.check_replay()
    assert list(played.game.faults(played.table)) == []
