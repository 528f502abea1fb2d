"""Rules in a sub-folder govern that folder alone."""

import pytest

from tests.support import OLD_TO_NEW, RULE

EVERYWHERE = ["a.py", "web/a.py", "web/deep/a.py", "web2/a.py"]


def rule(name, fix, more=""):
    return f"id: {name}\nlanguage: python\nrule: {{pattern: old($X)}}\nfix: {fix}($X)\n{more}"


def called(repo):
    """What each file's one call is to."""
    return [repo.read(path).partition("(")[0] for path in EVERYWHERE]


@pytest.fixture
def repo(repo):
    repo.commit(dict.fromkeys(EVERYWHERE, "old(1)\n"))
    return repo


@pytest.mark.parametrize(
    ("files", "result"),
    [
        pytest.param({"web/.astedit.yaml": RULE}, "old new new old", id="alone"),
        pytest.param({"web/.astedit/r.yml": RULE}, "old new new old", id="a folder of rules"),
        pytest.param({"web/.astedit.yml": RULE + "files: [deep/**]"}, "old old new old", id="its globs start there"),
        pytest.param({"web/.astedit.yaml": "{paths: [deep], ops: [{pat: old($X), out: new($X)}]}"}, "old old new old", id="and its paths"),
        pytest.param({".astedit.yaml": RULE, "web/.astedit.yaml": "ops: [{pat: new($X), out: last($X)}]"}, "new last last new", id="added to outer rules"),
        pytest.param({".astedit.yaml": rule("r", "top"), "web/.astedit.yaml": rule("r", "web"), "web/deep/.astedit.yaml": rule("r", "deep")}, "top web deep top", id="the nearer wins"),
        pytest.param({".astedit.yaml": rule("r", "top"), "web/.astedit.yaml": rule("r", "x", "severity: off")}, "top old old top", id="also to switch one off"),
        pytest.param({"web/.astedit.yaml": rule("r", "one"), "web2/.astedit.yaml": rule("r", "two")}, "old one one two", id="one id in two folders"),
        pytest.param({".astedit.yaml": "ops: [{pat: old($X), out: new($X)}]", "web/.astedit.yaml": "ops: [{pat: a(), out: b()}]"}, "new new new new", id="rules without ids"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("commit", ["--commit", "--commit-per-rule"])
def test_what_they_govern_and_that_the_commit_verifies(repo, files, result, commit):
    repo.commit(files)
    start = repo.head()

    repo.ok("fix", commit, cwd="web2")

    assert called(repo) == result.split()
    repo.ok("verify", f"{start}..")


def test_the_hook_reads_them_as_they_are_staged(repo):
    repo.commit({"web/.astedit.yaml": RULE})
    repo.ok("install", "--proceed")
    repo.write({"web/.astedit.yaml": "broken: ["})
    repo.stage({"web/b.py": "old(2)\n", "b.py": "old(2)\n"})
    repo.git("commit", "-qm", "x")
    assert (repo.blob("HEAD:web/b.py"), repo.blob("HEAD:b.py")) == ("new(2)\n", "old(2)\n")


@pytest.mark.parametrize("damage", ["broken: [", "id: r\nlanguage: python\nrule: {patern: x}"])
def test_one_that_does_not_load_matters_only_for_its_own_files(repo, damage):
    repo.commit({".astedit.yaml": RULE, "web/.astedit.yaml": damage})
    assert repo.json("preview", "web2")["replacements"] == 1
    repo.stage({"b.py": "fine()\n"})
    repo.ok("hook")
    repo.stage({"web/b.py": "fine()\n"})
    for command in (["preview"], ["search", "web/deep"], ["hook"], ["rules"], ["test"]):
        assert "web/.astedit.yaml" in repo.astedit(*command, status=2).stderr


def test_an_untracked_one_is_named(repo):
    repo.write({"web/.astedit.yaml": RULE})
    assert "web/.astedit.yaml" in repo.astedit("preview", status=2).stderr
    repo.commit({".astedit.yaml": "ops: [{pat: a(), out: b()}]"})
    assert "git add" in repo.astedit("preview", status=0).stderr


def test_named_rules_leave_them_out_but_do_not_rewrite_them(repo):
    repo.commit({"web/.astedit.yaml": rule("r", "web")})
    repo.ok("fix", *OLD_TO_NEW)
    assert called(repo) == ["new"] * 4
    assert repo.json("preview", "-l", "yaml", "-p", "python", "-r", "go")["replacements"] == 0


def test_each_test_is_for_the_rule_of_its_own_folder(repo):
    def tested(fix):
        return rule("r", fix, f"---\nid: r\ncases: [{{before: old(1), after: {fix}(1)}}]\n")

    repo.commit({".astedit.yaml": tested("top"), "web/.astedit.yaml": tested("web")})
    assert "2 cases passed" in repo.ok("test")


def test_relative_imports_start_from_each_rules_own_folder(repo):
    def moving(name, module):
        names = f"{{given: [from {module} import {name}], imports: [from fresh import {name}]}}"
        return (
            f"{{id: {name}, language: py, rule: {{pattern: {name}()}}, fix: {name}(), metadata: {{astedit: {names}}}}}"
        )

    repo.commit({".astedit.yaml": moving("outer", "web.util"), "web/.astedit.yaml": moving("inner", ".util")})
    repo.commit({"web/deep/b.py": "from ..util import inner, outer\n\ninner()\nouter()\n"})

    assert repo.json("fix")["held"] == []

    assert repo.read("web/deep/b.py") == "from fresh import inner, outer\n\ninner()\nouter()\n"


def test_a_branch_follows_them(repo):
    repo.commit({"web/.astedit.yaml": rule("r", "one"), "web2/.astedit.yaml": rule("r", "two")})
    repo.git("branch", "topic")
    repo.ok("fix", "--commit")
    repo.git("switch", "-q", "topic")
    repo.commit(dict.fromkeys(EVERYWHERE, "old(2)\n"))
    repo.git("rebase", "-s", "astedit", "main")
    assert called(repo) == ["old", "one", "one", "two"]


def test_rules_names_an_untracked_one_that_stands_alone(repo):
    repo.write({"web/.astedit.yaml": RULE})
    assert "git add" in repo.astedit("rules").stderr


def test_an_id_and_off_switch_an_outer_rule_off(repo):
    repo.commit({".astedit.yaml": RULE, "web/.astedit.yaml": "id: old-to-new\nseverity: off\n"})
    repo.ok("fix", "--commit")
    assert called(repo) == ["new", "old", "old", "new"]
    repo.ok("verify", "HEAD")


def test_those_of_a_folder_that_is_left_out_are_not_loaded(repo):
    repo.commit({".astedit.yaml": RULE, ".gitattributes": "web/** -astedit\n", "web/deep/.astedit.yaml": "["})
    repo.ok("fix")
    repo.ok("rules")
    assert called(repo) == ["new", "old", "old", "new"]


def test_an_attribute_on_the_rule_file_alone_leaves_its_rules_on(repo):
    repo.commit({".gitattributes": "*.yaml -astedit\n", "web/.astedit.yaml": RULE})
    repo.ok("fix")
    assert called(repo) == ["old", "new", "new", "old"]


def test_a_shared_rule_is_listed_with_its_folder(repo):
    repo.commit({"web/.astedit.yaml": "extends: [pack: python]\n"})
    assert repo.ok("rules").splitlines()[0].endswith(", for web/")
