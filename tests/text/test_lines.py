"""The lines of a text. `|` marks the offset that is asked about."""

import pytest

from astedit_git.text.lines import Lines, indent_of, skip_backward, skip_forward

#: The line's number, its text and its ending.
LINES = {
    "the first character": ("|a\nb\n", 0, "a", "\n"),
    "a line feed belongs to the line that it ends": ("a|\nb\n", 0, "a", "\n"),
    "the start of a later line": ("a\n|b\n", 1, "b", "\n"),
    "an empty line": ("a\n|\nb", 1, "", "\n"),
    "an empty first line": ("|\na\r", 0, "", "\n"),
    "after the last line feed": ("a\n|", 1, "", "\n"),
    "an empty text": ("|", 0, "", "\n"),
    "CRLF among LF": ("a\n|b\r\nc\n", 1, "b", "\r\n"),
    "LF among CRLF": ("a\r\n|b\nc\r\n", 1, "b", "\n"),
    "a last line without an ending, after CRLF": ("a\nb\r\n|c", 2, "c", "\r\n"),
    "a last line without an ending, after LF": ("a\r\nb\n|c", 2, "c", "\n"),
    "a lone CR or a form feed ends no line": ("a\rb\f|c\n", 0, "a\rb\fc", "\n"),
}


@pytest.mark.parametrize(("marked", "number", "line", "ending"), LINES.values(), ids=LINES)
def test_the_line_at_an_offset(marked, number, line, ending):
    text, offset = marked.replace("|", ""), marked.index("|")
    lines = Lines(text)

    assert lines.number(offset) == number
    assert lines.span(offset).of(text) == line
    assert lines.newline(offset) == ending


INDENTS = {
    "none": ("  a\nb|", ""),
    "spaces and tabs": ("a\n \t b = |c", " \t "),
    "only as far as the offset": ("a\n  |  b", "  "),
}


@pytest.mark.parametrize(("marked", "indent"), INDENTS.values(), ids=INDENTS)
def test_the_indentation_at_an_offset(marked, indent):
    assert Lines(marked.replace("|", "")).indent(marked.index("|")) == indent


UNITS = {
    "nothing is indented": ("a\nb\n", ""),
    "the smallest run of spaces": ("a\n    b\n  c\n    d\n", "  "),
    "one space is no level": ("a\n b\n    c\n", "    "),
    "tabs": ("a\n\t\tb\n", "\t"),
    "mostly tabs": ("a\n\tb\n\tc\n  d\n", "\t"),
    "as many tabs as spaces": ("a\n\tb\n  c\n", "  "),
    "the stars of a block comment do not count": ("/*\n  * a\n  */\n    b\n", "    "),
    "a blank line does not count": ("a\n  \n    b\n", "    "),
}


@pytest.mark.parametrize(("text", "unit"), UNITS.values(), ids=UNITS)
def test_one_level_of_indentation(text, unit):
    assert Lines(text).indent_unit == unit


def test_the_indentation_of_one_line():
    assert indent_of(" \ta b ") == " \t"
    assert indent_of("  \n") == "  "


def test_skipping_stops_at_any_other_character():
    assert skip_forward("a \t\nb", 1) == 3
    assert skip_backward("a\n \tb", 4) == 2


def test_skipping_stops_at_the_ends_of_the_text():
    assert skip_forward("  ", 0) == 2
    assert skip_backward("  ", 2) == 0


def test_skipping_takes_other_characters():
    assert skip_forward("a \nb", 1, " \n") == 3
    assert skip_backward("a\n b", 3, " \n") == 1
