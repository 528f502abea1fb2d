"""What a rewritten file takes from ruff, black, prettier and gofmt."""

import shlex

import pytest

from tests.support import formatter_command

LONG = "a_name_that_is_long_enough_to_push_the_whole_call_over_the_limit_of_eighty_eight"
LENGTHEN = ("-p", "old($A, $B)", "-r", f"{LONG}($B,$A)")
SWAP = ("-p", "old($A, $B)", "-r", "new($B,$A)")
PYTHON = pytest.mark.parametrize("name", ["ruff", "black"])


def fixed(repo, name, path, text, rule=SWAP):
    repo.commit({path: text})
    repo.use_formatter(name)
    repo.ok("fix", *rule)
    index, worktree = repo.sides(path)
    assert index == worktree
    return worktree


@pytest.mark.parametrize(
    ("name", "path", "before", "after"),
    [
        ("ruff", "a.py", "x = old(first, second)\n", f"x = {LONG}(\n    second, first\n)\n"),
        ("black", "a.py", "x = old(first, second)\n", f"x = {LONG}(\n    second, first\n)\n"),
        ("prettier", "a.js", "old(first, second);\n", f"{LONG}(\n  second,\n  first,\n);\n"),
        ("prettier", "a.tsx", "old(<a />, 2);\n", f"{LONG}(\n  2,\n  <a />,\n);\n"),
        (
            "gofmt",
            "a.go",
            "package a\n\nvar (\n\ta = old(1, 2) // one\n\tb = 3         // two\n)\n",
            f"package a\n\nvar (\n\ta = {LONG}(2, 1) // one\n\tb = 3{' ' * (len(LONG) + 6)}// two\n)\n",
        ),
    ],
)
def test_a_formatted_file_stays_formatted_and_its_commit_verifies(repo, name, path, before, after):
    repo.commit({path: before})
    repo.use_formatter(name)

    repo.ok("fix", *LENGTHEN, "--commit")

    assert repo.versions(path) == (after,) * 3
    assert repo.run("sh", "-c", formatter_command(name).replace("%f", shlex.quote(path)), stdin=after).stdout == after
    assert "verified" in repo.ok("verify", "HEAD")


@PYTHON
@pytest.mark.parametrize(
    ("before", "after"),
    [
        pytest.param("x=1\ny=old(1,2)\nz='a'\n", "x=1\ny = new(2, 1)\nz='a'\n", id="between untouched lines"),
        pytest.param("x=1\n'a'.b(old(1,2))\n", 'x=1\n"a".b(new(2, 1))\n', id="starting with a quote"),
        pytest.param("f(a,\n  old(1,2),\n  c)\n", "f(a,\n  new(2,1),\n  c)\n", id="in a call that would be joined"),
        pytest.param("if a:\n  if b:\n    c\n  old(1,2)\n", "if a:\n  if b:\n    c\n  new(2, 1)\n", id="two spaces"),
        pytest.param("if old(1,2):\n\told(3,4)\n\tc\n", "if new(2, 1):\n\tnew(4, 3)\n\tc\n", id="tabs"),
        pytest.param(
            "if a:\n\tif b: old(1,2)\n\tc\n", "if a:\n\tif b:\n\t\tnew(2, 1)\n\tc\n", id="a new level of tabs"
        ),
        pytest.param(
            "if a:\n  c\nif b: old(1,2)\n", "if a:\n  c\nif b:\n  new(2, 1)\n", id="a new level of two spaces"
        ),
        pytest.param(
            "old(1,2)\nx = [old(3,4),'''a\nb''']\n", "new(2, 1)\nx = [new(4,3),'''a\nb''']\n", id="half of a string"
        ),
        pytest.param("def f(): pass\nold(1,2)", "def f(): pass\nnew(2, 1)", id="blank lines and the last newline"),
        pytest.param("x=1\r\nold(1,2)\r\ny=2\n", "x=1\r\nnew(2, 1)\r\ny=2\n", id="mixed line endings"),
    ],
)
def test_in_any_other_file_only_touched_lines_change(repo, name, before, after):
    assert fixed(repo, name, "a.py", before) == after


def test_half_of_a_pair_of_new_parentheses_is_not_taken(repo):
    other = "another_name_that_is_too_long_to_share_a_line_with_the_call_before_it_in_any_case"
    before = f"function f() {{\n  return old(1,2) &&\n    {other}\n}}\nold(3,4)\n"
    after = f"function f() {{\n  return fresh(2,1) &&\n    {other}\n}}\nfresh(4, 3);\n"
    assert fixed(repo, "prettier", "a.js", before, ("-p", "old($A, $B)", "-r", "fresh($B,$A)")) == after


