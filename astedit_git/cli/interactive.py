"""Asks about each rewrite, as `git add -p` does."""

import sys
from enum import StrEnum

from ..api import Question
from ..report.diff import change_lines
from ..report.style import safe
from .terminal import Terminal

_HELP = """\
y - accept this rewrite
n - decline this rewrite
a - accept this and the rest of this file
d - decline this and the rest of this file
r - accept this and the rest of this rule
s - decline this and the rest of this rule
q - quit; plan only what was accepted so far
"""


class _Answer(StrEnum):
    ACCEPT = "y"
    DECLINE = "n"
    ACCEPT_FILE = "a"
    DECLINE_FILE = "d"
    ACCEPT_RULE = "r"
    DECLINE_RULE = "s"
    QUIT = "q"

    @property
    def accepts(self) -> bool:
        return self in (_Answer.ACCEPT, _Answer.ACCEPT_FILE, _Answer.ACCEPT_RULE)


class Prompt:
    """A `Chooser` that asks the user. It talks on standard error, which leaves standard output to the result."""

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        terminal.pages = False
        #: Answers that stand for the rest of a file, and for the rest of a rule.
        self._by_path: dict[str, _Answer] = {}
        self._by_rule: dict[str, _Answer] = {}
        self._has_quit = False

    def __call__(self, question: Question) -> bool:
        path = question.located.path
        rule = question.located.match.rule
        standing = [answer for answer in (self._by_path.get(path), self._by_rule.get(rule)) if answer]
        if standing:
            return all(answer.accepts for answer in standing)
        if self._has_quit:
            return False

        self._show(question)
        answer = self._ask()
        if answer in (_Answer.ACCEPT_FILE, _Answer.DECLINE_FILE):
            self._by_path[path] = answer
        elif answer in (_Answer.ACCEPT_RULE, _Answer.DECLINE_RULE):
            self._by_rule[rule] = answer
        elif answer is _Answer.QUIT:
            self._has_quit = True
        return answer.accepts

    def _show(self, question: Question) -> None:
        self._terminal.end_progress()
        style = self._terminal.style
        located = question.located
        match = located.match
        message = " ".join(match.message.split())
        title = f"{located.path}:{match.region.line} [{match.rule}] {message}"
        heading = style("bold", safe(title.rstrip()))
        if located.unstaged:
            heading += " (worktree only)"
        lines = ["", heading, *change_lines(question.before, question.after, style)]
        sys.stderr.write("".join(f"{line}\n" for line in lines))

    def _ask(self) -> _Answer:
        """Ask until there is an answer. The end of the input quits."""
        while True:
            sys.stderr.write(self._terminal.style("cyan", "Accept this rewrite [y,n,a,d,r,s,q,?]? "))
            sys.stderr.flush()
            line = sys.stdin.buffer.readline().decode("ascii", "replace")
            if not line:
                return _Answer.QUIT
            first_letter = line.strip().lower()[:1]
            try:
                return _Answer(first_letter)
            except ValueError:
                sys.stderr.write(_HELP)
