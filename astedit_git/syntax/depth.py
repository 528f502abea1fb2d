"""The limit on how deeply code may be nested. Past it some rules take minutes, or overflow the parser's stack."""

MAX_DEPTH = 1500

_AS_ROUND = bytes.maketrans(b"[]{}", b"()()")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"()[]{}"))


class TooDeep(Exception):
    """The code is nested past the limit."""


def brackets_of(data: bytes) -> bytes:
    """The brackets of a text, all spelt as round ones: `f(a[0]) {}` gives `(())()`."""
    return data.translate(_AS_ROUND, _NOT_BRACKETS)


def is_bracketed_too_deeply(data: bytes) -> bool:
    """Whether a quick look, before any parsing, shows that a file is past the limit."""
    brackets = brackets_of(data).replace(b"()", b"").replace(b"()", b"")
    return b"(" * MAX_DEPTH in brackets and b")" * MAX_DEPTH in brackets
