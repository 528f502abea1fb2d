"""Rewrites a long file by parsing only an excerpt of it, if every match turns out to be routine.

The judge's program still parses the whole result, even without a match. So a file with a syntax error elsewhere, where
the grammar might read the same lines in another way, is rewritten again as a whole.
"""

from collections.abc import Sequence

from ..syntax.node import HUGE
from ..syntax.tree import Tree
from ..text.edits import splice
from ..text.source import MAX_BYTES
from .attempt import Attempt
from .check.growth import growth_limit
from .check.triage import NotRoutine
from .match.matcher import Matcher
from .match.suppression import IGNORE_WORD
from .meaning.bindings import Watched
from .presumption import Presumption, Tentative
from .results import Outcome, Status
from .routine.excerpt import Excerpt, excerpt_for
from .routine.watching import may_declare
from .task import Task, all_matchers
from .working_text import Care

#: Up to this many characters, a file is parsed as quickly as its excerpt is found.
SHORT_FILE = 6_000
_ROUTINE_STATUSES = (Status.REWRITTEN, Status.UNCHANGED, Status.FINDING)


def rewrite_by_excerpt(task: Task) -> Tentative | None:
    """None if the file has to be parsed as a whole."""
    excerpt = _excerpt(task)
    if excerpt is None:
        return None
    try:
        return _rewrite(task, excerpt)
    except NotRoutine:
        return None


def _rewrite(task: Task, excerpt: Excerpt) -> Tentative | None:
    attempt = Attempt(task, Care(), excerpt)
    outcome = attempt.rewrite()
    if excerpt.tree.errors or any(match.status not in _ROUTINE_STATUSES for match in outcome.matches):
        return None
    result = excerpt.tree.with_text(splice(task.source.text, outcome.edits))
    if outcome.edits:
        # These are for a second pass. The first may have only just written their words.
        likely = all_matchers(task.likely_steps_for(result.text.encode()))
        if not (_suits(excerpt, likely, task) and _holds_for_the_whole(task, attempt, outcome, result)):
            return None
        outcome = outcome._replace(more=attempt.would_change_again())
    return Tentative(outcome, Presumption(task.language.name, task.version, result.text))


def _excerpt(task: Task) -> Excerpt | None:
    text = task.source.text
    if not (task.may_presume and task.language.has_parts) or task.repeat:
        return None
    if not SHORT_FILE < len(text) <= HUGE or IGNORE_WORD in text:
        return None
    likely = all_matchers(task.likely_steps)
    # A step may write the words of a later one.
    may_run = all_matchers(task.steps) if len(task.steps) > 1 else likely
    if not all(matcher.is_for_an_expression for matcher in may_run):
        return None
    excerpt = excerpt_for(text, likely, task.language)
    if excerpt is None or 2 * len(excerpt.tree.text) > len(text):
        return None
    return excerpt if _suits(excerpt, may_run, task) else None


def _suits(excerpt: Excerpt, matchers: Sequence[Matcher], task: Task) -> bool:
    """Whether some rules find the same in the excerpt as in the whole file, and write the same."""
    whole = excerpt.tree.with_text(task.source.text)
    for matcher in matchers:
        if matcher.language is not task.language or not matcher.goes_by_spelling_in(whole.text):
            return False
        if excerpt.could_mislead(matcher) or _has_a_fix_of_several_lines(matcher):
            return False
    builtins = [Watched(matcher.builtins, renamed="") for matcher in matchers]
    return not may_declare(whole, builtins, task.language, task.home)


def _has_a_fix_of_several_lines(matcher: Matcher) -> bool:
    """Such a fix takes its indentation from the whole file."""
    fix = matcher.rule.fix
    return fix is not None and "\n" in "".join(map(str, fix.template)).removesuffix("\n")


def _holds_for_the_whole(task: Task, attempt: Attempt, outcome: Outcome, result: Tree) -> bool:
    """Whether nothing outside of the excerpt has a say in its changes."""
    language, source = task.language, task.source
    if len(result.text) > growth_limit(len(source.text)) or len(source.encode(result.text)) > MAX_BYTES:
        return False
    if language.control and any(language.control.has_a_word(edit.text) for edit in outcome.edits):
        return False
    if may_declare(result.with_text(source.text), attempt.working.watched, language, task.home):
        return False
    judge = attempt.working.judge_of(language)
    return judge is not None and judge.leaves_it_to_its_program(result, is_routine=True)
