import pytest

from tests.merging.branches import Branches, use_git


@pytest.fixture
def repo(tmp_path):
    return Branches(tmp_path / "repo")


@pytest.fixture(params=["the system's git", "the newest git"])
def either_git(request, _isolated, monkeypatch):
    use_git(request.param, monkeypatch)
