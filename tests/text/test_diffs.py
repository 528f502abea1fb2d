"""Hunks, patches and merges are those that git would make, for any bytes."""

import os

import pytest

from astedit_git.text.diffs import hunks, merge, patch

NO_NEWLINE = b"\\ No newline at end of file\n"

#: The old and the new version, then the start and count of each hunk's old and new side.
POSITIONS = {
    "nothing changed": (b"a\n", b"a\n", []),
    "one line edited": (b"a\nb\nc\n", b"a\nB\nc\n", [(2, 1, 2, 1)]),
    "lines added": (b"a\nd\n", b"a\nb\nc\nd\n", [(1, 0, 2, 2)]),
    "lines removed": (b"a\nb\nc\nd\n", b"a\nd\n", [(2, 2, 1, 0)]),
    "a line added at the top": (b"b\n", b"a\nb\n", [(0, 0, 1, 1)]),
    "two edits": (b"a\nb\nc\n", b"A\nA\nb\nC\n", [(1, 1, 1, 2), (3, 1, 4, 1)]),
    "a new file": (b"", b"a\n", [(0, 0, 1, 1)]),
    "a line that looks like a header": (b"a\n", b"@@ -7 +7 @@\n", [(1, 1, 1, 1)]),
    "a block is added with its first line": (
        b"@d\ndef a():\n    pass\n",
        b"@d\ndef b():\n    pass\n\n@d\ndef a():\n    pass\n",
        [(0, 0, 1, 4)],
    ),
}

BODIES = {
    "each hunk has its own lines": (b"a\nb\nc\n", b"A\nb\nC\n", [b"-a\n+A\n", b"-c\n+C\n"]),
    "bytes outside UTF-8": (b"\xe9\n", b"\xe8\n", [b"-\xe9\n+\xe8\n"]),
    "NUL bytes": (b"\0a\n", b"\0b\n", [b"-\0a\n+\0b\n"]),
    "CRLF": (b"a\r\n", b"b\r\n", [b"-a\r\n+b\r\n"]),
    "no final newline": (b"a", b"b", [b"-a\n" + NO_NEWLINE + b"+b\n" + NO_NEWLINE]),
}

#: A path, and how the `---` line spells it.
NAMES = {
    "plain": ("src/a.py", b"a/src/a.py"),
    "a space": ("a b.py", b"a/a b.py\t"),
    "a quote": ('a".py', rb'"a/a\".py"'),
    "a backslash": ("a\\b.py", rb'"a/a\\b.py"'),
    "a tab": ("a\tb.py", rb'"a/a\tb.py"'),
    "a newline": ("a\nb.py", rb'"a/a\nb.py"'),
    "a control character": ("a\x01.py", rb'"a/a\001.py"'),
    "delete": ("a\x7f.py", rb'"a/a\177.py"'),
    "a letter outside ASCII": ("é.py", rb'"a/\303\251.py"'),
    "a space in quotes": ("é b.py", rb'"a/\303\251 b.py"' + b"\t"),
}

#: The base, ours and theirs, then the result. None is a conflict.
MERGES = {
    "only theirs changed": (b"a\n", b"a\n", b"b\n", b"b\n"),
    "only ours changed": (b"a\n", b"b\n", b"a\n", b"b\n"),
    "only ours changed, to nothing": (b"a\n", b"", b"a\n", b""),
    "both made the same change": (b"a\n", b"b\n", b"b\n", b"b\n"),
    "changes apart": (b"a\nb\nc\n", b"A\nb\nc\n", b"a\nb\nC\n", b"A\nb\nC\n"),
    "changes on one line": (b"a\n", b"b\n", b"c\n", None),
    "changes on neighbouring lines": (b"a\nb\n", b"A\nb\n", b"a\nB\n", None),
    "UTF-8": ("é\nb\nc\n".encode(), "日\nb\nc\n".encode(), "é\nb\nC\n".encode(), "日\nb\nC\n".encode()),
    "bytes outside UTF-8": (b"\xe9\nb\nc\n", b"\xff\nb\nc\n", b"\xe9\nb\nC\n", b"\xff\nb\nC\n"),
    "CRLF without a final newline": (b"a\r\nb\r\nc", b"A\r\nb\r\nc", b"a\r\nb\r\nC", b"A\r\nb\r\nC"),
    "binary, and only theirs changed": (b"\0a", b"\0a", b"\0b", b"\0b"),
    "binary, with the same change": (b"\0a", b"\0b", b"\0b", b"\0b"),
    "binary, with changes apart": (b"a\n\0\nc\n", b"A\n\0\nc\n", b"a\n\0\nC\n", None),
    "binary only far from the start": (
        b"a\n" + b"-\n" * 5000,
        b"a\n" + b"-\n" * 5000 + b"\0",
        b"A\n" + b"-\n" * 5000,
        None,
    ),
}


@pytest.mark.parametrize(("old", "new", "positions"), POSITIONS.values(), ids=POSITIONS)
def test_a_hunk_says_where_it_is_on_both_sides(old, new, positions):
    found = hunks(old, new, context=0)

    assert [(hunk.old_start, hunk.old_count, hunk.new_start, hunk.new_count) for hunk in found] == positions


@pytest.mark.parametrize(("old", "new", "bodies"), BODIES.values(), ids=BODIES)
def test_a_hunk_keeps_every_byte(old, new, bodies):
    assert [hunk.body for hunk in hunks(old, new, context=0)] == bodies


def test_a_hunk_has_three_lines_of_context():
    (hunk,) = hunks(b"1\n2\n3\n4\nold\n6\n7\n8\n9\n", b"1\n2\n3\n4\nnew\n6\n7\n8\n9\n")

    assert hunk.header == b"@@ -2,7 +2,7 @@\n"
    assert hunk.body == b" 2\n 3\n 4\n-old\n+new\n 6\n 7\n 8\n"


def test_a_patch_has_the_headers_of_git():
    expected = b"diff --git a/a.py b/a.py\n--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-old\n+new\n"

    assert patch("a.py", b"old\n", b"new\n") == expected


def test_an_unchanged_file_has_no_patch():
    assert patch("a.py", b"same\n", b"same\n") == b""


@pytest.mark.parametrize(("path", "spelt"), NAMES.values(), ids=NAMES)
def test_a_patch_quotes_a_name_as_git_does(path, spelt):
    assert patch(path, b"old\n", b"new\n").split(b"\n")[1] == b"--- " + spelt


@pytest.mark.skipif(os.name == "nt", reason="Windows refuses such names")
def test_git_applies_a_patch_whatever_the_names(repo):
    paths = [path for path, _ in NAMES.values()]
    repo.write(dict.fromkeys(paths, "old\n"))
    whole = b"".join(patch(path, b"old\n", b"new\n") for path in paths)

    repo.git("apply", stdin=whole.decode())

    assert {repo.read(path) for path in paths} == {"new\n"}


@pytest.mark.parametrize(("base", "ours", "theirs", "merged"), MERGES.values(), ids=MERGES)
def test_a_merge_has_both_changes_or_is_a_conflict(base, ours, theirs, merged):
    assert merge(base, ours, theirs) == merged
