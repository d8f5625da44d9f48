import os
import signal

import networkx as nx
import pytest
from hypothesis import HealthCheck, settings

from tests.networks import MISSING, real_networks

pytest.register_assert_rewrite("tests.differential.compare")

common = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, **common)
settings.register_profile("thorough", max_examples=1500, **common)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(scope="session", autouse=True)
def ctrl_c():
    """A shell starts a background job with Ctrl-C ignored, and some tests press it."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def networks():
    """The loaders of the real networks."""
    return real_networks() or pytest.skip(MISSING)


@pytest.fixture
def config():
    """The backend's settings, put back after the test."""
    with nx.config.backends.spatial(force=False) as current:
        yield current
