import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")

pytest_plugins = ["tests.club", "tests.games", "tests.site"]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("LONGBOX_TEST_NO_SKIPS"):
        report.outcome = "failed"
    return report


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run the checks in tests/faults at their full size")


@pytest.fixture
def long(request):
    return request.config.getoption("--long")
