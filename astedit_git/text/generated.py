"""Tells whether a file was written by a program, from what its first lines say."""

import re
from enum import Enum

#: `@generated/routes` is the name of a module.
_MARK = re.compile(rb"(?<![\w@/])@generated(?![\w/-])|Code generated .*DO NOT EDIT")
#: A blank line, or one that starts as comments do in most languages.
_COMMENT = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:$|#|//|/?\*|--|<!--)")
_HEAD_BYTES = 8000
_FIRST_LINES = 10


class Generated(Enum):
    """Whether a file counts as generated."""

    NO = "no"
    YES = "yes"
    IF_IT_SAYS_SO = "if it says so"

    def holds_for(self, data: bytes) -> bool:
        if self is Generated.IF_IT_SAYS_SO:
            return _says_so(data[:_HEAD_BYTES])
        return self is Generated.YES


def _says_so(head: bytes) -> bool:
    """Whether the mark is in the first few lines, or later in the comments that the file opens with."""
    if b"generated" not in head:
        return False
    has_only_comments = True
    for number, line in enumerate(head.splitlines()):
        has_only_comments = has_only_comments and _COMMENT.match(line) is not None
        if number >= _FIRST_LINES and not has_only_comments:
            return False
        if _MARK.search(line):
            return True
    return False
