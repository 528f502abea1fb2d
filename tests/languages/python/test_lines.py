"""Logical lines are found where Python's own tokenizer ends them."""

import inspect
import io
import tokenize
from importlib import import_module

import pytest

from astedit_git.languages.python.lines import lines_at
from astedit_git.text.source import line_starts


@pytest.mark.parametrize("module", ["argparse", "difflib", "doctest", "shlex", "tokenize"])
def test_each_line_ends_where_the_tokenizer_says(module):
    text = inspect.getsource(import_module(module))
    starts = line_starts(text)
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    ends = [starts[token.start[0]] for token in tokens if token.type == tokenize.NEWLINE]

    found = lines_at(text, (end - 1 for end in ends[::3]))

    assert [line.end for line in found] == ends[::3]
    assert [line.start for line in found[1:]] == ends[2::3][: len(found) - 1]


@pytest.mark.parametrize(
    "text", ["a = (\nold\n", "a = 'b\nold\n", 'a = """b"\nold\n', "a)\nold\n", "[" * 20 + "old" + "]" * 20]
)
def test_no_line_is_found_after_what_cannot_be_read(text):
    assert lines_at(text, [text.index("old")]) is None


@pytest.mark.parametrize(
    ("line", "is_read"),
    [
        ("a = 'f', {\n}", True),
        ("a = f'{b[\"c\"]:>{d}}{{'", True),
        ("a = f'{b['c']}'", False),
        ("a = 'f' + Rf'{'#'}'", False),
    ],
)
def test_a_format_string_that_may_hide_its_end_stops_the_reading(line, is_read):
    text = f"{line}\nold\n"

    assert (lines_at(text, [text.index("old")]) is not None) is is_read
