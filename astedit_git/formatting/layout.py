"""Decides how much of a formatter's work a rewritten file takes.

A file that the formatter would have left alone takes all of it, and so stays that way. Any other file takes it only
on the lines that the rewrite touched. The formatter is given the text as rules see it, without a BOM and with LF, so
that how a file was saved changes nothing.
"""

from ..errors import FormatterError
from ..languages.base import Judge
from ..languages.catalog import load_language
from ..rewrite.rewriter import Target
from ..rewrite.whole_file import new_syntax_error
from ..syntax.tree import Tree
from ..text.alignment import changed_lines
from ..text.source import Source, why_unreadable
from .processes import WAY_OUT, Formatters, Refused
from .touched import with_lines_formatted

#: A formatter may change its own output again. It gets this many more runs to come to rest.
_MORE_RUNS = 3


class Layout:
    """The formatting of one rewritten version of one file."""

    def __init__(self, formatters: Formatters, path: str, target: Target, before: bytes, after: bytes) -> None:
        self._formatters = formatters
        self._path = path
        self._language = load_language(target.language)
        self._judge = self._language.judge(target.version)
        self._before = Source(before)
        self._after = Source(after)

    def formatted(self) -> bytes | None:
        """The file's final bytes; None if it has to stay unformatted."""
        try:
            text = self._formatted_text()
        except Refused as refusal:
            problem = f"the formatter fails on {self._path} once it is rewritten"
            raise FormatterError(problem, f"correct the rule, {WAY_OUT}", refusal.complaint) from None
        if text is None:
            return None
        return self._after.encode(text)

    def _formatted_text(self) -> str | None:
        rewritten = self._after.text
        try:
            whole = self._format(rewritten)
        except Refused:
            if self._unless_refused(self._before.text) is None:
                return None
            raise
        if whole == rewritten:
            return rewritten
        if not self._keeps_the_encoding(whole):
            return None
        whole_before = self._unless_refused(self._before.text)
        if whole == whole_before:
            self._require_that_it_reads(whole)
        if whole_before == self._before.text:
            whole = self._at_rest(whole)
            self._require_sound(whole, self._judge)
            return whole
        # The judge is asked only about the part that is taken. Elsewhere the formatter may write newer syntax.
        self._require_sound(whole, judge=None)
        return self._only_touched_lines(whole)

    def _format(self, text: str) -> str:
        given = self._after.plain_bytes(text)
        made = self._formatters.run(self._language.name, self._path, given)
        if text.strip() and not made.strip():
            hint = "make it read standard input and write standard output, or add --no-formatter"
            raise FormatterError(f"the formatter returned nothing for {self._path}", hint)
        if why_unreadable(made):
            raise FormatterError(f"the formatter returned no text for {self._path}", WAY_OUT)
        return Source(made).text

    def _unless_refused(self, text: str) -> str | None:
        try:
            return self._format(text)
        except Refused:
            return None

    def _keeps_the_encoding(self, whole: str) -> bool:
        """Whether a file outside UTF-8 still has its letters. Some formatters replace what they cannot decode."""
        return self._after.is_utf8 or _beyond_ascii(whole) == _beyond_ascii(self._after.text)

    def _require_that_it_reads(self, whole: str) -> None:
        """Refuse a formatter that prints the file on the disk whatever it is given, and so would undo the rewrite."""
        if whole and self._unless_refused("") == whole:
            hint = "give %f as the name of its input, not as a file to read"
            raise FormatterError(f"the formatter does not read its standard input for {self._path}", hint)

    def _at_rest(self, whole: str) -> str:
        for _ in range(_MORE_RUNS):
            again = self._format(whole)
            if again == whole:
                return whole
            whole = again
        raise FormatterError(f"the formatter changes {self._path} again each time that it runs", WAY_OUT)

    def _require_sound(self, whole: str, judge: Judge | None) -> None:
        if error := self._syntax_error(whole, judge):
            raise FormatterError(f"the formatter breaks {self._path}", WAY_OUT, [error])

    def _syntax_error(self, text: str, judge: Judge | None) -> str:
        rewritten = Tree(self._after.text, self._language.grammar)
        return new_syntax_error(judge, rewritten, rewritten.with_text(text))

    def _only_touched_lines(self, whole: str) -> str | None:
        rewritten = self._after.text
        touched: set[int] = set()
        for first, last in changed_lines(self._before.text.encode(), rewritten.encode()):
            touched.update(range(first - 1, last))
        partly = with_lines_formatted(rewritten, whole, touched)
        if partly == rewritten:
            return rewritten
        if self._syntax_error(partly, self._judge) or not self._is_the_same_code(partly, whole):
            return None
        return partly

    def _is_the_same_code(self, partly: str, whole: str) -> bool:
        """Whether the formatter ends at the same text from both, which shows that they differ in layout alone."""
        if partly == whole:
            return True
        finished = self._unless_refused(partly)
        if finished is None:
            return False
        return finished == whole or self._at_rest(finished) == self._at_rest(whole)


def _beyond_ascii(text: str) -> list[str]:
    return [character for character in text if not character.isascii()]
