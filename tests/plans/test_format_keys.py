"""The keys that are written, in their order. A change here needs a new format number and docs/formats.md."""

import json

import pytest

from astedit_git.api import Rules, Scope, Workspace
from tests.support import OLD_TO_NEW

RULES = Rules([("old($X)", "new($X)")])
SEAL = ["format", "checksum"]
STATE = ["name", "reason", "time", "applied", "staged", "branch", "due", "earlier"]


def stored(repo, pattern):
    (path,) = (repo.path / ".git/astedit").glob(pattern)
    return path.read_bytes()


def test_a_plan(repo):
    repo.commit({"a.py": "old(1)\nold(2)\n", "b.py": b"\0"})
    Workspace(repo.path).preview(RULES, choose=lambda question: question.located.match.start == 0)
    before, after = (
        repo.git("hash-object", "--stdin", stdin=f"{name}(1)\nold(2)\n").strip() for name in ("old", "new")
    )

    plan = json.loads(stored(repo, "plans/*.json"))

    assert list(plan) == [
        *SEAL,
        "id",
        "recipe",
        "files",
        "matches",
        "skipped",
        "more",
        "notes",
        "snapshot",
        "unformatted",
    ]
    assert list(plan["recipe"].items()) == [
        ("rules", {"rules": [{"ops": [{"pat": "old($X)", "out": "new($X)", "id": "op-1"}]}]}),
        ("repeat", False),
        ("allow", []),
        ("pathspecs", []),
        ("only", None),
        ("protected", []),
        ("staged", False),
        ("base", None),
        ("changed_lines", False),
        ("untracked", False),
        ("worktree_only", False),
        ("declined", {"a.py": [["op-1", 7, 13]]}),
        ("declined_in_worktree", {}),
        ("python", {}),
        ("formatted", []),
    ]
    (file,) = plan["files"]
    assert list(file) == ["path", "entry", "sha256", "index", "worktree", "clean", "filtered", "lines"]
    assert list(file["entry"].items()) == [("blob", before), ("mode", "100644"), ("flag", "")]
    assert list(file["index"].items()) == [("before", before), ("after", after)]
    assert list(plan["matches"][0].items()) == [
        ("path", "a.py"),
        ("unstaged", False),
        ("rule", "op-1"),
        ("status", "rewritten"),
        ("severity", "hint"),
        ("start", 0),
        ("end", 6),
        ("region", [1, 1, 1, 7, 1, 7]),
        ("text", "old(1)"),
        ("message", ""),
        ("reason", ""),
        ("suggestion", [[1, 1, 1, 7, 1, 7], "new(1)"]),
        ("extra", None),
        ("moved", None),
    ]
    assert list(plan["skipped"][0].items()) == [("path", "b.py"), ("reason", "binary")]


def test_a_change_has_the_id_that_the_first_release_gave_it(repo):
    repo.commit({"c.py": "gone()\n"})
    assert repo.json("preview", "-p", "gone()", "-r", "here()")["id"] == "2aedf0ab9241"


def test_a_state_with_a_commit_due(repo):
    repo.commit({"a.py": "old(1)\n"})
    repo.git("config", "commit.gpgSign", "true")
    repo.git("config", "gpg.program", "false")
    repo.astedit("fix", *OLD_TO_NEW, "--commit", status=2)

    state = json.loads(stored(repo, "plans/*.state"))

    assert list(state) == [*SEAL, *STATE]
    assert state["name"] == "applied"
    assert list(state["due"][0]) == ["text", "rule", "counts", "files", "record", "head"]


@pytest.mark.parametrize(
    ("scope", "keys"),
    [
        (Scope(["*.py"]), ["omitted", "declined"]),
        (Scope(["*.py"], since="HEAD~", changed_lines=True), ["only", "lines", "declined"]),
    ],
    ids=["all but some files", "some lines"],
)
def test_a_commit_record(repo, scope, keys):
    repo.commit({"a.py": "", "r.yml": "ops: [{pat: old($X), out: new($X)}]\n", "setup.cfg": "python_requires = >=3.9"})
    repo.commit({"a.py": "old(1)\nold(2)\n", "b.py": b"\0"})
    repo.git("config", "astedit.formatter.python", "cat")
    rules = Rules(files=["r.yml"], repeat=True, allow=["drops-code"])
    Workspace(repo.path).fix(rules, scope, choose=lambda question: question.located.match.start == 0, commit=True)

    message = repo.git("log", "-1", "--format=%B")
    record = json.loads(message[message.index("    {") : message.index("Astedit-Version")])

    assert list(record) == [
        "format",
        "rules",
        "repeat",
        "allow",
        "pathspecs",
        "protected",
        *keys,
        "python",
        "formatted",
        "version",
    ]
    assert record["declined"] == {"a.py": [["op-1", 7, 13]]}


def test_the_rows_of_the_cache(repo):
    repo.commit({"a.py": "old(1)\n"} | {f"f{number}.py": "x = 1\n" for number in range(200)})
    repo.ok("preview", *OLD_TO_NEW)

    _, _, body = stored(repo, "cache/*").partition(b"\n")

    region = [1, 1, 1, 7, 1, 7]
    match = ["op-1", "rewritten", "hint", 0, 6, region, "old(1)", "", "", [region, "new(1)"], None, None]
    empty, full = sorted(json.loads(body).values())
    assert empty == ""
    assert json.loads(full) == [[[0, 6, "new(1)"]], [match], False, "", "", False]
