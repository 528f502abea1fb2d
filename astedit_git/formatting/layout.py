"""Decides how much of a formatter's work a rewritten file takes.

A file that the formatter would have left alone takes all of it, and so stays that way. Any other file takes it only
on the lines that the rewrite touched. The formatter is given the text as rules see it, without a BOM or CRLF, so that
how a file was saved changes nothing.
"""

from collections.abc import Sequence
from functools import cached_property

from ..errors import FormatterError
from ..languages.base import Judge
from ..languages.catalog import load_language
from ..rewrite.rewriter import Target
from ..rewrite.whole_file import new_syntax_error
from ..syntax.tree import Tree
from ..text.alignment import Alignment, changed_lines
from ..text.source import Source, why_unreadable
from .processes import WAY_OUT, Formatters, Refused
from .touched import with_lines_formatted

#: A formatter may change its own output again. It gets this many more runs to come to rest.
_MORE_RUNS = 3
_AS_A_FILTER = "see that it reads standard input and writes only the code to standard output, or add --no-formatter"


class Unformatted(Exception):
    """A file has to stay as the rules wrote it. The message says why."""


class Layout:
    """The formatting of one rewritten version of one file."""

    def __init__(self, formatters: Formatters, path: str, target: Target, before: bytes, after: bytes) -> None:
        self._formatters = formatters
        self._path = path
        self._language = load_language(target.language)
        self._judge = self._language.judge(target.version)
        self._before = Source(before)
        self._after = Source(after)

    def formatted(self, also_touched: Sequence[tuple[int, int]] = ()) -> bytes:
        """The file's final bytes. It may raise `Unformatted`.

        `also_touched` are runs of lines in the text before, counted from 1, that count as touched by the rewrite.
        """
        whole = self._first_run()
        if whole == self._after.text:
            return self._after.encode(whole)
        if not self._after.is_utf8 and _beyond_ascii(whole) != _beyond_ascii(self._after.text):
            raise Unformatted("the formatter would replace its letters, which are not UTF-8")
        whole_before = self._output_if_any(self._before.text)
        if whole and whole == whole_before and self._output_if_any("") == whole:
            # It prints the file on the disk whatever it is given, and so would undo the rewrite.
            raise FormatterError(f"the formatter does not read its standard input for {self._path}", _AS_A_FILTER)
        if whole_before == self._before.text:
            return self._after.encode(self._all_of(whole))
        return self._after.encode(self._part_of(whole, self._touched_lines(also_touched)))

    def _first_run(self) -> str:
        try:
            return self._output(self._after.text)
        except Refused as refusal:
            if self._output_if_any(self._before.text) is None:
                raise Unformatted(
                    f"the formatter refuses it: {' '.join(refusal.complaint[:3]) or 'it says no more'}"
                ) from None
            problem = f"the formatter fails on {self._path} once it is rewritten"
            raise FormatterError(problem, f"correct the rule, {WAY_OUT}", refusal.complaint) from None

    def _all_of(self, whole: str) -> str:
        self._require_sound(whole, self._judge)
        final = self._at_rest(whole)
        if final is None:
            raise FormatterError(
                f"the formatter changes {self._path} again each time, or refuses its own output", WAY_OUT
            )
        if final != whole:
            self._require_sound(final, self._judge)
        return final

    def _part_of(self, whole: str, touched: set[int]) -> str:
        # The judge is asked only about the part that is taken. Elsewhere the formatter may write newer syntax.
        self._require_sound(whole, judge=None)
        partly = with_lines_formatted(self._tree, self._tree.with_text(whole), touched)
        if partly == self._after.text:
            return partly
        if self._syntax_error(partly, self._judge) or not self._is_the_same_code(partly, whole):
            raise Unformatted("it was not formatted before, and the rewritten lines cannot be formatted by themselves")
        return partly

    def _touched_lines(self, also_touched: Sequence[tuple[int, int]]) -> set[int]:
        """The lines of the rewritten text that may change, counted from 0."""
        before, after = self._before.text.encode(), self._after.text.encode()
        runs = list(changed_lines(before, after))
        if also_touched:
            alignment = Alignment(before, after)
            runs += filter(None, (alignment.lines(first, last) for first, last in also_touched))
        return {line for first, last in runs for line in range(first - 1, last)}

    def _is_the_same_code(self, partly: str, whole: str) -> bool:
        """Whether the formatter ends at the same text from both, which shows that they differ in layout alone."""
        if partly == whole:
            return True
        finished = self._output_if_any(partly)
        if finished is None or finished == whole:
            return finished is not None
        at_rest = self._at_rest(finished)
        return at_rest is not None and at_rest == self._at_rest(whole)

    # Running the formatter

    def _output(self, text: str) -> str:
        made = self._formatters.run(self._language.name, self._path, self._after.plain_bytes(text))
        if text.strip() and not made.strip():
            raise FormatterError(f"the formatter returned nothing for {self._path}", _AS_A_FILTER)
        if why_unreadable(made):
            raise FormatterError(f"the formatter returned no text for {self._path}", _AS_A_FILTER)
        return Source(made).text

    def _output_if_any(self, text: str) -> str | None:
        """What the formatter makes of a text; None if it refuses it."""
        try:
            return self._output(text)
        except Refused:
            return None

    def _at_rest(self, text: str) -> str | None:
        """The text once the formatter no longer changes it; None if it does not get there."""
        for _ in range(_MORE_RUNS):
            again = self._output_if_any(text)
            if again is None or again == text:
                return again
            text = again
        return None

    # Checking its output

    @cached_property
    def _tree(self) -> Tree:
        return Tree(self._after.text, self._language.grammar)

    def _require_sound(self, whole: str, judge: Judge | None) -> None:
        if error := self._syntax_error(whole, judge):
            raise FormatterError(f"the formatter breaks {self._path}", _AS_A_FILTER, [error])

    def _syntax_error(self, text: str, judge: Judge | None) -> str:
        return new_syntax_error(judge, self._tree, self._tree.with_text(text))


def _beyond_ascii(text: str) -> list[str]:
    return [character for character in text if not character.isascii()]
