"""The CI script, against a local bare remote."""

import json
import shutil

import pytest
import yaml

from tests.support import PROJECT, RULE, Repo, tool

HOOKS = PROJECT / "hooks"


@pytest.fixture
def job(repo, tmp_path):
    repo.commit({".astedit.yaml": RULE, "a.py": "old(1)\n"})
    repo.git("clone", "-q", "--bare", ".", tmp_path / "remote")
    repo.git("remote", "add", "origin", tmp_path / "remote")
    repo.git("clone", "-q", tmp_path / "remote", tmp_path / "job")
    checkout = Repo(tmp_path / "job", init=False)
    checkout.git("config", "user.email", "bot@example.invalid")
    return checkout


def bot(job, mode, **inputs):
    env = {"ASTEDIT_MODE": mode, "ASTEDIT_BRANCH": "main"} | {f"ASTEDIT_{k.upper()}": v for k, v in inputs.items()}
    return job.run("bash", HOOKS / "astedit-bot.sh", env=env)


def pulled(repo):
    repo.git("pull", "-q", "--ff-only", "origin", "main")
    return repo.git("log", "--format=%s").splitlines()


def test_it_pushes_a_verifiable_fix_and_does_not_answer_itself(repo, job):
    assert bot(job, "push", message="$(touch x) `y`").returncode == 0
    assert "bot's own" in bot(job, "push", args="-p\nnew($X)\n-r\nagain($X)").stdout
    assert (pulled(repo), repo.read("a.py")) == (["$(touch x) `y`", "test"], "new(1)\n")
    repo.ok("verify", "HEAD")


@pytest.mark.parametrize("left", ["bad()\n", "f'{old(1)=}'\n"], ids=["error", "held"])
def test_it_pushes_what_it_can_and_then_fails_for_the_rest(repo, job, left):
    rules = RULE + "---\n{id: no-bad, language: py, rule: {pattern: bad()}, severity: error}\n"
    repo.commit({".astedit.yaml": rules, "b.py": left})
    repo.git("push", "-q", "origin", "main")

    assert [bot(job, "push").returncode, bot(job, "push").returncode] == [1, 1]

    assert (pulled(repo)[:2], repo.read("a.py")) == (["Apply old-to-new", "test"], "new(1)\n")


def gitlab_job(job, name, **variables):
    script = yaml.safe_load((HOOKS / "gitlab-ci.yml").read_bytes())[name]
    env = script.get("variables", {}) | variables | {"tool": str(PROJECT)}
    return job.run("bash", "-ec", "\n".join(script["script"]), env=env).returncode


def test_a_merged_results_pipeline_is_not_blamed_for_the_targets_changes(job):
    fork_point = job.head()
    job.commit({"target.py": "old(2)\n"})
    variables = {"CI_MERGE_REQUEST_DIFF_BASE_SHA": fork_point, "CI_MERGE_REQUEST_TARGET_BRANCH_SHA": job.head()}
    job.commit({"request.py": "fine()\n"})

    assert gitlab_job(job, "astedit", **variables) == 0
    assert gitlab_job(job, "astedit", **variables | {"CI_MERGE_REQUEST_TARGET_BRANCH_SHA": ""}) == 1


def test_the_code_quality_report_covers_everything_and_does_not_fail(job):
    assert gitlab_job(job, "astedit-report") == 0
    assert len(json.loads(job.read("gl-code-quality-report.json"))) == 1


def test_nothing_to_fix(repo, job):
    assert "Nothing to fix" in bot(job, "push", args="--pack=python").stdout
    assert pulled(repo) == ["test"]


def test_a_branch_that_moved_is_previewed_again_and_never_forced(repo, job):
    repo.commit({"b.py": "old(2)\n"})
    hook = job.path / ".git/hooks/pre-push"
    hook.write_text(f"#!/bin/sh\nrm \"$0\"; git --git-dir='{repo.path}/.git' push -q origin main\n")
    hook.chmod(0o755)

    assert "starting again" in bot(job, "push").stdout

    assert (pulled(repo), repo.read("b.py")) == (["Apply old-to-new", "test", "test"], "new(2)\n")


