"""A rule made ready for one language."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ...languages.base import Language
from ...rules.model import RELATIONS, Rule, own_rules, walk
from ...syntax import engine, fragments, patterns
from ...syntax.engine import Json, SgNode
from ...syntax.patterns import Pattern
from ...syntax.tree import Tree
from .prefilter import Need, need_of, need_with_names

if TYPE_CHECKING:
    from ...languages.names import Reference
    from ..names.file import File
    from ..names.vocabulary import Vocabulary

#: The keys with which a rule says where its match stands.
_PLACING_KEYS = ("inside", "follows", "precedes", "nthChild", "kind")


class Fit(NamedTuple):
    """What a matcher that was fitted to one file knows about it."""

    file: "File"
    vocabulary: "Vocabulary | None"
    #: The expressions that the terms of its patterns can match, in order.
    references: "Sequence[Reference]"
    #: It matches the code that its patterns spell, also where the grammar misreads that.
    corrects_misreadings: bool


class Matcher:
    """A rule as the engine runs it on one language, with what is known about it beforehand."""

    def __init__(self, rule: Rule, language: Language, config: Json) -> None:
        self.rule = rule
        self.language = language
        #: What the engine is given.
        self.config = config
        self.rewriters = {name: Matcher(inner, language, inner.config) for name, inner in rule.rewriters.items()}
        #: Set in a copy that is for one file alone.
        self.fit: Fit | None = None

    @classmethod
    def of(cls, rule: Rule, language: Language) -> "Matcher | None":
        """The matcher for a rule, or None if it is an op whose pattern does not parse in the language."""
        if not rule.is_op:
            return cls(rule, language, rule.config)
        pattern = fragments.as_pattern(rule.config["rule"]["pattern"], language.grammar)
        if pattern is None:
            return None
        return cls(rule, language, {"rule": pattern.rule()})

    def fitted(self, config: Json, rewriters: dict[str, "Matcher"], fit: Fit) -> "Matcher":
        """A copy for one file, with the config that finds the rule's matches there."""
        copy = Matcher(self.rule, self.language, config)
        copy.rewriters = rewriters
        copy.fit = fit
        copy.matches_anywhere = self.matches_anywhere
        copy.builtins_in_fix = self.builtins_in_fix
        return copy

    @cached_property
    def vocabulary(self) -> "Vocabulary":
        """What the rule's names mean. Only a rule that speaks of names has one."""
        from ..names.vocabulary import Vocabulary

        return Vocabulary(self.rule, self.language)

    @cached_property
    def need(self) -> Need:
        """What a file has to contain for the rule to match in it, or to have leftovers."""
        if self.rule.given is not None:
            return need_with_names(self.rule.config, self.language, self.vocabulary)
        return need_of(self.config, self.language)

    @cached_property
    def own_need(self) -> Need:
        """The need without the constraints, whose relatives may lie outside the match."""
        return need_of({"rule": self.config["rule"]}, self.language)

    @cached_property
    def own_patterns(self) -> list[Pattern]:
        """The patterns that describe the matched node itself."""
        return [Pattern.of(part["pattern"]) for part in own_rules(self.config) if "pattern" in part]

    @cached_property
    def own_variables(self) -> set[str]:
        """The variables of those patterns."""
        return {name for pattern in self.own_patterns for name in patterns.variables(pattern.source)}

    @cached_property
    def spells_misread_code(self) -> bool:
        """Whether the grammar misreads a pattern as it was written, so that the pattern takes in the lead too."""
        grammar = self.language.grammar
        for part in own_rules(self.rule.config):
            if "pattern" in part:
                pattern = Pattern.of(part["pattern"])
                tree = Tree(patterns.respelt(pattern.source, grammar), grammar)
                node = tree.locate(*engine.span(patterns.top_node(pattern, grammar)))
                if self.language.misread_lead(node) or self.language.is_spread(node):
                    return True
        return False

    @cached_property
    def words(self) -> frozenset[str]:
        """The words that the rule spells in order to find its matches, which are the names that it knows of."""
        texts = [str(part[key]) for part in _parts_of(self.rule.config) for key in ("pattern", "regex") if key in part]
        without_escapes = re.sub(r"\\\w", " ", " ".join(texts))
        # A `$` may be a part of the name, or of a regular expression.
        return frozenset(re.findall(r"\w+", without_escapes) + re.findall(r"\$\w+", without_escapes))

    @cached_property
    def is_for_an_expression(self) -> bool:
        """Whether it is one pattern for a routine kind, without imports. Only its `builtins` then look further."""
        routine = self.language.routine
        if routine is None or not self.is_one_pattern or self.rule.given or self.rule.imports:
            return False
        pattern = self.own_patterns[0]
        may_lack_a_builtin = self.builtins and (pattern.selector or pattern.strictness == "signature")
        if self.rewriters or may_lack_a_builtin:
            return False
        return patterns.top_node(pattern, self.language.grammar).kind() in routine.kinds

    @cached_property
    def builtins(self) -> frozenset[str]:
        """The names in its patterns and its fix that have to mean the builtins."""
        if self.rule.given is None:
            return frozenset()
        terms = (term for pattern in self.own_patterns for term in self.vocabulary.terms_in_pattern(pattern.source))
        return self.builtins_in_fix.union(term.name for term in terms if term.imported is None)

    @cached_property
    def builtins_in_fix(self) -> frozenset[str]:
        if self.rule.given is None or self.rule.fix is None:
            return frozenset()
        terms = self.vocabulary.terms_in_fix(self.rule.fix.template)
        return frozenset(term.name for term in terms if term.imported is None)

    def goes_by_spelling_in(self, text: str) -> bool:
        """Whether in a file it matches only expressions that are spelt like its pattern, whatever is around them."""
        return self.is_for_an_expression and (not self.builtins or self.language.has_plain_builtins(text))

    @cached_property
    def telling_word(self) -> str:
        """The longest text that every match has; empty if there is none."""
        return max((clause[0].text for clause in self.own_need if len(clause) == 1), key=len, default=b"").decode()

    @property
    def is_one_pattern(self) -> bool:
        """Whether nothing but the text of a node decides if it matches."""
        has_constraints = self.config.get("constraints") or self.rule.util_constraints
        return self.config["rule"].keys() == {"pattern"} and not has_constraints

    @cached_property
    def matches_anywhere(self) -> bool:
        """Whether the rule says nothing about the place of its match, so that its fix has to suit every place."""
        if not self.rule.is_op and any(pattern.selector for pattern in self.own_patterns):
            return False
        return not any(key in part for part in own_rules(self.config) for key in _PLACING_KEYS)

    @cached_property
    def searches_relatives(self) -> bool:
        """Whether the rule looks around its match. Each such step multiplies the time by the size of the tree."""
        if self.rewriters or self.rule.util_constraints:
            return True
        if self.rule.fix and (self.rule.fix.expand_start or self.rule.fix.expand_end):
            return True
        return any(key in part for part in self._parts for key in (*RELATIONS, "nthChild"))

    @cached_property
    def captured_elsewhere(self) -> set[str]:
        """The variables that a relative's pattern or a constraint captures."""
        own = {id(part) for part in own_rules(self.config)}
        others = (Pattern.of(part["pattern"]) for part in self._parts if "pattern" in part and id(part) not in own)
        return {name for pattern in others for name in patterns.variables(pattern.source)}

    @cached_property
    def _parts(self) -> list[Json]:
        return _parts_of(self.config)

    def find(self, node: SgNode) -> list[SgNode]:
        """The matches in a subtree."""
        config = self.config
        for name, constraints in self.rule.util_constraints.items():
            config = _with_util_pinned(config, name, constraints, node.get_root().root())
        return engine.find_all(node, config)


