"""A rule whose `$` does not mean what its author thinks is refused before it touches any code."""

from dataclasses import dataclass

import pytest

from astedit_git.errors import RuleError
from tests.rewrite.rule_text import rule
from tests.rewrite.tables import block
from tests.support import rewrite


@dataclass(frozen=True)
class Refused:
    path: str
    rules: str
    before: str
    error: str
    why: str


REFUSED = {
    "php-superglobal-is-wildcard": Refused(
        "a.php",
        rule("php", pattern="$_GET[$K]", fix="query($K)"),
        before="""
            <?php
            $a = $_GET["id"];
            $b = $prices["id"];
        """,
        error="is a wildcard",
        why="$_GET in the pattern is read as a wildcard and would rewrite every array read.",
    ),
    "bash-env-var-in-fix": Refused(
        "a.sh",
        rule("bash", pattern="old_cd $D", fix='cd "$HOME"/$D'),
        before="old_cd work\n",
        error="never binds",
        why="$HOME in the fix is not a capture and must not become empty text.",
    ),
    "fix-names-unknown-variable": Refused(
        "a.py",
        rule("python", pattern="old($VALUE)", fix="new($VALEU)"),
        before="old(1)\n",
        error="never binds",
        why="A misspelt variable in the fix is a rule error.",
    ),
    "multi-sigil-for-single-python": Refused(
        "a.py",
        rule("python", pattern="old($ARG)", fix="new($$$ARG)"),
        before="old(1)\n",
        error="but the pattern binds",
        why="The fix writes $$$ARG for a $ARG capture and the argument would vanish.",
    ),
}


@pytest.mark.parametrize("case", REFUSED.values(), ids=REFUSED)
def test_a_rule_that_misuses_a_variable_is_refused(case):
    with pytest.raises(RuleError, match=case.error):
        rewrite(block(case.rules), case.path, block(case.before))
