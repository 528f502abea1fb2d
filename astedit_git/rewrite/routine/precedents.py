"""What one process has learnt about a rule set, and its use on one file after another."""

import re

from ...languages.base import Language, Routine
from ...languages.names import WORD
from ...rules.model import Rule, Template, Variable, own_rules
from ...syntax import patterns
from ...syntax.patterns import Pattern
from ...syntax.tree import Tree
from ..match.hits import Hit
from ..meaning.bindings import Watched
from ..names.file import File
from ..render.change import Change
from ..values import Values, spelt_names
from .alone import Checked, check_alone
from .outline import Key, Outline, Outliner
from .places import Place, Start, place_of
from .precedent import Precedent
from .watching import Watcher

#: No fix has more outlines learnt than this, which bounds the memory.
_MOST_OUTLINES = 20_000
#: With more matches than this in one file that can set no precedent, it is quicker to check them together.
_MOST_ALONE = 30
_OPENING_PARENTHESES = re.compile(r"[\s(\\]*")


#: An outline's key, with each argument's variable and kind.
_Case = tuple[Key, frozenset[tuple[str, str]]]


class Lessons:
    """What is known about one fix, as it is spelt, in one language."""

    def __init__(self, arguments: frozenset[str]) -> None:
        #: The variables that it uses only as arguments of calls.
        self.arguments = arguments
        self.precedents: dict[Key, Precedent] = {}
        #: Each such variable with each kind that has been found to need no repair in its place.
        self.sound_arguments: set[tuple[str, str]] = set()
        #: The cases whose change is routine but sets no precedent, and those whose change is not.
        self.one_by_one: set[_Case] = set()
        self.not_routine: set[_Case] = set()

    @property
    def is_full(self) -> bool:
        return len(self.precedents) + len(self.one_by_one) + len(self.not_routine) >= _MOST_OUTLINES


#: By a rule's folder, its id, a language and its fix as spelt, the lessons. None for a fix that is never routine.
Learnt = dict[tuple[str, str, str, Template], Lessons | None]


class RoutineChanges:
    """Finds the changes for the routine matches of one file. `known` is shared by all files, and grows."""

    def __init__(self, known: Learnt, file: File, routine: Routine) -> None:
        self._known = known
        self._file = file
        self._routine = routine
        self._outliner = Outliner(file.tree, file.language, routine)
        self._hazard = re.compile(routine.hazard)
        self._doubtful_start = re.compile(routine.doubtful_start)
        self._watcher = Watcher(file)
        self._checked_alone = 0
        #: The names that its changes count on.
        self.watched: set[Watched] = set()

    def change_for(self, values: Values) -> Change | None:
        """The finished change for a match; None if it has to be checked together with the others."""
        hit = values.hit
        place = place_of(hit.sg, hit.tree.grammar, self._routine)
        checked = place and self._checked(values, place)
        if not (place and checked) or self._watcher.has_doubts(checked, hit):
            return None
        # The fix and a capture may make a hazard that neither has alone.
        if self._hazard.search(checked.change.text) or not self._starts_plainly(checked.change, place):
            return None
        self.watched.add(checked.watched)
        return checked.change

    def _checked(self, values: Values, place: Place) -> Checked | None:
        hit = values.hit
        assert hit.rule.fix is not None
        spelt = spelt_names(values, hit.rule.fix)
        lessons = self._lessons_for(hit.rule, spelt.template)
        if spelt.holds or lessons is None:
            return None
        outline = self._outliner.outline(hit, place, lessons.arguments)
        if outline is None:
            return self._check_alone(values)
        precedent = lessons.precedents.get(outline.key)
        if precedent is None or not outline.arguments <= lessons.sound_arguments:
            return self._learn(values, outline, lessons)
        values.know(outline.captures)
        site = precedent.site_for(hit, outline.captures, spelt.imports)
        return Checked(precedent.change_for(hit.tree, site, outline.captures), precedent.watched)

    def _lessons_for(self, rule: Rule, template: Template) -> Lessons | None:
        language = self._file.language
        key = (rule.governs, rule.id, language.name, template)
        if key not in self._known:
            sketch = Tree("".join("x" if isinstance(part, Variable) else part for part in template), language.grammar)
            may_be_routine = _may_be_routine(rule) and not _needs_the_judge(sketch, language)
            self._known[key] = Lessons(_arguments_in(template, sketch)) if may_be_routine else None
        return self._known[key]

    def _check_alone(self, values: Values) -> Checked | None:
        self._checked_alone += 1
        return check_alone(values, self._routine, self._file.home) if self._checked_alone <= _MOST_ALONE else None

    def _learn(self, values: Values, outline: Outline, lessons: Lessons) -> Checked | None:
        """Checks the first match with an outline, and keeps its change as a precedent if that can be one."""
        attempt = (outline.key, outline.arguments)
        if attempt in lessons.not_routine:
            return None
        if attempt in lessons.one_by_one or lessons.is_full:
            return self._check_alone(values)
        checked = check_alone(values, self._routine, self._file.home)
        precedent = checked and _precedent_from(checked, values.hit, outline, lessons.arguments)
        if precedent:
            lessons.precedents[outline.key] = precedent
            lessons.sound_arguments |= outline.arguments
        elif checked:
            lessons.one_by_one.add(attempt)
        else:
            lessons.not_routine.add(attempt)
        return checked

    def _starts_plainly(self, change: Change, place: Place) -> bool:
        """Whether nothing further off can change how the start of its statement is read, before or after a change."""
        tree = self._file.tree
        opening = _OPENING_PARENTHESES.match(tree.text, place.statement.start)
        assert opening is not None
        if opening.end() < change.start:
            is_hidden_by_a_comment = tree.grammar.comment_mark.match(tree.text, opening.end())
            return not is_hidden_by_a_comment
        texts = (change.span.of(tree.text), change.text)
        may_continue_a_line = self._file.language.statement_guard and place.start is Start.AFTER_OPEN_CODE
        if may_continue_a_line and not all(map(WORD.match, texts)):
            return False
        return not any(map(self._doubtful_start.match, texts))


