import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")

pytest_plugins = ["tests.club", "tests.site"]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("LONGBOX_TEST_NO_SKIPS"):
        report.outcome = "failed"
    return report
