"""A tree is searched by offset. `|` marks the offset that is asked about."""

import pytest

from astedit_git.languages.catalog import load_language
from astedit_git.syntax.depth import MAX_DEPTH, brackets_of, is_bracketed_too_deeply
from astedit_git.syntax.tree import Tree
from astedit_git.text.edits import Span


def parsed(text, language="python"):
    return Tree(text, load_language(language).grammar)


def test_the_deepest_node_that_covers_a_span_is_found_whatever_was_asked_before():
    tree = parsed("é = f(a + b)")

    assert tree.locate(6, 7).text == "a"
    assert tree.locate(6, 9).text == "a + b"
    assert tree.locate(0, 1).text == "é"


TOKENS = {
    "between two": ("a |+ b", "a", "+"),
    "inside one": ("a + lo|ng", "long", "long"),
    "past comments": ("(a  # c\n|# d\n+ b)", "a", "+"),
    "past a continued line": ("a |\\\n+ b", "a", "+"),
    "at the start": ("|a", None, "a"),
    "at the end": ("a\n|", "a", None),
}


@pytest.mark.parametrize(("marked", "before", "after"), TOKENS.values(), ids=TOKENS)
def test_the_token_on_each_side_of_an_offset(marked, before, after):
    tree, offset = parsed(marked.replace("|", "")), marked.index("|")

    tokens = tree.token_before(offset), tree.token_after(offset)

    assert [token.text if token else None for token in tokens] == [before, after]


def test_a_span_of_code_has_no_comment_or_white_space_at_its_edges():
    tree = parsed("# c\na + b  # d\n")

    assert tree.code_span(0, len(tree.text)).of(tree.text) == "a + b"
    assert tree.code_span(0, 4) is None


def test_a_missing_token_is_an_error_and_an_empty_file_is_none():
    assert parsed("int a = 1", "c").errors == [Span(9, 9)]
    assert parsed("").errors == []


def test_code_inside_a_string_is_not_quoted():
    tree = parsed("f'text {code}'")

    assert tree.at(tree.text.index("text")).is_quoted
    assert not tree.at(tree.text.index("code")).is_quoted


def test_only_comments_that_lie_wholly_in_a_span_count():
    tree = parsed("f(a,  # one\n  '# none')  # two\n")

    assert [comment.text for comment in tree.comments(Span(0, tree.text.index("two")))] == ["# one"]


def test_all_brackets_count_as_round_ones():
    assert brackets_of(b"f(a[0]) {}") == b"(())()"


def test_many_brackets_are_too_deep_only_inside_one_another():
    assert is_bracketed_too_deeply(b"[" * 2 * MAX_DEPTH + b"]" * 2 * MAX_DEPTH)
    assert not is_bracketed_too_deeply(b"[]" * 2 * MAX_DEPTH)
