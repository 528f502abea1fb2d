"""What still mentions a migrated thing is listed."""

import pytest

from tests.rewrite.rule_text import named_op
from tests.support import rewrite

EXISTS = named_op("os.path.exists($P)", "found($P)", given=["import os"])


def leftovers(rules, text, **settings):
    _, outcome = rewrite(rules, "a.py", text, **settings)
    return [(m.region.line, m.extra["name"], m.extra["where"]) for m in outcome.matches if m.status == "leftover"]


LISTED = {
    "a-use-of-another-shape": ("import os\nfilter(os.path.exists, a)\n", "code"),
    "through-an-alias": ("from os.path import exists as there\nthere(a, b)\n", "code"),
    "carried-along-in-a-capture": ("import os\nos.path.exists(pick(os.path.exists))\n", "code"),
    "its-full-name-without-an-import": ("import mock\nmock.patch('os.path.exists')\n", "string"),
    "an-import-that-the-file-never-uses": ("import sys\nfrom os.path import exists\n", "code"),
    "in-a-doctest": ('from os.path import exists\n""">>> exists(a)"""\n', "string"),
}


@pytest.mark.parametrize("repeat", [False, True])
@pytest.mark.parametrize(("text", "where"), LISTED.values(), ids=LISTED)
def test_a_mention_is_listed_once(text, where, repeat):
    assert leftovers(EXISTS, text, repeat=repeat) == [(2, "os.path.exists", where)]


NOT_LISTED = {
    "another-member": "import os\nos.path.exists(os.getcwd())\n",
    "a-held-match": "import os\nos.path.exists(  # why\n  a)\n",
    "a-suppressed-one": "import os\nf(os.path.exists)  # ast-grep-ignore\n",
    "a-local-of-that-name": "def f(os): return os.path.exists\n",
    "a-longer-name-in-a-string": "patch('os.path.exists_ok')\n",
    "a-comment": "# os.path.exists\n",
}


@pytest.mark.parametrize("text", NOT_LISTED.values(), ids=NOT_LISTED)
def test_nothing_else_is_listed(text):
    assert leftovers(EXISTS, text) == []


def test_what_a_later_rule_matches_is_no_leftover():
    two_arguments = named_op("os.path.exists($A, $B)", "found($A)", given=["import os"])

    assert leftovers(EXISTS + two_arguments, "import os\nos.path.exists(a, b)\n") == []


def test_what_the_fix_writes_is_no_leftover():
    rules = named_op("os.path.exists($P)", "os.path.exists(str($P))", given=["import os"])

    assert leftovers(rules, "import os\nos.path.exists(a)\n") == []
