"""The project decides which Python the result is for, not the interpreter that runs the tool."""

import pytest

from tests.support import PROJECT, Repo

RULE = ("-p", "get($X)", "-r", 'get2($X, "k")')
TEXT = 'f"{get(a)}"\nget(b)\n'
FOR_3_11 = 'f"{get(a)}"\nget2(b, "k")\n'
FOR_3_12 = 'f"{get2(a, "k")}"\nget2(b, "k")\n'


def pyproject(requirement):
    return f'[project]\nname = "x"\nrequires-python = "{requirement}"\n'


@pytest.mark.parametrize(
    ("name", "text", "after"),
    [
        ("README", "", FOR_3_11),
        ("old_setup.py", "setup(python_requires='>=3.12')\n", FOR_3_11),
        ("pyproject.toml", pyproject(">=3.11"), FOR_3_11),
        ("pyproject.toml", pyproject("<4, !=3.13.*, >= 3.12.1"), FOR_3_12),
        ("pyproject.toml", "\ufeff" + pyproject("~=3.12").replace("\n", "\r\n"), FOR_3_12),
        ("pyproject.toml", pyproject(">=3.40"), FOR_3_12),
        ("pyproject.toml", pyproject("<3.13"), FOR_3_11),
        ("pyproject.toml", "{{ a template", FOR_3_11),
        ("pyproject.toml", '[tool.poetry.dependencies]\npython = "^3.12"\n', FOR_3_12),
        ("pyproject.toml", '[tool.poetry.dependencies]\npython = "~2.7 || ^3.12"\n', FOR_3_11),
        ("setup.py", "setup(python_requires=PY312_OR_LATER)\n", FOR_3_11),
        ("setup.py", "setup(python_requires=(\n    '>=3.12'\n))\n", FOR_3_12),
        ("setup.cfg", "[options]\npython_requires = >=3.12\n", FOR_3_12),
        ("setup.py", "# python_requires='>=3.6'\nsetup(python_requires='>=3.12')\n", FOR_3_12),
    ],
)
def test_where_a_project_declares_it(repo, name, text, after):
    repo.commit({name: text, "src/a.py": TEXT})
    repo.ok("fix", *RULE)
    assert repo.read("src/a.py") == after


def test_the_nearest_project_counts_and_the_commit_records_it(repo, tmp_path):
    repo.commit({"pyproject.toml": pyproject(">=3.12"), "a.py": TEXT, "old/a.py": TEXT, "old/pyproject.toml": ""})
    repo.write({"old/pyproject.toml": pyproject(">=3.9")})

    repo.ok("fix", *RULE, "--commit")

    assert (repo.read("a.py"), repo.read("old/a.py")) == (FOR_3_12, FOR_3_11)
    repo.git("clone", "-q", "--bare", ".", tmp_path / "clone")
    assert "3.9 in old/" in Repo(tmp_path / "clone", init=False).ok("verify", "HEAD")


@pytest.mark.parametrize("requirement", [">=3.11", ">=3.12"])
def test_a_commit_verifies_under_another_interpreter(repo, requirement):
    programs = [PROJECT / f"{folder}/bin/git-astedit" for folder in (".venv", ".tools/venv-newest")]
    if not all(program.exists() for program in programs):
        pytest.skip("the newest Python is not installed; .ci/run provides it")
    newer = "def g[T](x): return list(x.y)\nprint(list(x.y))\n"
    repo.commit({"pyproject.toml": pyproject(requirement), "a.py": TEXT + newer})

    for maker, reviewer in (programs, programs[::-1]):
        assert repo.run(maker, "fix", *RULE, "-p", "list($X)", "-r", "[*$X]", "--commit").returncode == 0
        assert repo.run(reviewer, "verify", "HEAD").returncode == 0
        repo.git("reset", "-q", "--hard", "HEAD~")


@pytest.mark.parametrize(("requirement", "status"), [(">=3.11", 1), (">=3.12", 0)])
def test_rule_tests_are_judged_for_the_project_too(repo, requirement, status):
    rule = "{id: r, language: py, rule: {pattern: $A = int}, fix: type $A = int}\n---\n"
    cases = "{id: r, cases: [{before: X = int, after: type X = int}]}"
    repo.commit({"pyproject.toml": pyproject(requirement), ".astedit.yaml": rule + cases})
    repo.astedit("test", status=status)
