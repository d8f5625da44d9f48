import os
import signal

import networkx as nx
import pytest
from hypothesis import HealthCheck, settings

import tests.networks

pytest.register_assert_rewrite("tests.differential.compare")

# Hypothesis also draws constants from the local modules that happen to be imported, so a failure
# prints what is needed to replay it alone.
common = {
    "deadline": None,
    "database": None,
    "print_blob": True,
    "suppress_health_check": list(HealthCheck),
}
settings.register_profile("smoke", max_examples=15, derandomize=True, **common)
settings.register_profile("quick", max_examples=60, derandomize=True, **common)
settings.register_profile("thorough", max_examples=1500, **common)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except tests.networks.Unavailable as reason:
        pytest.skip(str(reason))


@pytest.fixture(scope="session", autouse=True)
def ctrl_c():
    """A shell starts a background job with Ctrl-C ignored, and some tests press it."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def networks():
    """The loaders of the real networks. A test is skipped if a file that it needs is missing."""
    return tests.networks


@pytest.fixture
def config():
    """The backend's settings, put back after the test."""
    with nx.config.backends.spatial(force=False) as current:
        yield current
