"""The rules of an ast-grep project reach the files that ast-grep scans, and no others."""

import json

import pytest

from tests.support import OLD_TO_NEW, RULE, Repo

SOURCES = [
    "api/a.py", "api/listed.py", "api/sub/b.py", "api/sub/listed.py", "api/sub/kept.py", "api/by git [1].py",
    "api/.hidden/a.py", "api/.shown/a.py", "api/.a.py", "web/a.py",
    "api/build/a.py", "api/out/a.py", "api/vendor/a.py", *(f"api/gen/{n}.py" for n in range(12)),
]  # fmt: skip


@pytest.fixture
def repo(repo):
    repo.commit(dict.fromkeys(SOURCES, "old(1)\n") | {"api/sgconfig.yml": "ruleDirs: [rules]", "api/rules/r.yml": RULE})
    repo.commit(
        {
            ".ignore": "listed.py\ngen/\n!.shown\nkept.py\n!build/\n**/vendor/*\n",
            "api/sub/.ignore": "!kept.py\n",
            ".gitignore": "by git*\nbuild/\nout/\n",
        }
    )
    return repo


def planned(repo, *arguments, **settings):
    return {file["path"] for file in repo.json("preview", *arguments, **settings)["files"]}


@pytest.mark.parametrize(
    ("folder", "config", "paths"),
    [
        ("", "api/sgconfig.yml", []),
        ("api", "sgconfig.yml", []),
        ("api/sub", "../sgconfig.yml", []),
        ("api/gen", "../sgconfig.yml", []),
        ("api/.hidden", "../sgconfig.yml", []),
        ("api/out", "../sgconfig.yml", []),
        ("api", "sgconfig.yml", ["vendor", "a.py"]),
        ("api", "sgconfig.yml", ["../web", "listed.py", ".hidden", "gen"]),
    ],
)
def test_the_same_files_as_ast_grep(repo, folder, config, paths):
    done = repo.run("ast-grep", "scan", "--json=compact", "-c", config, *paths, cwd=folder)
    theirs = {(repo.path / folder / row["file"]).resolve() for row in json.loads(done.stdout)}

    ours = planned(repo, "--rules", config, *paths, cwd=folder)

    assert {repo.path / path for path in ours} == theirs != set()


def test_other_rules_in_the_same_run_reach_every_file(repo):
    assert planned(repo, "--rules", "sgconfig.yml", *OLD_TO_NEW, cwd="api") == set(SOURCES)


def test_the_commit_verifies_without_the_ignore_files(repo, tmp_path):
    repo.write({".ignore": repo.read(".ignore") + "b.py\n"})
    repo.ok("fix", "--rules", "sgconfig.yml", "--commit", cwd="api")
    repo.git("clone", "-q", "--bare", ".", tmp_path / "clone")

    shown = Repo(tmp_path / "clone", init=False).ok("verify", "HEAD")

    assert "only in: api/\n" in shown
    assert "api/gen/, " in shown


def test_a_note_says_what_was_passed_over(repo):
    (note,) = repo.json("preview", "--rules", "api/sgconfig.yml")["notes"]
    assert "hidden or ignored: api/.hidden/a.py, " in note


def test_a_hook_is_not_installed_that_would_reach_further_than_the_same_command(repo):
    assert "only this folder" in repo.astedit("install", "--rules", "sgconfig.yml", cwd="api", status=2).stderr
    repo.ok("install", "--rules", "api/sgconfig.yml")
