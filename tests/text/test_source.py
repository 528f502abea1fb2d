"""A rule sees the same text however a file was saved. tests/rewrite/test_encodings.py follows that through a rewrite."""

import pytest

from astedit_git.text.edits import Edit
from astedit_git.text.source import Source

SAVED = {
    "LF": (b"old(1)\n", b"a\nb(1)\n"),
    "CRLF and a BOM": (b"\xef\xbb\xbfold(1)\r\n", b"\xef\xbb\xbfa\r\nb(1)\r\n"),
    "CR": (b"old(1)\r", b"a\rb(1)\r"),
}


@pytest.mark.parametrize(("before", "after"), SAVED.values(), ids=SAVED)
def test_the_way_a_file_was_saved_is_hidden_and_put_back(before, after):
    source = Source(before)

    assert source.text == "old(1)\n"
    assert source.edited([Edit(0, 3, "a\nb")]) == after


def test_mixed_line_endings_are_left_as_they_are():
    assert Source(b"a\r\nb\n").text == "a\r\nb\n"
