"""A command that is started ahead answers once, and only inside its block."""

import psutil

from astedit_git.git.repository import Repository

LIST = ("ls-files",)


def test_the_block_gets_the_answer_of_the_command_that_was_started(repo, tmp_path):
    repo.commit({"a.py": ""})
    trace = tmp_path / "trace"
    repository = Repository(str(repo.path)).with_env(GIT_TRACE=str(trace))

    with repository.asking_ahead(LIST):
        answer = repository.run(*LIST)

    assert answer == b"a.py\n"
    assert trace.read_text().count("git ls-files") == 1


def test_an_answer_that_nobody_took_is_not_given_later(repo):
    repo.commit({"a.py": ""})
    repository = Repository(str(repo.path))
    children = set(psutil.Process().children())

    with repository.asking_ahead(LIST):
        pass
    repo.stage({"b.py": ""})

    assert set(psutil.Process().children()) <= children
    assert repository.run(*LIST) == b"a.py\nb.py\n"
