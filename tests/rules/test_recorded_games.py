"""A recorded game becomes a test by being dropped into tests/recorded/."""

from pathlib import Path

import pytest

from rules.playtest.recorded import story
from rules.playtest.script import load_script

FILES = sorted((Path(__file__).parent.parent / "recorded").glob("*.toml"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_it_goes_as_recorded(path):
    script = load_script(path)
    assert any(step.expect or step.says for step in script.steps)
    assert list(story(script))
