"""The documented examples run."""

import re
import shlex
import sys

import pytest

from astedit_git.cli import parser
from astedit_git.config import packs
from astedit_git.rules.reasons import RISKS, Reason
from astedit_git.skips import Skip
from tests import manual
from tests.support import PROJECT, RULE

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
RECIPES = manual.sections("docs/recipes.md")
REASONS = manual.sections("docs/reasons.md")
TIMER = "delay = to_ms(base + extra)\nlimit = to_ms(base)\n"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (PROJECT / page).read_text("utf-8"), re.S)


def assert_it_prints_what_is_shown(repo, text):
    steps = list(manual.follow(repo, text))
    assert steps
    for step, printed in steps:
        assert manual.comparable(printed) == manual.comparable(step.output), step.command


@pytest.mark.parametrize("page", ["README.md", "docs/tutorial.md"])
def test_a_page_from_start_to_end(repo, page):
    assert_it_prints_what_is_shown(repo, manual.text_of(page))


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_recipe(repo, recipe):
    assert_it_prints_what_is_shown(repo, RECIPES[recipe])


@pytest.mark.parametrize("reason", Reason)
def test_the_example_of_a_reason(repo, reason):
    assert f"held ({reason})" in REASONS[reason]
    assert_it_prints_what_is_shown(repo, REASONS[reason])


def test_the_reasons_that_cannot_be_accepted_come_last():
    assert set(list(REASONS)[-4:]) == set(Reason) - set(RISKS)


def test_the_readme_pack(repo):
    before = "from typing import List\nnames: List[str]\n"
    repo.commit({"a.py": before})
    assert "+names: list[str]\n" in repo.run("sh", "-ec", blocks("README.md", "sh")[1]).stdout
    assert repo.versions("a.py") == (before, before, before)


def test_the_example_of_overrides(repo):
    repo.commit({".astedit.yaml": blocks("docs/teams.md", "yaml")[1], "a.py": "old(1)\nold(None)\n"})
    repo.ok("fix")
    assert repo.versions("a.py")[2] == "new(1)\nnothing()\n"


@pytest.mark.parametrize(
    ("text", "is_accepted"),
    [
        (RULE + "metadata: {astedit: {given: [from a import old], imports: [from b import new]}}\n", True),
        (RULE + "---\nid: old-to-new\nvalid: [other(1)]\n", False),
        (RULE + "---\nextends: [pack: python]\n", False),
        (RULE.replace("python", "[python]"), False),
        ("ops: [{pat: old($X), out: new($X)}]\n", False),
    ],
)
def test_which_rule_files_ast_grep_accepts(repo, text, is_accepted):
    repo.commit({"rules.yml": text, "a.py": "pass\n"})
    repo.ok("rules", "--rules", "rules.yml")
    assert (repo.run("ast-grep", "scan", "--rule", "rules.yml").returncode == 0) == is_accepted


def test_the_rule_examples(repo):
    repo.commit({".astedit.yaml": "---\n".join(blocks("docs/rules.md", "yaml")), "a.py": "old(1)\nprint(2)\n"})
    assert repo.ok("test") == "1 rule and 3 cases passed.\n"
    assert repo.json("fix")["findings"][0]["message"] == "Use the logger for 2."


def test_the_examples_of_names(repo):
    repo.commit({".astedit.yaml": blocks("docs/names.md", "yaml")[0], "a.py": "from old import save\nsave()\n"})
    assert repo.ok("test") == "1 rule and 3 cases passed.\n"
    assert "+from new import save\n" in repo.run("sh", "-ec", blocks("docs/names.md", "sh")[0]).stdout


def test_every_pack_is_documented():
    page = (PROJECT / "docs/packs.md").read_text("utf-8")
    assert [name for name in packs.names() if f"| `{name}` |" not in page] == []


def test_the_api_example(repo):
    repo.commit({"timer.py": TIMER})
    assert "timer.py 2 {'S': 'base'}" in repo.run(sys.executable, "-c", blocks("docs/agents.md", "python")[0]).stdout
    assert repo.git("status", "--short") == "M  timer.py\n"


def test_the_demo(repo):
    done = repo.run(sys.executable, PROJECT / "docs/demo.py")
    assert (done.returncode, "is stale" in done.stderr) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_parse_and_links_lead_somewhere(page):
    lines = [line for block in blocks(page, "sh") for line in block.splitlines() if line.startswith("git astedit")]
    for line in lines:
        assert parser.parse(shlex.split(line, comments=True)[2:])
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_reason_to_skip_is_documented():
    page = manual.text_of("docs/held.md")
    assert [reason for reason in Skip if f"`{reason}`" not in page] == []
