"""Real commits, through our own hook and through real runners."""

import json
import os
import re
import shutil

import pytest

from tests.support import BIN, PROJECT, RULE, Repo, tool

RUNNERS = ("pre-commit", "prek")
FAR = "".join(f"# {n}\n" for n in range(9))
ERROR_RULE = "---\n{id: no-bad, language: py, rule: {pattern: bad()}, severity: error}\n"


def configure(repo, top=None, **entry):
    hook = {
        "id": "astedit",
        "name": "astedit",
        "entry": "git-astedit hook",
        "language": "system",
        "require_serial": True,
    }
    config = {"repos": [{"repo": "local", "hooks": [hook | entry]}], **(top or {})}
    repo.commit({".pre-commit-config.yaml": json.dumps(config)})


def install(repo, *ways):
    for way in ways:
        done = repo.run(*(("git", "astedit") if way == "own" else (way,)), "install")
        assert done.returncode == 0, done.stdout + done.stderr


def commit(repo, *arguments, **settings):
    done = repo.run("git", "commit", "-m", "work", *arguments, **settings)
    assert "Traceback" not in done.stderr + done.stdout
    return done.returncode, done.stdout + done.stderr


@pytest.fixture
def repo(repo):
    repo.commit({".astedit.yaml": RULE + ERROR_RULE, "a.py": "a = 0\n", "b.py": "b = 0\n"})
    return repo


@pytest.fixture(params=["own", *RUNNERS])
def hooked(request, repo):
    configure(repo)
    install(repo, request.param)
    repo.way = request.param
    return repo


@pytest.mark.parametrize("form", [(), ("--amend",)])
def test_it_fixes_stops_once_and_leaves_other_files_alone(hooked, form):
    hooked.stage({"a.py": "old(1)\n", "notes [1].md": "old(1)\n"})
    hooked.write({"b.py": "old(2)\n"})

    status, output = commit(hooked, *form)
    assert (status, hooked.versions("a.py")) == (1, ("a = 0\n", "new(1)\n", "new(1)\n"))
    assert "+new(1)" in output
    assert "git astedit undo" in output

    assert commit(hooked, *form)[0] == 0
    assert (hooked.versions("a.py"), hooked.versions("b.py")) == (("new(1)\n",) * 3, ("b = 0\n", "b = 0\n", "old(2)\n"))


@pytest.mark.parametrize("edited", ["old(1) + mine\n" + FAR, "old(1)\nold(2)\n" + FAR, "old(1)\n" + FAR + "old(2)\n"])
def test_unstaged_edits_in_the_same_file_stay_unstaged(hooked, edited):
    hooked.stage({"a.py": "old(1)\n" + FAR})
    hooked.write({"a.py": edited, "b.py": "mine\n"})
    before = hooked.snapshot()

    status, output = commit(hooked)
    assert status == 1
    if hooked.way != "own":
        assert hooked.snapshot() == before
        assert re.search(r"hidden edits in them:\s+a.py\s+Run", output)
        (command,) = [line for line in output.splitlines() if "fix --staged" in line]
        assert hooked.run("sh", "-c", command, env={"PATH": "/usr/bin:/bin"}).returncode == 0

    assert commit(hooked)[0] == 0
    assert hooked.versions("a.py") == ("new(1)\n" + FAR, "new(1)\n" + FAR, edited.replace("old(1)", "new(1)"))
    assert hooked.versions("b.py") == ("b = 0\n", "b = 0\n", "mine\n")


@pytest.mark.parametrize(("form", "answers"), [(("-a",), ""), (("-p",), "y\n"), (("a.py",), "")])
def test_forms_with_an_index_of_their_own(hooked, form, answers):
    hooked.write({"a.py": "old(1)\n"})

    status, output = commit(hooked, *form, stdin=answers)
    assert (status, hooked.versions("a.py")) == (1, ("a = 0\n", "a = 0\n", "new(1)\n"))
    assert "same commit command" in output

    assert commit(hooked, *form, stdin=answers)[0] == 0
    assert (hooked.versions("a.py"), hooked.litter()) == (("new(1)\n",) * 3, [])
    hooked.ok("undo")
    assert hooked.versions("a.py") == ("new(1)\n", "old(1)\n", "old(1)\n")