def test_a_line_that_cannot_be_formatted_by_itself_loses_no_code(repo):
    repo.commit({"a.py": "import m.n.b\nimport m.n.old\nx=1\n"})
    repo.git("config", "astedit.formatter.python", "ruff check --quiet --select I --fix - | ruff format -")

    plan = repo.json("fix", "-p", "import m.n.old", "-r", "import m.n.a")

    assert repo.read("a.py") == "import m.n.b\nimport m.n.a\nx=1\n"
    assert plan["unformatted"] == ["a.py"]


@pytest.mark.parametrize(("name", "path"), [("ruff", "a.py"), ("black", "a.py"), ("prettier", "a.js")])
@pytest.mark.parametrize(
    "saved", [lambda text: text.replace("\n", "\r\n"), lambda text: "\ufeff" + text], ids=["CRLF", "BOM"]
)
def test_how_a_file_is_saved_changes_nothing(repo, name, path, saved):
    end = ";\n" if name == "prettier" else "\n"
    repo.commit({f"clean/{path}": f"old(first, second){end}"})

    result = fixed(repo, name, path, saved(f"old(first, second){end}"), LENGTHEN)

    assert result == saved(repo.read(f"clean/{path}"))


def test_letters_that_the_formatter_cannot_decode_are_kept(repo):
    repo.commit({"a.js": b'old("\xe9", 2);\n', "a.py": b'# coding: latin-1\nold("\xe9", 2)\n'})
    repo.use_formatter("prettier")
    repo.use_formatter("black")

    plan = repo.json("fix", "-p", "old($A, $B)", "-r", "fresh($B,$A)")

    assert (repo.path / "a.js").read_bytes() == b'fresh(2,"\xe9");\n'
    assert (repo.path / "a.py").read_bytes() == b'# coding: latin-1\nfresh(2, "\xe9")\n'
    assert plan["unformatted"] == ["a.js"]


@pytest.mark.parametrize("is_touched", [False, True])
def test_syntax_that_is_too_new_for_the_project_is_not_taken(repo, is_touched):
    statement = f"with {LONG}({'old(1,2)' if is_touched else ''}) as a, b() as c:\n    old(3,4)\n"
    repo.commit({"setup.cfg": "python_requires = >=3.8", "ruff.toml": "target-version = 'py312'", "a.py": statement})
    repo.use_formatter("ruff")

    plan = repo.json("fix", *SWAP)

    assert repo.read("a.py").startswith(f"with {LONG}(")
    assert plan["unformatted"] == ["a.py"] * is_touched


def test_the_formatter_reads_the_set_up_for_the_files_path(repo):
    repo.commit({"sub/ruff.toml": "[format]\nquote-style = 'single'\n", "b.py": 'old(1, "a")\n'})
    assert fixed(repo, "ruff", "sub/a.py", "old(1, 'a')\n") == "new('a', 1)\n"
    assert repo.read("b.py") == 'new("a", 1)\n'


@PYTHON
def test_a_file_that_is_refused_before_and_after_is_reported(repo, name):
    repo.commit({"a.py": "old(1,2)\n1 = = 2\n"})
    repo.use_formatter(name)

    shown = repo.ok("preview", *SWAP)

    assert "unformatted a.py" in shown
    assert repo.json("apply")["unformatted"] == ["a.py"]


def test_a_formatter_that_refuses_every_file_is_quoted_and_not_recorded(repo):
    repo.commit({"a.py": "old(1, 2)\n"})
    repo.git("config", "astedit.formatter.python", "echo No module named blak >&2; false")

    assert "No module named blak" in repo.astedit("fix", *SWAP, "--commit", status=0).stderr

    repo.use_formatter("ruff")
    repo.ok("verify", "HEAD")


def test_one_rewrite_that_the_formatter_takes_back_does_not_count(repo):
    repo.commit({"a.py": 'f("a")\nx = 1\nold(1, 2)\n'})
    repo.use_formatter("ruff")
    plan = repo.json("fix", *SWAP, "-p", 'f("a")', "-r", "f('a')")
    assert (plan["replacements"], plan["unchanged"]) == (1, 1)


def test_a_rewrite_that_the_formatter_takes_back_is_no_change(repo):
    repo.commit({"a.py": "old(1, 2)\n"})
    repo.use_formatter("ruff")

    plan = repo.json("check", "-p", "old($A, $B)", "-r", "old( $A,$B )")

    assert (plan["files"], plan["unchanged"]) == ([], 1)
