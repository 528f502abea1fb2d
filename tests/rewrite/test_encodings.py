"""However a file was saved, a rule sees the same text, and the bytes around an edit survive."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rewrite.rule_text import rule
from tests.rewrite.tables import Rewritten, each
from tests.support import reasons, rewrite

SAVED = {
    "bom-first-line-match": Rewritten(
        "a.py",
        """
            id: r
            language: python
            rule:
              pattern: 'import oldlib'
            fix: |-
              import newlib
              import newlib.compat
        """,
        before="\ufeffimport oldlib\nx = 1\n",
        after="\ufeffimport newlib\nimport newlib.compat\nx = 1\n",
        why="The BOM stays first and does not count as indentation.",
    ),
    "crlf-single-line-kept": Rewritten(
        "a.py",
        rule("python", pattern="old($A)", fix="new($A)"),
        before="x = 1\r\nold(x)\r\ny = 2\r\n",
        after="x = 1\r\nnew(x)\r\ny = 2\r\n",
        why="Untouched CRLF line endings stay CRLF.",
    ),
    "crlf-multiline-fix-python": Rewritten(
        "a.py",
        """
            id: r
            language: python
            rule:
              pattern: 'conn.finish()'
            fix: |-
              conn.flush()
              conn.close()
        """,
        before="def end(conn):\r\n    conn.finish()\r\n",
        after="def end(conn):\r\n    conn.flush()\r\n    conn.close()\r\n",
        why="Newlines that the fix adds to a CRLF file must be CRLF.",
    ),
    "crlf-comment-replaced-python": Rewritten(
        "a.py",
        rule("python", kind="comment", regex="^# old-marker", fix="# new-marker"),
        before="x = 1  # old-marker\r\ny = 2\r\n",
        after="x = 1  # new-marker\r\ny = 2\r\n",
        why="Replacing a line comment must not swallow the carriage return that ends its line.",
    ),
    "non-ascii-before-match": Rewritten(
        "a.js",
        rule("javascript", pattern="old($A)", fix="fresh($A)"),
        before='const s = "żółć 日本 🎈"; old("é"); old(s);\n',
        after='const s = "żółć 日本 🎈"; fresh("é"); fresh(s);\n',
        why="Multi-byte text before a match must not shift the edit.",
    ),
}


@each(SAVED)
def test_a_file_keeps_its_bom_its_line_endings_and_its_letters(case):
    case.check()


@settings(max_examples=60)
@given(
    st.lists(st.binary(max_size=12), min_size=2, max_size=5), st.sampled_from([b"\n", b"\r\n", b"\r"]), st.booleans()
)
def test_every_byte_outside_an_edit_survives(comments, newline, bom):
    def file(call):
        lines = (call + b" # " + bytes(b for b in comment if b not in b"\0\r\n") for comment in comments)
        return b"\xef\xbb\xbf" * bom + newline.join(lines)

    assert rewrite([("old($X)", "new($X)")], "a.py", file(b"old(1)"))[0] == file(b"new(1)")


def test_bytes_outside_utf8_survive_and_are_not_mixed_with_utf8():
    before = b"s = old('caf\xe9')  # \xfc"
    assert rewrite([("old($X)", "new($X)")], "a.py", before)[0] == b"s = new('caf\xe9')  # \xfc"
    assert reasons(rewrite([("old($X)", "new('\u00e9')")], "a.py", before)[1]) == ["encoding"]


@pytest.mark.parametrize(("name", "held"), [("latin-1", ["encoding"]), ("ascii", ["encoding"]), ("UTF8", [])])
def test_the_encoding_that_a_python_file_declares_counts(name, held):
    text = f"#!/bin/python\n# -*- coding: {name} -*-\nold(1)\n"
    assert reasons(rewrite([("old($X)", "new('\u00e9')")], "a.py", text)[1]) == held
