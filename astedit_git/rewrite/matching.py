"""Finds the matches of rules in a tree."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from ast_grep_py import SgNode

from ..rules import patterns
from ..rules.model import RELATIONS, Rule, own_rules, walk
from ..rules.patterns import Pattern
from ..rules.prefilter import Haystack, Need, need_of
from ..syntax import engine
from ..syntax.engine import Json
from .stops import TooDeep

MAX_NESTED_MATCHES = 250


class Matcher:
    """A rule, made ready for one language."""

    def __init__(self, rule: Rule, language: str, config: Json) -> None:
        self.rule = rule
        self.language = language
        self.config = config
        self.rewriters = {name: Matcher(inner, language, inner.config) for name, inner in rule.rewriters.items()}

    @classmethod
    def of(cls, rule: Rule, language: str) -> "Matcher | None":
        """None if the rule is an op whose pattern does not parse in the language."""
        if not rule.is_op:
            return cls(rule, language, rule.config)
        pattern = patterns.fit(rule.config["rule"]["pattern"], language)
        return cls(rule, language, {"rule": pattern.rule()}) if pattern else None

    @cached_property
    def need(self) -> Need:
        return need_of(self.config, self.language)

    @cached_property
    def own_need(self) -> Need:
        """Without the constraints, whose relatives may lie outside the match."""
        return need_of({"rule": self.config["rule"]}, self.language)

    @cached_property
    def own_patterns(self) -> list[Pattern]:
        return [Pattern.of(part["pattern"]) for part in own_rules(self.config) if "pattern" in part]

    @cached_property
    def anywhere(self) -> bool:
        """The rule says nothing about the place of its match, so its fix has to suit every place."""
        placed = ("inside", "follows", "precedes", "nthChild", "kind")
        chosen = any(pattern.selector for pattern in self.own_patterns) and not self.rule.is_op
        return not chosen and not any(key in part for part in own_rules(self.config) for key in placed)

    @cached_property
    def searches_relatives(self) -> bool:
        """Whether the rule looks around its match. Each such step multiplies the time by the size of the tree."""
        if self.rewriters or self.rule.util_constraints:
            return True
        if self.rule.fix and (self.rule.fix.expand_start or self.rule.fix.expand_end):
            return True
        return any(key in part for part in self._parts for key in (*RELATIONS, "nthChild"))

    @cached_property
    def _parts(self) -> list[Json]:
        config = self.config
        tops = (config["rule"], *config.get("utils", {}).values(), *config.get("constraints", {}).values())
        return [part for top in tops for part in walk(top)]

    @cached_property
    def bound_elsewhere(self) -> set[str]:
        """Names that a relative's pattern or a constraint binds."""
        own = [id(part) for part in own_rules(self.config)]
        others = (part for part in self._parts if "pattern" in part and id(part) not in own)
        return {name for part in others for name in patterns.variables(Pattern.of(part["pattern"]).source)}

    def find(self, node: SgNode) -> list[SgNode]:
        config = self.config
        # ast-grep-py has no constraints on a util, so such a util is found first and pinned to its matches.
        for name, constraints in self.rule.util_constraints.items():
            inner = {"rule": {"matches": name}, "utils": config["utils"], "constraints": constraints}
            places = [_place(found) for found in engine.find_all(node.get_root().root(), inner)]
            config = {
                **config,
                "utils": {**config["utils"], name: {"all": [config["utils"][name], {"any": places}]}},
            }
        return engine.find_all(node, config)


#: Matchers that see the same text.
Stage = list[Matcher]


def _place(node: SgNode) -> Json:
    where = node.range()
    ends = {"start": where.start, "end": where.end}
    return {"range": {key: {"line": at.line, "column": at.column} for key, at in ends.items()}}


def find_matches(root: SgNode, matchers: Sequence[Matcher]) -> list[tuple[Matcher, SgNode]]:
    """Every match, outer before inner and then in the order of the rules."""
    found = [
        (*engine.span(sg), order, sg)
        for order, matcher, top in _search_areas(root, matchers)
        for sg in matcher.find(top)
    ]
    found.sort(key=lambda row: (row[0], -row[1], row[2]))
    open_ends: list[int] = []
    for start, end in dict.fromkeys(row[:2] for row in found):
        while open_ends and open_ends[-1] <= start:
            open_ends.pop()
        open_ends.append(end)
        if len(open_ends) > MAX_NESTED_MATCHES:
            raise TooDeep
    return [(matchers[order], sg) for _, _, order, sg in found]


def _search_areas(root: SgNode, matchers: Sequence[Matcher]) -> Iterator[tuple[int, Matcher, SgNode]]:
    """Each matcher with the subtrees that it has to search.

    Many plain patterns share one walk, which finds the few subtrees where any of them matches.
    """
    plain = {order: m for order, m in enumerate(matchers) if m.config["rule"].keys() == {"pattern"}}
    if len(plain) >= 3:
        tops: list[SgNode] = []
        covered = 0
        for sg in engine.find_all(root, {"rule": {"any": [m.config["rule"] for m in plain.values()]}}):
            if (span := engine.span(sg))[0] >= covered:
                tops.append(sg)
                covered = span[1]
        texts = [Haystack(sg.text().encode(), many_rules=False) for sg in tops]
        for order, matcher in plain.items():
            likely = [top for top, text in zip(tops, texts, strict=True) if text.meets(matcher.own_need)]
            yield from ((order, matcher, top) for top in (likely if len(likely) < 50 else [root]))
    for order, matcher in enumerate(matchers):
        if len(plain) < 3 or order not in plain:
            yield order, matcher, root
