"""A piece of code is found again in another version of its file, or is known to be gone."""

import re

import pytest

from astedit_git.text.alignment import Alignment, changed_lines

MANY_TOKENS = "x, " * 1100

#: « and » mark a span in the old text, and its edges in the new one. An edge that is lost is left out there.
SPANS = {
    "nothing changed": ("a\n«old(1)»\n", "a\n«old(1)»\n"),
    "a line added above": ("a\n«old(1)»\n", "a\nadded\n«old(1)»\n"),
    "a line added at the top": ("«old(1)»\n", "added\n«old(1)»\n"),
    "a line added below": ("«old(1)»\na\n", "«old(1)»\nadded\na\n"),
    "a line removed above": ("a\ngone\n«old(1)»\n", "a\n«old(1)»\n"),
    "between two edits": ("a\n«old(1)»\nb\n", "longer\n«old(1)»\nc\n"),
    "after two edits": ("a\nsame\nb\n«old(1)»\n", "longer\nsame\nlonger still\n«old(1)»\n"),
    "code added before it on its line": ("x = «old(1)»\n", "y = 2 + «old(1)»\n"),
    "code added after it on its line": ("«old(1)»\n", "«old(1)» + mine\n"),
    "indented": ("«old(1)»\n", "if x:\n    «old(1)»\n"),
    "spread over lines": ("«old(1, 2)»\n", "«old(\n    1,\n    2)»\n"),
    "an argument added": ("«old(a, c)»\n", "«old(a, b, c)»\n"),
    "it ends in a word": ("«a.name»\n", "x = «a.name»\n"),
    "in the second of two edited lines": ("f(a)\nsame\n«f(b)»\n", "1 + f(a)\nsame\n2 + «f(b)»\n"),
    "a last line without a newline": ("a\n«old(1)»", "a\nx = «old(1)»"),
    "after wide characters": ("é\n«old(1)»\n", "é日本\n«old(1)»\n"),
    "its line removed": ("a\n«old(1)»\nb\n", "a\nb\n"),
    "its name changed": ("«old(1)»\n", "other(1)»\n"),
    "its name grown": ("«old(1)»\n", "older(1)»\n"),
    "its end changed": ("«a.old»\n", "«a.other\n"),
    "only its brackets left": ("«old(1)»\n", "other(2)\n"),
    "an underscore is a word": ("«(_)»\n", "x = «(_)»\n"),
    "at the start of a huge edit": (f"«old(1)», {MANY_TOKENS}a\n", f"«old(1)», {MANY_TOKENS}b\n"),
    "at the end of a huge edit": (f"a, {MANY_TOKENS}«old(1)»\n", f"b, c, {MANY_TOKENS}«old(1)»\n"),
    "in the middle of a huge edit": (f"a, «old(1)», {MANY_TOKENS}a\n", f"b, old(1), {MANY_TOKENS}b\n"),
    "a huge line doubled": (f"«old(1)», {MANY_TOKENS}\n", f"«old(1)», {MANY_TOKENS}old(1), {MANY_TOKENS}\n"),
}

CHANGED_LINES = {
    "nothing changed": (b"a\nb\n", b"a\nb\n", ()),
    "one line edited": (b"a\nb\nc\n", b"a\nB\nc\n", ((2, 2),)),
    "lines added": (b"a\nd\n", b"a\nb\nc\nd\n", ((2, 3),)),
    "lines removed": (b"a\nb\nc\n", b"a\nc\n", ()),
    "two edits one line apart": (b"a\nb\nc\n", b"A\nb\nC\n", ((1, 1), (3, 3))),
    "an edit below a removal": (b"a\nb\nc\nd\n", b"b\nc\nD\n", ((3, 3),)),
    "a new file": (b"", b"a\nb\n", ((1, 2),)),
    "an emptied file": (b"a\n", b"", ()),
    "a final newline added": (b"a\nb", b"a\nb\n", ((2, 2),)),
    "only the line endings": (b"a\nb\n", b"a\r\nb\r\n", ()),
    "only a BOM": (b"a\n", b"\xef\xbb\xbfa\n", ()),
    "lines that end in CR": (b"a\rb\r", b"a\rB\r", ((2, 2),)),
    "bytes outside UTF-8": (b"\xe9\n\xe9\n", b"\xe9\n\xe8\n", ((2, 2),)),
}


def unmarked(text):
    return re.sub("[«»]", "", text)


def offset_of(mark, text):
    if mark not in text:
        return None
    return len(unmarked(text[: text.index(mark)]))


def edges(text):
    return offset_of("«", text), offset_of("»", text)


@pytest.mark.parametrize(("old", "new"), SPANS.values(), ids=SPANS)
def test_a_span_is_followed_into_the_new_version(old, new):
    alignment = Alignment(unmarked(old).encode(), unmarked(new).encode())

    assert alignment.span(*edges(old)) == edges(new)


def test_one_alignment_follows_spans_through_several_edits():
    alignment = Alignment(b"f(a)\nsame\nf(b)\n", b"1 + f(a)\nsame\n2 + f(b)\n")

    assert alignment.span(0, 4) == (4, 8)
    assert alignment.span(10, 14) == (18, 22)


def test_offsets_count_neither_a_bom_nor_carriage_returns():
    alignment = Alignment(b"a\nold(1)\n", b"\xef\xbb\xbfa\r\nb\r\nold(1)\r\n")

    assert alignment.span(2, 8) == (4, 10)


@pytest.mark.parametrize(("old", "new", "lines"), CHANGED_LINES.values(), ids=CHANGED_LINES)
def test_changed_lines_are_those_of_the_new_version(old, new, lines):
    assert changed_lines(old, new) == lines
