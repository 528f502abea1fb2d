"""Path globs as ast-grep reads them, which is the way of Rust's globset.

`*` and `?` also match `/`. `{a,b}` gives alternatives, of which the empty ones do not count, and there are no
ranges such as `{1..3}`. `**` is special only as a whole part of a path. Bytes are compared, not characters.

One thing differs: `./a` means `a`. In ast-grep it matches nothing, so under `ignores` it would protect nothing.
"""

import re
from functools import cache
from typing import NamedTuple

_MAX_BRACES = 50
_ANYTHING = b".*"
#: What `**` becomes in `**/a`, in `a/**` and in `a/**/b`.
_LEADING_FOLDERS = b"(?:.*/)?"
_EVERYTHING_BELOW = b"/.*"
_FOLDERS_BETWEEN = b"/(?:.*/)?"


class Glob(NamedTuple):
    """A pattern for whole paths."""

    pattern: str
    ignore_case: bool = False

    def matches(self, path: str) -> bool:
        """Whether the whole path matches. A malformed glob matches nothing."""
        regex = _compile(self).regex
        return regex is not None and regex.fullmatch(path.encode(errors="surrogateescape")) is not None

    @property
    def problem(self) -> str:
        """Why the glob is malformed; empty if it is not."""
        return _compile(self).problem


class _Compiled(NamedTuple):
    regex: re.Pattern[bytes] | None
    problem: str = ""


class _Malformed(Exception):
    pass


@cache
def _compile(glob: Glob) -> _Compiled:
    flags = re.DOTALL
    if glob.ignore_case:
        flags |= re.IGNORECASE
    try:
        regex = _Translator(glob.pattern.removeprefix("./")).regex()
        return _Compiled(re.compile(regex, flags))
    except (_Malformed, re.error) as error:
        return _Compiled(None, str(error))


class _Translator:
    """Reads a glob from left to right, and gives a regular expression that matches the same paths.

    `src/**/*.{js,ts}` becomes `src/(?:.*/)?.*\\.(?:js|ts)`.
    """

    def __init__(self, glob: str) -> None:
        self._glob = glob
        self._position = 0
        self._open_braces = 0

    def regex(self) -> bytes:
        pieces = self._sequence()
        if pieces == [_LEADING_FOLDERS]:
            return _ANYTHING
        return b"".join(pieces)

    def _peek(self) -> str:
        return self._glob[self._position : self._position + 1]

    def _take(self, problem_at_end: str = "") -> str:
        character = self._peek()
        if not character:
            raise _Malformed(problem_at_end)
        self._position += 1
        return character

    def _skip(self, character: str) -> bool:
        is_next = self._peek() == character
        if is_next:
            self._position += 1
        return is_next

    def _at_end_of_sequence(self) -> bool:
        return not self._peek() or (self._open_braces > 0 and self._peek() in ",}")

    def _sequence(self) -> list[bytes]:
        """The whole glob, or one alternative."""
        pieces: list[bytes] = []
        while not self._at_end_of_sequence():
            match self._take():
                case "*" if self._skip("*"):
                    self._add_double_star(pieces)
                case "*":
                    _add_star(pieces)
                case "?":
                    pieces.append(b".")
                case "[":
                    pieces.append(self._character_class())
                case "{":
                    pieces.append(self._alternatives())
                case "}":
                    raise _Malformed("a '}' has no '{'")
                case "\\":
                    pieces.append(_literal(self._take("it ends in a backslash")))
                case character:
                    pieces.append(_literal(character))
        return pieces

    def _add_double_star(self, pieces: list[bytes]) -> None:
        if not pieces:
            is_whole_part = self._skip("/") or not self._peek()
            if is_whole_part:
                pieces.append(_LEADING_FOLDERS)
            else:
                pieces.append(_ANYTHING)
            return
        follows_slash = self._glob.endswith("/**", 0, self._position)
        if follows_slash and self._at_end_of_sequence():
            piece = _EVERYTHING_BELOW
        elif follows_slash and self._skip("/"):
            piece = _FOLDERS_BETWEEN
        else:
            _add_star(pieces)
            return
        # The piece takes the place of the slash before it. After a leading `**/`, it adds nothing.
        if pieces[-1] != _LEADING_FOLDERS:
            pieces[-1] = piece

    def _alternatives(self) -> bytes:
        self._open_braces += 1
        if self._open_braces > _MAX_BRACES:
            raise _Malformed("its braces are nested too deeply")
        branches = [b"".join(self._sequence())]
        while self._take("a '{' is never closed") == ",":
            branches.append(b"".join(self._sequence()))
        self._open_braces -= 1
        if not any(branches):
            return b""
        return b"(?:" + b"|".join(filter(None, branches)) + b")"

    def _character_class(self) -> bytes:
        """The rest of a class such as `[!a-c]`, after its `[`.

        A `]` that comes first, a `-` that comes first or last, and every backslash stand for themselves.
        """
        unclosed = "a '[' is never closed"
        opening = b"["
        if self._skip("!") or self._skip("^"):
            opening = b"[^"
        first = self._take(unclosed)
        ranges = [(first, first)]
        while not self._skip("]"):
            character = self._take(unclosed)
            if character == "-" and self._peek() != "]":
                low, _ = ranges.pop()
                high = self._take(unclosed)
                if high < low:
                    raise _Malformed(f"the range {low}-{high} runs backwards")
                ranges.append((low, high))
            else:
                ranges.append((character, character))
        return opening + b"".join(_range(low, high) for low, high in ranges) + b"]"


def _add_star(pieces: list[bytes]) -> None:
    """A run of stars is one star; each further one would multiply the time that a mismatch takes."""
    if pieces[-1:] != [_ANYTHING]:
        pieces.append(_ANYTHING)


def _range(low: str, high: str) -> bytes:
    if low == high:
        return _literal(low)
    return _literal(low) + b"-" + _literal(high)


def _literal(character: str) -> bytes:
    return re.escape(character.encode(errors="surrogatepass"))