def _precedent_from(checked: Checked, hit: Hit, outline: Outline, arguments: frozenset[str]) -> Precedent | None:
    """None if the change is more than its captures with fixed texts between, or has repaired an argument."""
    change = checked.change
    wraps_an_argument = any(slot.piece in change.repairs.wrapped and slot.name in arguments for slot in change.slots)
    if wraps_an_argument or "\n" in change.text or hit.tree.grammar.comment_mark.search(change.text):
        return None
    precedent = Precedent.of(checked)
    return precedent if precedent.reproduces(change, hit.tree, hit, outline.captures) else None


def _may_be_routine(rule: Rule) -> bool:
    """Whether a match's outline tells how the rule matched, and what its fix comes to.

    That is so for one pattern, or an `any` of bare patterns. It is not for `$A == $A`, nor with a transform.
    """
    assert rule.fix is not None
    if rule.transforms or rule.fix.expand_start or rule.fix.expand_end:
        return False
    top, *others = own_rules(rule.config)
    sources = [Pattern.of(part["pattern"]).source for part in (top, *others) if "pattern" in part]
    are_plain_alternatives = top.keys().isdisjoint({"pattern", "all"}) and all(
        part.keys() == {"pattern"} for part in others
    )
    names_each_once = all(len(patterns.VARIABLE.findall(one)) == len(patterns.variables(one)) for one in sources)
    return names_each_once and (len(sources) <= 1 or are_plain_alternatives)


def _needs_the_judge(sketch: Tree, language: Language) -> bool:
    """Whether any release may refuse a fix's own code, for a reason that the judge's program does not know."""
    judge = language.judge(next(iter(language.versions), None))
    return judge is not None and not judge.leaves_it_to_its_program(sketch, is_routine=False)


def _arguments_in(template: Template, sketch: Tree) -> frozenset[str]:
    """The variables that are whole arguments of a call wherever a template has them. The sketch has `x` for each."""
    arguments, others = set(), set()
    offset = 0
    for part in template:
        if isinstance(part, str):
            offset += len(part)
            continue
        node = sketch.at(offset)
        is_argument = node.text == "x" and node.parent is not None and node.parent.is_a.arguments
        if is_argument:
            arguments.add(part.name)
        else:
            others.add(part.name)
        offset += 1
    return frozenset(arguments - others)
