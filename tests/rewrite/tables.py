'''Tables of code that is rewritten or held. Their expected texts are model-labelled.

A table is a dict from names to cases, and one test runs it:

    DELETIONS = {
        "only-statement-python": Rewritten(
            "a.py",
            op("trace()", ""),
            before="""
                if slow:
                    trace()
            """,
            after="""
                if slow:
                    pass
            """,
        ),
    }

    @each(DELETIONS)
    def test_a_deletion_leaves_sound_code(case):
        case.check()

A text that starts with a line break is a block: it loses that break and its margin. Any other text is taken as it is.
'''

from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from textwrap import dedent

import pytest

from astedit_git.rules.reasons import RISKS
from tests.rewrite.padding import padded
from tests.support import reasons, rewrite


@dataclass(frozen=True)
class Rewritten:
    """Code that the rules turn into exactly `after`, with nothing held."""

    path: str
    rules: str | list
    _: KW_ONLY
    before: str
    after: str
    why: str = ""

    def with_texts(self, change):
        return replace(self, before=change(self.before), after=change(self.after))

    def check(self):
        result, outcome = rewrite(self.rules, self.path, self.before)

        assert result == self.after, self.why
        assert reasons(outcome) == []


@dataclass(frozen=True)
class Held:
    """Code that stays as it is for a reason. Where that is a risk, it is rewritten once the user accepts it."""

    path: str
    rules: str | list
    _: KW_ONLY
    before: str
    reason: str
    why: str = ""
    #: Words that the message of the first hold has.
    says: str = ""
    #: Results that are as right as the hold.
    or_repaired: tuple[str, ...] = ()
    matches: int = 1
    repeat: bool = False
    #: It is held even if the user accepts the risk.
    is_final: bool = False

    def with_texts(self, change):
        return replace(self, before=change(self.before), or_repaired=tuple(map(change, self.or_repaired)))

    def check(self):
        result, outcome = rewrite(self.rules, self.path, self.before, repeat=self.repeat)
        if result in self.or_repaired:
            return

        assert result == self.before, self.why
        assert reasons(outcome) == [self.reason] * self.matches
        assert self.says in next(match.message for match in outcome.matches if match.status == "held")
        if self.reason in RISKS and not self.is_final:
            allowed, _ = rewrite(self.rules, self.path, self.before, allow=[self.reason, "syntax-error"])
            assert allowed != self.before


def each(table, pad=True):
    """Runs a test on every case: as it is, inside a file large enough for windows, and as Windows would save it."""
    runs = {}
    for name, written in table.items():
        case = replace(written.with_texts(block), rules=block(written.rules))
        runs[name] = case
        if pad:
            runs[f"{name}, padded"] = case.with_texts(partial(padded, case.path))
        if "\n" in case.before and "\r" not in case.before and "\ufeff" not in case.before:
            runs[f"{name}, on Windows"] = case.with_texts(_saved_on_windows)
    return pytest.mark.parametrize("case", runs.values(), ids=runs)


def block(text):
    """A block without its first line break and its margin. Anything else stays as it is."""
    if isinstance(text, str) and text.startswith("\n"):
        return dedent(text).removeprefix("\n")
    return text


def _saved_on_windows(text):
    return "\ufeff" + text.replace("\n", "\r\n")


def op(pattern, fix):
    """The rules of `-p PATTERN -r FIX`."""
    return [(pattern, fix)]


def java(body):
    return f"class A {{\n    void f() {{\n{body}\n    }}\n}}\n"


def go(body):
    return f"package p\n\nfunc f() {{\n{body}\n}}\n"


def c(body):
    return f"void f() {{\n{body}\n}}\n"


def rust(body):
    return f"fn f() {{\n{body}\n}}\n"
