"""Asks about each rewrite, as `git add -p` does."""

import sys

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


class Prompt:
    """It talks on standard error, which leaves standard output to the result."""

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        terminal.pages = False
        self._files: dict[str, bool] = {}
        self._rules: dict[str, bool] = {}
        self._quit = False

    def __call__(self, question: Question) -> bool:
        path, match, unstaged = question.located
        standing = [known[key] for known, key in ((self._files, path), (self._rules, match.rule)) if key in known]
        if standing or self._quit:
            return bool(standing) and all(standing)
        self._terminal.end_progress()
        style = self._terminal.style
        title = f"{path}:{match.region.line} [{match.rule}] {' '.join(match.message.split())}"
        lines = [style("bold", safe(title.rstrip())) + (" (worktree only)" if unstaged else "")]
        lines += change_lines(question.before, question.after, style)
        sys.stderr.write("\n" + "".join(f"{line}\n" for line in lines))
        while (answer := self._ask()) not in ("y", "n", "a", "d", "r", "s", "q"):
            sys.stderr.write(_HELP)
        if answer in "ad":
            self._files[path] = answer == "a"
        elif answer in "rs":
            self._rules[match.rule] = answer == "r"
        self._quit = answer == "q"
        return answer in "yar"

    def _ask(self) -> str:
        sys.stderr.write(self._terminal.style("cyan", "Accept this rewrite [y,n,a,d,r,s,q,?]? "))
        sys.stderr.flush()
        line = sys.stdin.buffer.readline().decode("ascii", "replace")
        return line.strip().lower()[:1] if line else "q"
