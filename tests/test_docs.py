"""The documented examples run."""

import re
import shlex
import sys

import pytest

from astedit_git.cli import parser
from astedit_git.config import packs
from astedit_git.rules.reasons import RISKS, Reason
from astedit_git.skips import Skip
from tests.support import PROJECT

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
TIMER = "delay = to_ms(base + extra)\nlimit = to_ms(base)\n"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (PROJECT / page).read_text("utf-8"), re.S)


def test_the_readme_session(repo):
    repo.commit({"timer.py": TIMER})
    for step in blocks("README.md", "console")[0].split("$ git ")[1:]:
        command, _, shown = step.partition("\n")
        assert repo.git(*shlex.split(command)) == shown


def test_the_readme_migration(repo):
    repo.commit({".astedit.yaml": blocks("README.md", "yaml")[0], "a.py": "import os\nos.path.exists('x')\n"})
    assert repo.run("sh", "-ec", blocks("README.md", "sh")[1]).returncode == 0
    assert repo.versions("a.py")[:2] == (
        "from pathlib import Path\nPath('x').exists()\n",
        "import os\nos.path.exists('x')\n",
    )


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


def test_every_reason_is_documented():
    page = (PROJECT / "docs/held.md").read_text("utf-8")
    assert [reason for reason in (*Reason, *Skip) if f"`{reason}`" not in page] == []
    assert set(re.findall(r"`([\w-]+)` \|.*\| yes", page)) == set(RISKS)
