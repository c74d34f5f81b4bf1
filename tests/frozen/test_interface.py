"""A program that was written against a release keeps working: nothing that it could call is removed or narrowed."""

import pytest

from tests.frozen import interface
from tests.frozen.narrowing import api_breaks, call_breaks, input_breaks
from tests.frozen.releases import RELEASES, frozen

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def test_no_route_of_the_api_is_removed_or_narrowed(release):
    assert list(api_breaks(frozen(release, "openapi"), interface.openapi())) == []


def test_no_move_option_or_file_that_was_accepted_is_refused_for_its_shape(release):
    assert list(input_breaks(frozen(release, "inputs"), interface.inputs())) == []


def test_no_page_command_flag_or_function_for_games_is_removed(release):
    assert list(call_breaks(frozen(release, "calls"), interface.calls())) == []