@pytest.mark.parametrize(("form", "status"), [((), 0), (("-a",), 0), (("a.py",), 1)])
def test_proceed(hooked, form, status):
    hooked.git("config", "astedit.proceed", "true")
    (hooked.write if form else hooked.stage)({"a.py": "old(1)\n"})
    assert commit(hooked, *form)[0] == status
    assert hooked.versions("a.py") == (("a = 0\n", "a = 0\n", "new(1)\n") if status else ("new(1)\n",) * 3)


def test_proceed_stops_for_an_error_and_for_an_empty_commit(hooked):
    hooked.commit({"a.py": "new(1)\n"})
    hooked.git("config", "astedit.proceed", "true")
    head = hooked.head()
    for text, said in [("old(1)\n", "nothing to commit"), ("old(2)\nbad()\n", "no-bad")]:
        hooked.stage({"a.py": text})
        status, output = commit(hooked)
        assert (status, said in output, hooked.head()) == (1, True, head)


def test_the_first_commit(hooked):
    hooked.git("checkout", "-q", "--orphan", "fresh")
    hooked.stage({"a.py": "old(1)\n"})
    assert [commit(hooked)[0], commit(hooked)[0]] == [1, 0]
    assert hooked.versions("a.py") == ("new(1)\n",) * 3


def test_in_a_merge_only_files_that_differ_from_both_parents(hooked):
    hooked.git("checkout", "-qb", "topic")
    hooked.commit({"a.py": "topic\n", "b.py": "old(2)\n"})
    hooked.git("checkout", "-q", "main")
    hooked.commit({"a.py": "main\n"})
    hooked.run("git", "merge", "topic")
    hooked.stage({"a.py": "old(1)\n"})
    assert [commit(hooked)[0], commit(hooked)[0]] == [1, 0]
    assert (hooked.versions("a.py"), hooked.versions("b.py")) == (("new(1)\n",) * 3, ("old(2)\n",) * 3)


@pytest.mark.parametrize("runner", RUNNERS)
@pytest.mark.parametrize("ours_first", [True, False])
@pytest.mark.parametrize("recent_git", [False, True])
def test_beside_a_runner_partly_staged_files_need_no_extra_step(repo, monkeypatch, runner, ours_first, recent_git):
    if recent_git:
        monkeypatch.setenv("PATH", os.pathsep.join([str(BIN), os.path.dirname(tool("git-lfs")), os.environ["PATH"]]))
    repo.commit({"extra.yml": RULE.replace("new(", "newer(")})
    configure(repo, {"exclude": "^top"}, args=["--rules", "extra.yml"], exclude="^b")
    install(repo, *(("own", runner) if ours_first else (runner, "own")))
    repo.stage(dict.fromkeys(["a.py", "b.py", "top.py"], "old(1)\n"))
    repo.write({"a.py": "old(1) + mine\n"})

    status, output = commit(repo)
    assert (status, "Nothing was written" in output, commit(repo)[0]) == (1, False, 0)

    assert repo.versions("a.py") == ("newer(1)\n", "newer(1)\n", "newer(1) + mine\n")
    assert repo.read("b.py") == repo.read("top.py") == "old(1)\n"
    repo.stage({"a.py": "old(3)\n"})
    assert commit(repo, env={"SKIP": "astedit"})[0] == 0
    repo.ok("uninstall")
    repo.stage({"a.py": "old(4)\n"})
    repo.write({"a.py": "old(4) + mine\n"})
    assert "Nothing was written" in commit(repo)[1]


