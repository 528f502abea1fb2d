"""Fits a rule's patterns to one file, so that the engine finds what they mean.

With `given: [import os]`, in a file that has `import os.path as osp` and `from os.path import exists`, the pattern
`os.path.exists($P)` is fitted as `any: [osp.exists($P), exists($P)]`. Where such a spelling means something else, as
under a parameter named `exists`, those places are ruled out one by one.

An op, or a rule with `given`, also gets the other shapes that the grammar gives its code.
"""

from collections.abc import Sequence
from itertools import islice, product

from ...languages.names import Names, Reference
from ...rules.model import with_patterns_replaced
from ...syntax import engine, fragments
from ...syntax.engine import Json, SgNode
from ...syntax.patterns import Pattern
from ...text.edits import Edit, splice
from ..match.coverage import occurrences_in
from ..match.matcher import Fit, Matcher
from .file import File
from .vocabulary import Term

#: A pattern with several terms is tried in this many combinations of their spellings. Any others are leftovers.
_MOST_SPELLINGS = 256
_NOTHING = {"not": {"regex": ""}}


def fitted(matcher: Matcher, file: File, takes_shortcuts: bool = False) -> Matcher:
    """The matcher for one file. It is the same one for a rule that says nothing of names and is no op."""
    rule = matcher.rule
    if not (rule.is_op or rule.speaks_of_names):
        return matcher
    reads_names = rule.speaks_of_names and not (takes_shortcuts and _means_what_it_spells(matcher, file))
    return _Fitter(matcher, file, reads_names).fit(matcher)


def _means_what_it_spells(matcher: Matcher, file: File) -> bool:
    """Whether a rule has no names but builtins, and the file leaves those alone. No use then has to be looked up."""
    if not matcher.goes_by_spelling_in(file.tree.text) or matcher.rule.transforms:
        return False
    is_only_a_name = matcher.own_patterns[0].source.strip() in matcher.builtins
    return not is_only_a_name and not any(map(_names_of(file).bindings, matcher.builtins))


def _names_of(file: File) -> Names:
    assert file.imports is not None
    return file.imports.names


class _Fitter:
    def __init__(self, matcher: Matcher, file: File, reads_names: bool) -> None:
        self._file = file
        self._tree = file.tree
        self._language = matcher.language
        self._vocabulary = matcher.vocabulary if reads_names else None
        self._fits_patterns = matcher.rule.is_op or matcher.rule.given is not None

    @property
    def _names(self) -> Names:
        return _names_of(self._file)

    def fit(self, matcher: Matcher) -> Matcher:
        references: dict[int, Reference] = {}
        config = matcher.rule.config
        constraints = {
            name: {"rule": constraint, "utils": config.get("utils", {})}
            for name, constraint in config.get("constraints", {}).items()
        }

        def fit_pattern(value: str | Json) -> Json:
            return self._rule_for(Pattern.of(value), constraints, references)

        fitted_config = with_patterns_replaced(config, fit_pattern) if self._fits_patterns else matcher.config
        rewriters = {name: self.fit(inner) for name, inner in matcher.rewriters.items()}
        in_order = [references[start] for start in sorted(references)]
        fit = Fit(self._file, self._vocabulary, in_order, corrects_misreadings=self._fits_patterns)
        return matcher.fitted(fitted_config, rewriters, fit)

    def _rule_for(self, pattern: Pattern, constraints: Json, all_references: dict[int, Reference]) -> Json:
        """The rule that stands for one pattern. It adds the references that it can match, by their offsets."""
        terms = self._vocabulary.terms_in_pattern(pattern.source) if self._vocabulary else []
        references = [self._names.references(term.meaning, term.name) for term in terms]
        if not all(references):
            return {"all": [self._shapes(pattern, constraints)[0], _NOTHING]}
        by_start = {reference.start: reference for some in references for reference in some}
        all_references |= by_start
        if len(terms) == 1 and terms[0].span.of(pattern.source) == pattern.source.strip():
            return self._rule_for_references(references[0])

        alternatives = []
        spellings = [sorted({reference.spelling for reference in some}) for some in references]
        for chosen in islice(product(*spellings), _MOST_SPELLINGS):
            edits = (Edit(*term.span, spelling) for term, spelling in zip(terms, chosen, strict=True))
            shapes = self._shapes(pattern._replace(source=splice(pattern.source, edits)), constraints)
            if any(self._names.is_ambiguous(spelling, by_start.keys()) for spelling in chosen):
                shapes = [self._without_lookalikes(shape, terms, by_start) for shape in shapes]
            alternatives += shapes
        return alternatives[0] if len(alternatives) == 1 else {"any": alternatives}

    def _shapes(self, pattern: Pattern, constraints: Json) -> list[Json]:
        """The rules for each tree that the grammar may make of a pattern's code, the usual one first."""
        if pattern.selector or pattern.strictness != "smart":
            return [pattern.rule()]
        usual = fragments.as_pattern(pattern.source, self._tree.grammar) or pattern
        return [usual.rule(), *self._language.other_shapes(pattern.source.strip(), self._tree, constraints)]

    def _rule_for_references(self, references: Sequence[Reference]) -> Json:
        """The rule for a pattern that is only a term. Its nodes are of any kind, so it has no pattern."""
        matchable = [reference.node for reference in references if reference.can_be_replaced]
        if not matchable:
            return {"all": [{"kind": self._names.variable_kinds[0]}, _NOTHING]}
        looks = sorted({(node.kind, node.text) for node in matchable})
        rule = {"any": [{"kind": kind, "regex": engine.exactly(text)} for kind, text in looks]}
        wanted = {node.span for node in matchable}
        return _except_at(rule, [sg for sg in self._tree.find_all(rule) if engine.span(sg) not in wanted])

    def _without_lookalikes(self, shape: Json, terms: Sequence[Term], references: dict[int, Reference]) -> Json:
        """A shape that matches only where the code in each term's place is a reference."""
        pattern = Pattern.of(shape["pattern"])

        def is_lookalike(sg: SgNode) -> bool:
            node = self._tree.node_for(sg)
            spelt_by_pattern = node.leaves(skip=[one.span for one in occurrences_in(node, pattern) or ()])
            return sum(leaf.start in references for leaf in spelt_by_pattern) < len(terms)

        return _except_at(shape, list(filter(is_lookalike, self._tree.find_all(shape))))


def _except_at(rule: Json, nodes: Sequence[SgNode]) -> Json:
    if not nodes:
        return rule
    return {"all": [rule, {"not": {"any": [engine.rule_for_place(node) for node in nodes]}}]}
