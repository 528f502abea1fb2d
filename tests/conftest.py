import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support import Repo, isolated_env

pytest.register_assert_rewrite("tests.rewrite.tables")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    env = isolated_env(tmp_path / "home")
    for name in os.environ.keys() - env.keys():
        monkeypatch.delenv(name)
    for name, value in env.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo")
