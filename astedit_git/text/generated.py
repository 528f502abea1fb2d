"""Tells whether a file was written by a program, from what its first lines say."""

import re
from enum import Enum

#: `@generated/routes` is the name of a module.
_MARK = re.compile(rb"(?<![\w@/`])@generated(?![\w/-])|Code generated .*DO NOT EDIT")
#: A blank line, or one that starts as comments do in most languages.
_COMMENT = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:$|#|//|/?\*|--|<!--)")
#: A quote that opens no docstring.
_QUOTE = re.compile(rb"""(?<!["'])["'`](?!["'])""")
HEAD_BYTES = 8000
_FIRST_LINES = 10


class Generated(Enum):
    """Whether a file counts as generated."""

    NO = "no"
    YES = "yes"
    IF_IT_SAYS_SO = "if it says so"

    def holds_for(self, data: bytes) -> bool:
        if self is Generated.IF_IT_SAYS_SO:
            return _says_so(data[:HEAD_BYTES])
        return self is Generated.YES


def _says_so(head: bytes) -> bool:
    """Whether a mark is in the first lines, or in the comments that the file opens with. One in a string is none."""
    if b"generated" not in head:
        return False
    has_only_comments = True
    for number, line in enumerate(head.splitlines()):
        is_a_comment = _COMMENT.match(line) is not None
        has_only_comments = has_only_comments and is_a_comment
        if number >= _FIRST_LINES and not has_only_comments:
            return False
        mark = _MARK.search(line)
        if mark and (is_a_comment or not _QUOTE.search(line[: mark.start()])):
            return True
    return False