def test_a_refused_push_or_local_changes_are_errors(job, tmp_path):
    hook = tmp_path / "remote/hooks/pre-receive"
    hook.write_text("#!/bin/sh\nexit 1\n")
    hook.chmod(0o755)
    assert "push was refused" in bot(job, "push").stderr
    job.write({"a.py": "mine\n"})
    assert (bot(job, "push").returncode, job.read("a.py")) == (2, "mine\n")


@pytest.fixture
def request_branch(repo, job):
    """A pull request's branch `topic`, which lacks a rewrite that main has."""
    repo.git("switch", "-qc", "topic")
    repo.commit({"a.py": "old(2)\n", "b.py": "old(3)\n"})
    repo.git("switch", "-q", "main")
    repo.ok("fix", "--commit")
    repo.git("push", "-q", "origin", "main", "topic")
    repo.git("switch", "-q", "topic")
    return repo


def merge(job, **inputs):
    return bot(job, "merge", **{"branch": "topic", "base": "main"} | inputs)


@pytest.mark.parametrize("is_shallow", [False, True])
def test_merge_brings_the_branch_up_to_date_once(request_branch, job, tmp_path, is_shallow):
    if is_shallow:
        job.git("clone", "-q", "--depth=1", "--branch=topic", (tmp_path / "remote").as_uri(), tmp_path / "shallow")
        job = Repo(tmp_path / "shallow", init=False)

    assert merge(job).returncode == 0
    assert "Nothing to merge" in merge(job).stdout

    request_branch.git("pull", "-q", "--ff-only", "origin", "topic")
    assert request_branch.git("log", "-1", "--format=%s") == "Merge main into topic\n"
    assert (request_branch.read("a.py"), request_branch.read("b.py")) == ("new(2)\n", "new(3)\n")


def test_merge_never_forces_a_branch_that_moved(request_branch, job):
    request_branch.commit({"late.py": "old(4)\n"})
    hook = job.path / ".git/hooks/pre-push"
    hook.write_text(f"#!/bin/sh\nrm \"$0\"; git --git-dir='{request_branch.path}/.git' push -q origin topic\n")
    hook.chmod(0o755)

    assert "starting again" in merge(job).stdout

    request_branch.git("pull", "-q", "--ff-only", "origin", "topic")
    assert request_branch.read("late.py") == "new(4)\n"


@pytest.mark.parametrize("obstacle", ["a conflict", "no formatter", "a call out of reach"])
def test_merge_pushes_nothing_that_needs_a_person(request_branch, job, obstacle):
    if obstacle == "a call out of reach":
        request_branch.commit({"a.py": "old(2, 3)\n"})
        request_branch.git("push", "-q", "origin", "topic")
    tip = request_branch.head()
    request_branch.git("switch", "-q", "main")
    if obstacle == "a conflict":
        request_branch.commit({"a.py": "new(9)\n"})
    elif obstacle == "no formatter":
        request_branch.use_formatter("ruff")
        request_branch.ok("fix", "-p", "new($X)", "-r", "newer($X)", "--commit")
    request_branch.git("push", "-q", "origin", "main")

    done = merge(job)

    assert (done.returncode, "needs a person" in done.stderr) == (1, True)
    assert "git merge -s astedit origin/main" in done.stderr
    assert job.git("ls-remote", "origin", "topic").split()[0] == tip
    assert job.git("status", "--porcelain") == ""


def test_merge_needs_a_base(job):
    assert "set ASTEDIT_BASE" in bot(job, "merge").stderr


@pytest.mark.parametrize(("source", "runs"), [("1", True), ("2", False)], ids=["own branch", "fork"])
def test_no_formatter_runs_on_a_forks_code(job, source, runs):
    job.git("config", "astedit.formatter.python", "touch .git/ran; cat")
    guard = yaml.safe_load((HOOKS / "gitlab-ci.yml").read_bytes())[".astedit"]["before_script"][-1]
    projects = {"CI_PROJECT_ID": "1", "CI_MERGE_REQUEST_SOURCE_PROJECT_ID": source}

    job.run("bash", "-ec", f'{guard}\nbash "$0"', HOOKS / "astedit-bot.sh", env=projects)

    assert (job.path / ".git/ran").exists() == runs


