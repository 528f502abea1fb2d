"""Patterns as ast-grep parses them, and the pattern that a bare fragment means."""

import pytest

from astedit_git.languages.catalog import load_language
from astedit_git.syntax import patterns
from astedit_git.syntax.fragments import as_pattern
from astedit_git.syntax.patterns import Pattern

PYTHON = load_language("python").grammar
C = load_language("c").grammar


def test_wildcards_capture_nothing():
    assert patterns.variables("f($A, $_, $$$, $$$REST, $_B)") == {"A": False, "REST": True}


def test_only_the_signs_of_variables_are_respelt():
    assert patterns.respelt("f($A, $$$, '$a')", PYTHON) == "f(µA, µµµ, '$a')"


def test_an_outline_shows_the_tree_on_one_line():
    assert patterns.outline(Pattern("f($A)"), PYTHON) == "call[identifier:f argument_list[( $A )]]"


def test_punctuation_after_a_list_variable_is_optional():
    tokens = patterns.tokens(Pattern("f($$$A, b)"), PYTHON)

    assert [token.text for token in tokens] == ["f", "(", ",", "b", ")"]
    assert [token.text for token in tokens if token.is_optional] == [","]


def test_a_fragment_that_is_misread_at_the_top_of_a_file_gets_a_context():
    assert patterns.top_node(Pattern("f($A)"), C).kind() != "call_expression"
    assert as_pattern("f($A)", C) == Pattern("void f() { x = f($A); }", selector="call_expression")


def test_any_other_fragment_is_its_own_pattern():
    assert as_pattern(" f($A) ", PYTHON) == Pattern("f($A)")


@pytest.mark.parametrize("fragment", ["f($A", "const $A"])
def test_a_fragment_that_does_not_parse_is_no_pattern(fragment):
    assert as_pattern(fragment, PYTHON) is None