@pytest.mark.parametrize("runner", RUNNERS)
def test_installed_from_this_repository_and_run_outside_a_commit(repo, runner, tmp_path):
    source = Repo(tmp_path / "source")
    for name in ("astedit_git", "hooks", "pyproject.toml", "README.md", ".pre-commit-hooks.yaml", ".gitignore"):
        (shutil.copytree if (PROJECT / name).is_dir() else shutil.copy)(PROJECT / name, source.path / name)
    source.git("add", "-A")
    source.git("commit", "-qm", "release")
    hooks = [{"id": "astedit-check"}, {"id": "astedit", "exclude": "^c"}]
    config = {"repos": [{"repo": str(source.path), "rev": source.head(), "hooks": hooks}]}
    repo.commit({".pre-commit-config.yaml": json.dumps(config), "a.py": "old(1)\n", "c.py": "old(3)\n"})
    repo.commit({"b.py": "old(2)\n"})

    done = repo.run(BIN / runner, "run", "--from-ref", "HEAD~", "--to-ref", "HEAD")
    assert (done.returncode, repo.git("status", "--short")) == (1, " M b.py\n"), done.stdout + done.stderr
    assert repo.run(BIN / runner, "run", "astedit", "--all-files").returncode == 1
    assert repo.git("status", "--short") == " M a.py\n M b.py\n"
    repo.git("checkout", "-q", ".")
    install(repo, runner)
    repo.stage({"d.py": "old(4)\n"})
    # This user has the program only inside the runner's own environment.
    path = os.pathsep.join(
        folder for folder in os.environ["PATH"].split(os.pathsep) if not shutil.which("git-astedit", path=folder)
    )
    status, output = commit(repo, env={"PATH": path})
    assert [status, commit(repo)[0], repo.versions("d.py")] == [1, 0, ("new(4)\n",) * 3]
    undo = re.search("To reverse the fix: (.*)", output)[1]
    assert repo.run("sh", "-c", undo, env={"PATH": path}).returncode == 0


def test_under_a_runner_that_cannot_be_identified_nothing_is_written(repo):
    repo.stage({"a.py": "old(1)\n"})
    done = repo.astedit("hook", "a.py", env={"PRE_COMMIT": "1", "GIT_INDEX_FILE": ".git/index"}, status=1)
    assert ("fix --staged" in done.stdout, repo.sides("a.py")) == (True, ("old(1)\n",) * 2)


def test_it_is_silent_with_nothing_to_do_and_ignores_unstaged_errors(repo):
    install(repo, "own")
    repo.stage({"a.py": "fine()\n"})
    repo.write({"a.py": "fine()\nbad()\nold(1)\n"})
    assert commit(repo, "-q") == (0, "")
    repo.git("rm", "-q", ".astedit.yaml")
    assert commit(repo, "-q") == (0, "")


def test_the_installed_hook_needs_no_path_and_serves_linked_worktrees(repo, tmp_path):
    repo.git("config", "core.hooksPath", tmp_path / "my hooks")
    install(repo, "own")
    repo.git("worktree", "add", "-q", tmp_path / "linked")
    linked = Repo(tmp_path / "linked", init=False)
    linked.stage({"sub/a.py": "old(1)\n", "yaml.py": "raise SystemExit(9)\n"})
    assert commit(linked, cwd="sub", env={"PATH": "/usr/bin:/bin"})[0] == 1
    assert linked.sides("sub/a.py") == ("new(1)\n",) * 2


def test_someone_elses_hook_is_left_alone(repo):
    repo.write({".git/hooks/pre-commit": "#!/bin/sh\n"})
    repo.astedit("install", status=2)
    repo.ok("uninstall")
    assert repo.read(".git/hooks/pre-commit") == "#!/bin/sh\n"


def test_our_hook_reads_preks_own_configuration(repo):
    entry = 'id = "astedit"\nname = "astedit"\nlanguage = "system"\nentry = "git-astedit hook --proceed"\nexclude = {glob = "b.*"}'
    repo.commit({"prek.toml": f'[[repos]]\nrepo = "local"\n[[repos.hooks]]\n{entry}\n'})
    install(repo, "prek", "own")
    repo.stage(dict.fromkeys(["a.py", "b.py"], "old(1)\n"))
    assert (commit(repo)[0], repo.blob("HEAD:a.py"), repo.blob("HEAD:b.py")) == (0, "new(1)\n", "old(1)\n")