#: Matchers that all see the same text. A pass runs one step for the ast-grep rules, then one for each op.
Step = list[Matcher]


def _parts_of(config: Json) -> list[Json]:
    tops = (config["rule"], *config.get("utils", {}).values(), *config.get("constraints", {}).values())
    return [part for top in tops for part in walk(top)]


def _with_util_pinned(config: Json, name: str, constraints: Json, root: SgNode) -> Json:
    """The engine has no constraints on a util, so such a util is found first, and then tied to those places."""
    utils = config["utils"]
    matches = engine.find_all(root, {"rule": {"matches": name}, "utils": utils, "constraints": constraints})
    pinned = {"all": [utils[name], {"any": [engine.rule_for_place(match) for match in matches]}]}
    return config | {"utils": utils | {name: pinned}}


def folder_for_names(matcher: Matcher) -> str | None:
    """The folder from which a file's names have to be read for a rule: empty for an outer rule, None if any will do."""
    if matcher.rule.speaks_of_names and matcher.language.has_names_by_folder:
        return matcher.rule.governs
    return None


def by_folder(matchers: Step) -> list[Step]:
    """The matchers in groups that can share one reading of a file's names, the nearest folder's first."""
    folders = sorted({folder for folder in map(folder_for_names, matchers) if folder is not None}, reverse=True)
    if len(folders) < 2:
        return [matchers] if matchers else []
    groups: dict[str | None, list[Matcher]] = {folder: [] for folder in folders}
    for matcher in matchers:
        groups.get(folder_for_names(matcher), groups[folders[0]]).append(matcher)
    return list(groups.values())