@pytest.mark.parametrize(
    "args",
    [
        "--pack python --fail-on any",
        "--pack python\r\n--fail-on=any\n",
        "-p 'dict( )' -r \"{}\" -- '*.py'",
        "-p\ndict( )\n-r\n{}",
    ],
)
def test_options_are_taken_as_people_type_them(repo, job, args):
    repo.commit({"b.py": "x = dict()\n"})
    repo.git("push", "-q", "origin", "main")
    assert bot(job, "push", args=args).returncode == 0
    pulled(repo)
    assert repo.read("b.py") == "x = {}\n"


def test_options_are_never_run_or_expanded(job):
    assert "$(touch x)" in bot(job, "check", args="--only '$(touch x)'").stderr
    assert "quote" in bot(job, "check", args="-p 'old(").stderr
    assert not (job.path / "x").exists()


@pytest.mark.parametrize("since", ["id", "origin/main", "main", "in the options"])
def test_a_shallow_clone_is_deepened(repo, job, tmp_path, since):
    repo.git("switch", "-qc", "topic")
    repo.commit({"a.py": "old(1)\nold(2)\n"})
    repo.commit({"b.py": ""})
    repo.git("switch", "-q", "main")
    repo.commit({"c.py": "old(3)\n"})
    repo.git("push", "-q", "origin", "main", "topic")
    repo.git("clone", "-q", "--depth=1", "--branch=topic", (tmp_path / "remote").as_uri(), tmp_path / "shallow")
    inputs = {"since": repo.head() if since == "id" else since, "args": "--new"}
    if since == "in the options":
        inputs = {"args": "--new --since origin/main"}

    done = bot(Repo(tmp_path / "shallow", init=False), "check", format="json", **inputs)

    assert (done.returncode, json.loads(done.stdout)["replacements"]) == (1, 1)


def test_what_fails_the_job_is_an_error_and_all_of_it_is_in_the_summary(job, tmp_path):
    hint = "---\n{id: a-hint, language: py, rule: {pattern: meh($X)}, message: '<b>$X</b> | @all'}\n"
    job.commit({".astedit.yaml": RULE + hint, "a.py": "old(1)\n" * 12 + "meh(a*b*c)\n", "bad.py": "old(1)\0"})
    env = {"GITHUB_STEP_SUMMARY": str(tmp_path / "summary"), "ASTEDIT_FORMAT": "github"}

    said = job.run("bash", HOOKS / "astedit-bot.sh", env=env).stdout

    assert (said.count("::error file=a.py"), said.count("::error file=bad.py"), said.count("::notice ")) == (12, 1, 1)
    summary = (tmp_path / "summary").read_text()
    assert summary.count("| yes |") == 13
    assert "<code>&lt;b&gt;a&#42;b&#42;c&lt;/b&gt; &#124; @all</code>" in summary
    assert "::error" not in job.astedit("check", "--format=github", "--fail-on=error", "a.py", status=0).stdout


def test_check_writes_its_report(job):
    assert bot(job, "check", format="gitlab", report="report.json").returncode == 1
    assert json.loads(job.read("report.json"))[0]["check_name"] == "old-to-new"
    assert bot(job, "check", since="HEAD", changed_lines="true").returncode == 0


def test_inputs_reach_the_shell_only_as_variables():
    steps = yaml.safe_load((HOOKS / "action/action.yml").read_bytes())["runs"]["steps"]
    assert [step for step in steps if "${{" in step.get("run", "")] == []
    assert "astedit-bot.sh" in yaml.safe_load((HOOKS / "gitlab-ci.yml").read_bytes())["astedit"]["script"][-1]


@pytest.mark.parametrize("name", ["check", "suggest", "push", "merge"])
def test_the_example_workflows_pass_actionlint(repo, name):
    shutil.copytree(HOOKS / "action", repo.path / "action")
    example = (HOOKS / "workflows" / f"{name}.yml").read_text()
    # As a local action, its inputs are checked too.
    local = example.replace("OWNER/git-astedit/hooks/action@main", "./action")
    repo.write({".github/workflows/example.yml": example, ".github/workflows/local.yml": local})
    done = repo.run(tool("actionlint"))
    assert done.returncode == 0, done.stdout