@pytest.mark.parametrize("name", [".astedit.yaml", ".astedit/r.yml"])
@pytest.mark.parametrize("unstaged", ["edit", "broken", "delete"])
def test_a_tracked_rule_file_counts_as_it_is_staged(repo, name, unstaged):
    repo.git("rm", "-q", ".astedit.yaml")
    repo.commit({name: RULE})
    install(repo, "own")
    repo.write({name: RULE.replace("new(", "draft(") if unstaged == "edit" else "["})
    if unstaged == "delete":
        repo.run("rm", "-r", name.partition("/")[0])
    repo.stage({"a.py": "old(1)\n"})

    assert "+new(1)" in repo.ok("preview", "--staged")
    status, output = commit(repo)

    assert (status, repo.sides("a.py")) == (1, ("new(1)\n",) * 2)
    assert f"{name} has unstaged edits" in output


@pytest.mark.parametrize(
    "hook",
    [
        {"id": "astedit-check"},
        {"id": "lint", "entry": "git-astedit hook --check"},
        {"id": "astedit", "entry": "git astedit check"},
        {"id": "astedit", "types": ["javascript"]},
        {"id": "astedit", "types_or": ["javascript", "go"]},
        {"id": "astedit", "exclude_types": ["python"]},
    ],
    ids=str,
)
def test_the_installed_hook_writes_nothing_that_the_entry_would_not(repo, hook):
    repo.commit({".pre-commit-config.yaml": json.dumps({"repos": [{"repo": "somewhere", "hooks": [hook]}]})})
    install(repo, "own")
    repo.stage({"a.py": "old(1)\n"})

    status, _ = commit(repo)

    assert repo.sides("a.py") == ("old(1)\n",) * 2
    assert status == ("check" in hook["id"] + hook.get("entry", ""))


@pytest.mark.parametrize(
    "nested",
    [{"repos": [{"repo": "x", "hooks": [{"id": "astedit", "exclude": "gen"}]}]}, {"repos": [], "orphan": True}],
)
def test_a_nested_configuration_is_left_to_the_runner(repo, nested):
    install(repo, "own")
    repo.commit({".pre-commit-config.yaml": "repos: []", "sub/.pre-commit-config.yaml": json.dumps(nested)})
    repo.stage({"sub/gen.py": "old(1)\n"})

    status, output = commit(repo)

    assert (status, repo.read("sub/gen.py"), "leaves this commit to the runner" in output) == (0, "old(1)\n", True)
    assert "nested configuration" in repo.astedit("install", status=2).stderr


def test_the_rules_of_the_installed_hook_and_of_the_entry_both_run(repo):
    configure(repo, args=["-p", "theirs()", "-r", ""])
    repo.ok("install", "-p", "ours()", "-r", "")
    repo.stage({"a.py": "ours()\ntheirs()\nkept()\n"})

    assert (commit(repo)[0], repo.sides("a.py")) == (1, ("kept()\n",) * 2)


def test_a_hook_in_the_worktree_names_no_path_of_this_machine(repo):
    repo.git("config", "core.hooksPath", ".githooks")
    repo.commit({"r.yml": RULE})
    repo.ok("install", "--rules", repo.path / "r.yml")
    script = repo.read(".githooks/pre-commit")
    assert (str(BIN) in script, str(repo.path) in script) == (False, False)

    repo.stage({"a.py": "old(1)\n"})
    assert (commit(repo, env={"PATH": "/usr/bin:/bin"})[0], repo.read("a.py")) == (1, "new(1)\n")
    repo.git("config", "--unset", "astedit.program")
    assert "needs git-astedit" in commit(repo, env={"PATH": "/usr/bin:/bin"})[1]
    assert commit(repo)[0] == 0


