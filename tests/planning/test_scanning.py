"""Workers and the cache change how long a run takes, and nothing else."""

import pytest

from astedit_git.api import Rules, Workspace
from tests.support import OLD_TO_NEW


@pytest.fixture
def repo(repo):
    repo.commit({f"f{n}.py": f"old({n})\n" if n % 40 == 0 else f"x = {n}\n" for n in range(260)})
    return repo


def test_any_number_of_workers_and_any_state_of_the_cache(repo):
    plain = repo.ok("preview", *OLD_TO_NEW, "-j1", "--no-cache")
    assert not (repo.path / ".git/astedit/cache").exists()
    assert repo.ok("preview", *OLD_TO_NEW, "-j3") == repo.ok("preview", *OLD_TO_NEW) == plain
    (cache,) = (repo.path / ".git/astedit/cache").iterdir()
    cache.write_bytes(cache.read_bytes().replace(b"new(", b"bad("))
    assert repo.ok("preview", *OLD_TO_NEW) == plain


def test_a_second_run_searches_only_what_changed(repo):
    events = []
    workspace = Workspace(repo.path, on_event=events.append)
    rules = Rules([("old($X)", "new($X)")])
    workspace.check(rules)
    repo.commit({"f1.py": "old(1)\n"})
    events.clear()

    assert workspace.check(rules).replacements == 8
    assert [event.total for event in events] == [1]
    assert workspace.check(Rules([("x = 3", "")])).replacements == 1


def test_the_cache_is_bounded(repo):
    for number in range(11):
        Workspace(repo.path).search(Rules([(f"a{number}", None)]))
    assert len(list((repo.path / ".git/astedit/cache").iterdir())) == 8


def test_the_number_of_git_processes_does_not_grow_with_the_files(repo, tmp_path):
    def processes(*pathspec):
        trace = tmp_path / f"trace{len(pathspec[0])}"
        repo.ok("fix", "-p", "x = $A", "-r", "y = $A", *pathspec, env={"GIT_TRACE": str(trace)})
        return trace.read_text().count("built-in:")

    assert processes("f?0.py") == processes("*.py")


@pytest.mark.parametrize("depth", [5_900, 30_000, 200_000])
def test_a_file_nested_past_the_parsers_stack_costs_only_itself(repo, depth):
    deep = "-" * depth + "a"
    repo.commit({"deep.py": f"{deep} == {deep}\n", "fine.py": "a == a\n"})
    result = repo.json("preview", "-p", "$A == $A", "-r", "True", "deep.py", "fine.py")
    assert [file["path"] for file in (*result["skipped"], *result["files"])] == ["deep.py", "fine.py"]
