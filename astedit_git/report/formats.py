"""The table of output formats: each one's name, which commands take it, and the module that renders it.

Every command reads the table, so a format's module is imported only when it is used.
"""

import importlib
from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple

from ..api import Located, Match, Plan


class Shows(Enum):
    """What a format can show, which decides the commands that take it."""

    #: Every command with `--format` takes it, and renders its own result.
    ANYTHING = auto()
    #: `search` and the commands that show a plan take it. Its `render` is given a sequence of `Diagnostic`.
    MATCHES = auto()
    #: The commands that show a plan take it. Its `render` is given the `Plan`.
    PLAN = auto()


class Format(NamedTuple):
    """One value of `--format`."""

    name: str
    shows: Shows
    module: str

    def render_plan(self, plan: Plan, fails: Callable[[Match], bool] | None = None) -> bytes:
        """`fails` says which matches fail the command, if any can."""
        if self.shows is Shows.PLAN:
            return self._render(plan)
        rendered = self.render_matches(plan.matches, fails)
        if fails and self.name == "github":
            from .github import unchecked

            return unchecked(plan.unchecked) + rendered
        return rendered

    def render_matches(self, matches: Iterable[Located], fails: Callable[[Match], bool] | None = None) -> bytes:
        from .diagnostics import diagnostics

        return self._render(diagnostics(matches, fails))

    def _render(self, result: object) -> bytes:
        rendered: bytes = importlib.import_module(self.module, __package__).render(result)
        return rendered


#: In the order in which help lists them.
FORMATS = (
    Format("text", Shows.ANYTHING, module=".text"),
    Format("patch", Shows.PLAN, module=".patch"),
    Format("json", Shows.ANYTHING, module=".json"),
    Format("sarif", Shows.MATCHES, module=".sarif"),
    Format("rdjson", Shows.MATCHES, module=".rdjson"),
    Format("github", Shows.MATCHES, module=".github"),
    Format("gitlab", Shows.MATCHES, module=".gitlab"),
)
BY_NAME = {form.name: form for form in FORMATS}

#: The names that a command takes, by the kind of its result.
FOR_ANY_RESULT = tuple(form.name for form in FORMATS if form.shows is Shows.ANYTHING)
FOR_MATCHES = tuple(form.name for form in FORMATS if form.shows is not Shows.PLAN)
FOR_PLANS = tuple(BY_NAME)