def test_the_hook_starts_in_a_way_that_pre_commit_can_run_on_windows(repo):
    install(repo, "pre-commit", "own")
    assert repo.read(".git/hooks/pre-commit.legacy").startswith("#!/usr/bin/env sh\n")


@pytest.mark.parametrize("runner", RUNNERS)
@pytest.mark.parametrize(
    ("options", "after"),
    [
        (["--from-ref", "HEAD~", "--to-ref", "HEAD"], "old(1)\nnew(2)\n"),
        (["--all-files"], "new(1)\nnew(2)\n"),
        (["--files", "a.py"], "new(1)\nnew(2)\n"),
    ],
    ids=["refs", "all files", "named files"],
)
def test_changed_lines_outside_a_commit(repo, runner, options, after):
    configure(repo, args=["--changed-lines"])
    repo.commit({"a.py": "old(1)\n"})
    repo.commit({"a.py": "old(1)\nold(2)\n"})
    assert (repo.run(BIN / runner, "run", *options).returncode, repo.read("a.py")) == (1, after)


@pytest.mark.parametrize("runner", RUNNERS)
def test_changed_lines_of_a_runner_that_rehearses_a_commit(repo, runner):
    configure(repo, args=["--changed-lines"])
    repo.commit({"a.py": "old(1)\n"})
    repo.stage({"a.py": "old(1)\nold(2)\n"})
    assert (repo.run(BIN / runner, "run").returncode, repo.read("a.py")) == (1, "old(1)\nnew(2)\n")


def test_a_file_that_the_hook_has_just_fixed_is_not_taken_for_hidden(repo):
    configure(repo, args=["-p", "theirs()", "-r", ""])
    repo.ok("install", "--proceed", "-p", "ours()", "-r", "")
    install(repo, "pre-commit")
    repo.stage({"a.py": "ours()\ntheirs()\nkept()\n"})
    repo.write({"a.py": "ours()\ntheirs()\nkept()\nmine()\n"})

    assert (commit(repo)[0], repo.versions("a.py")) == (0, ("kept()\n", "kept()\n", "kept()\nmine()\n"))


def config_with(*hooks):
    return json.dumps({"repos": [{"repo": "local", "hooks": list(hooks)}]})


@pytest.mark.parametrize(
    "files",
    [
        {".pre-commit-config.yaml": config_with({"id": "rule-tests", "entry": "git astedit test"})},
        {".pre-commit-config.yaml": config_with({"id": "astedit-check", "stages": ["pre-push"]})},
        {"example/.pre-commit-config.yaml": config_with({"id": "astedit"})},
        {".pre-commit-config.yaml": "repos: []", "template/.pre-commit-config.yaml": "{% if astedit %}"},
    ],
    ids=["another command", "another stage", "an example", "a template"],
)
def test_an_entry_that_is_not_about_commits_does_not_switch_the_hook_off(repo, files):
    repo.commit(files)
    install(repo, "own")
    repo.stage({"a.py": "old(1)\n"})
    assert (commit(repo)[0], repo.read("a.py")) == (1, "new(1)\n")


@pytest.mark.parametrize("runner", RUNNERS)
def test_two_entries_can_fix_one_file(repo, runner):
    entry = {"id": "astedit", "name": "astedit", "entry": "git-astedit hook", "language": "system"}
    config = config_with(entry, entry | {"args": ["-p", "foo()", "-r", "bar()"]})
    repo.commit({".pre-commit-config.yaml": config, "a.py": "old(1)\nfoo()\n"})
    repo.run(BIN / runner, "run", "--all-files")
    assert repo.read("a.py") == "new(1)\nbar()\n"


def test_our_name_among_the_words_of_a_commit_means_nothing(repo):
    install(repo, "own")
    repo.stage({"a.py": "old(1)\n"})
    (repo.path / "a.py").touch()
    repo.run("git", "-c", "a.b=astedit", "commit", "-m", "astedit")
    assert repo.read("a.py") == "new(1)\n"
