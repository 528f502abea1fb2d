"""Every expected result in the tables, as judged by the real compiler of its language.

`pytest tests/compilers/test_expected_results.py -rP` shows how many cases each compiler reads.
"""

from functools import cache
from textwrap import indent

import pytest

from tests.compilers.catalog import COMPILERS
from tests.compilers.expectations import all_expectations
from tests.compilers.verdicts import judge

#: Any text is Markdown, and CSS skips what it cannot read.
SUFFIXES_WITHOUT_A_COMPILER = {".md", ".css"}
#: Some cases are about code that is broken to begin with.
LEAST_SHARE_ACCEPTED = 0.75

each_compiler = pytest.mark.parametrize("compiler", COMPILERS, ids=lambda compiler: compiler.language)


@cache
def verdicts_of(compiler):
    expectations = [one for one in all_expectations() if one.suffix in compiler.suffixes]
    return judge(compiler, expectations)


def describe(verdict):
    complaints = indent("\n".join(verdict.new_complaints), "  ")
    code = indent(verdict.expectation.result, "    | ")
    return f"{verdict.expectation.name}\n{complaints}\n{code}"


@each_compiler
def test_the_compiler_has_no_new_complaint_about_an_expected_result(compiler):
    refusals = [describe(verdict) for verdict in verdicts_of(compiler) if verdict.new_complaints]

    if refusals:
        pytest.fail("\n".join(refusals), pytrace=False)


@each_compiler
def test_the_compiler_accepts_most_code_before_it_is_rewritten(compiler):
    """A compiler may stop at an error that both texts have, and so miss a new one."""
    verdicts = verdicts_of(compiler)
    refused = [verdict for verdict in verdicts if verdict.about_before]
    accepted = len(verdicts) - len(refused)

    print(f"{compiler.language}: {accepted} of {len(verdicts)} accepted")
    for verdict in refused:
        print(f"  {verdict.expectation.name}: {verdict.about_before[0]}")
    assert accepted >= int(LEAST_SHARE_ACCEPTED * len(verdicts))


def test_every_language_in_the_tables_has_a_compiler():
    known = SUFFIXES_WITHOUT_A_COMPILER.union(*(compiler.suffixes for compiler in COMPILERS))

    unjudged = [one.name for one in all_expectations() if one.suffix not in known]

    assert unjudged == []
