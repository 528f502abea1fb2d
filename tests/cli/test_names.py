"""`--given` and `--import`, from the command line to the commit."""

import pytest

from astedit_git.api import Rules, Workspace

EXISTS = ("-p", "os.path.exists($P)", "-r", "Path($P).exists()")
NAMES = ("--given", "import os", "--import", "from pathlib import Path")
BEFORE = "import os.path as osp\n\nosp.exists(a)\n"
AFTER = "from pathlib import Path\n\nPath(a).exists()\n"


def test_a_migration_is_committed_and_verified(repo):
    repo.commit({"a.py": BEFORE, "b.js": "os.path.exists(a);\n"})

    repo.ok("fix", *EXISTS, *NAMES, "--commit")

    assert repo.versions("a.py") == (AFTER,) * 3
    assert repo.read("b.js") == "os.path.exists(a);\n"
    repo.ok("verify", "HEAD")


def test_each_pattern_gets_only_the_imports_that_its_rewrite_uses(repo):
    repo.commit({"a.py": "import os\n\nos.getcwd()\n"})

    repo.ok("fix", *EXISTS, "-p", "os.getcwd()", "-r", "HERE", *NAMES)

    assert repo.read("a.py") == "HERE\n"


def test_an_empty_given_spares_a_hidden_builtin(repo):
    repo.commit({"a.py": "x = dict()\ndef f(dict): dict()\n"})

    assert len(repo.json("search", "-p", "dict()", "--given", "")["matches"]) == 1


def test_leftovers_are_listed_and_change_no_exit_code(repo):
    repo.commit({"a.py": "import os\nf(os.path.exists)\n", "b.py": "\n\npatch('os.path.exists')\n"})

    rows = repo.json("check", *EXISTS, *NAMES, status=0)["leftovers"]

    assert [(row["path"], row["line"], row["name"], row["where"]) for row in rows] == [
        ("a.py", 2, "os.path.exists", "code"),
        ("b.py", 3, "os.path.exists", "string"),
    ]
    assert "a.py:2:3: leftover [op-1] os.path.exists is still in code" in repo.ok("check", *EXISTS, *NAMES)


def test_after_a_write_a_leftover_stands_where_it_is_now(repo):
    repo.commit({"a.py": "import os\n\nos.path.exists(a)\nf(os.path.exists)\n"})

    (leftover,) = repo.json("fix", *EXISTS, *NAMES)["leftovers"]

    assert repo.read("a.py").splitlines()[leftover["line"] - 1] == "f(os.path.exists)"


def test_each_side_of_a_partly_staged_file_keeps_the_imports_that_it_needs(repo):
    repo.commit({"a.py": "import os\n\nos.path.exists(a)\n"})
    repo.write({"a.py": "import os\n\nos.path.exists(a)\nos.getcwd()\n"})

    repo.ok("fix", *EXISTS, *NAMES)

    assert repo.sides("a.py") == (AFTER, "import os\nfrom pathlib import Path\n\nPath(a).exists()\nos.getcwd()\n")


def test_equal_files_in_different_folders_get_their_own_relative_imports(repo):
    files = {f"src/{folder}m{n}.js": "old(1);\n" for folder in ("", "deep/") for n in range(110)}
    repo.commit(files)

    repo.ok("fix", "-p", "old($X)", "-r", "log($X)", "--import", "import { log } from './src/log.js';")

    assert repo.read("src/m0.js") == "import { log } from './log.js';\nlog(1);\n"
    assert repo.read("src/deep/m0.js") == "import { log } from '../log.js';\nlog(1);\n"


def test_rules_that_add_imports_can_each_have_a_commit(repo):
    rules = "".join(
        f"- {{id: {old}, language: py, rule: {{pattern: {old}()}}, fix: {new}(), metadata: {{astedit: {{imports: [from {module} import {new}]}}}}}}\n"
        for old, new, module in (("one", "wraps", "functools"), ("two", "Path", "pathlib"))
    )
    repo.commit({"r.yml": rules, "a.py": "import os\n\none()\ntwo()\n", "b.py": "two()\none()\n"})

    repo.ok("fix", "--rules", "r.yml", "--commit-per-rule")

    repo.ok("verify", "HEAD~2..")


REFUSED = {
    "another-language": (
        ("-l", "rust", "-p", "a()", "--given", "use a;"),
        "only in Python, JavaScript, TypeScript and Go",
    ),
    "no-import": (("-p", "a()", "--given", "a = 1"), "is not one import statement"),
    "two-languages": (
        ("-p", "a()", "--given", "from a import b", "--import", "import x from 'x'"),
        "is not one import",
    ),
    "above-the-root": (("-p", "a()", "--given", "from ... import a"), "leads out of the rule's folder"),
    "nothing-bound": (("-p", "a()", "--given", "from a import *"), "binds a name"),
    "no-pattern": (("--pack", "python", "--given", "import os"), "are for patterns"),
}


@pytest.mark.parametrize(("arguments", "message"), REFUSED.values(), ids=REFUSED)
def test_names_that_make_no_sense_are_refused(repo, arguments, message):
    assert message in repo.astedit("search", *arguments, status=2).stderr


def test_the_api_takes_both_lists(repo):
    repo.commit({"a.py": BEFORE + "f(osp.exists)\n"})
    rules = Rules(
        [("os.path.exists($P)", "Path($P).exists()")], given=["import os"], imports=["from pathlib import Path"]
    )

    plan = Workspace(repo.path).preview(rules)

    assert plan.replacements == 1
    assert [located.match.extra["name"] for located in plan.leftovers] == ["os.path.exists"]
