"""Rewrites a long file by parsing only an excerpt of it, if every match turns out to be routine.

The judge's program still parses the whole result. So a file with a syntax error elsewhere, where the grammar might read
the same lines in another way, is rewritten again as a whole.
"""

from ..syntax.tree import Tree
from ..text.edits import splice
from ..text.source import MAX_BYTES
from .attempt import Attempt
from .check.growth import growth_limit
from .check.triage import NotRoutine
from .match.matcher import Matcher
from .match.suppression import IGNORE_WORD
from .presumption import Presumption, Tentative
from .results import NOTHING, Outcome, Status
from .routine.excerpt import Excerpt, excerpt_for, may_declare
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
    if not excerpt.tree.text:
        return Tentative(NOTHING)
    attempt = Attempt(task, Care(), excerpt)
    try:
        outcome = attempt.rewrite()
    except NotRoutine:
        return None
    if excerpt.tree.errors or any(match.status not in _ROUTINE_STATUSES for match in outcome.matches):
        return None
    if not outcome.matches:
        return Tentative(NOTHING)
    result = excerpt.tree.with_text(splice(task.source.text, outcome.edits))
    if not _holds_for_the_whole(task, attempt, outcome, result):
        return None
    more = bool(outcome.edits) and attempt.would_change_again()
    return Tentative(outcome._replace(more=more), Presumption(task.language.name, task.version, result.text))


def _excerpt(task: Task) -> Excerpt | None:
    text = task.source.text
    if not (task.may_presume and task.language.has_parts) or len(text) <= SHORT_FILE or IGNORE_WORD in text:
        return None
    matchers = all_matchers(task.likely_steps)
    if task.repeat or Tree(text, task.language.grammar).is_huge or not all(_suits(one, task) for one in matchers):
        return None
    excerpt = excerpt_for(text, matchers, task.language)
    return excerpt if excerpt and 2 * len(excerpt.tree.text) < len(text) else None


def _suits(matcher: Matcher, task: Task) -> bool:
    """A fix of several lines takes its indentation from the whole file."""
    fix = matcher.rule.fix
    is_one_line = fix is None or "\n" not in "".join(map(str, fix.template)).removesuffix("\n")
    return matcher.language is task.language and matcher.is_for_an_expression and is_one_line


def _holds_for_the_whole(task: Task, attempt: Attempt, outcome: Outcome, result: Tree) -> bool:
    """Whether nothing outside of the excerpt has a say in its changes, or in what would follow them."""
    language, source = task.language, task.source
    if len(result.text) > growth_limit(len(source.text)) or len(source.encode(result.text)) > MAX_BYTES:
        return False
    if language.control and any(language.control.has_a_word(edit.text) for edit in outcome.edits):
        return False
    # A rule that the source ruled out may have had its words written since.
    later = task.steps if len(task.steps) > 1 else task.likely_steps_for(result.text.encode())
    if not all(_suits(matcher, task) for matcher in all_matchers(later)):
        return False
    if may_declare(result.with_text(source.text), attempt.working.watched, language, task.home):
        return False
    judge = attempt.working.judge_of(language)
    return judge is not None and judge.leaves_it_to_its_program(result, is_routine=True)
