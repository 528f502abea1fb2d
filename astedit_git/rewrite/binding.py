"""Reads a match into a site: its captures, its transforms, its range, and any reason to hold it."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from ast_grep_py import SgNode

from ..rules import patterns
from ..rules.model import Template, Variable, parse_template
from ..rules.reasons import Reason
from ..syntax import engine
from ..syntax.engine import Json
from ..text.edits import splice
from . import guards
from .growth import growth_limit
from .matching import Matcher, find_matches
from .render import is_deletion
from .repair import drafts, repair
from .site import Capture, Change, Computed, Site, Span
from .stops import Hold, TooDeep
from .syntax import classify
from .tree import Node, Tree

_MAX_REWRITER_DEPTH = 60


class Bound:
    """The variables of one match. A rewriter's match also sees those of the rule that called it."""

    def __init__(self, tree: Tree, matcher: Matcher, sg: SgNode, outer: "Bound | None" = None, depth: int = 0) -> None:
        if depth > _MAX_REWRITER_DEPTH:
            raise TooDeep
        self.tree = tree
        self.matcher = matcher
        self.sg = sg
        self.node = tree.node(sg)
        self.outer = outer
        #: Spans whose comments a transform has dealt with.
        self.transformed: list[Span] = []
        self.holds: list[Hold] = []
        self._depth = depth
        self._computed: dict[str, Computed | None] = {}

    def nodes(self, name: str) -> list[Node] | None:
        """None if the variable is unbound. An empty `$$$` capture and an unbound one look the same."""
        many = self.matcher.rule.variables.get(name, False)
        found = engine.captured(self.sg, name, many)
        if not found and self.outer and name in self.outer.matcher.rule.variables:
            return self.outer.nodes(name)
        if len(found) > 2:
            # The ends and the first two that are no comments tell all that is needed of a long list.
            code = islice((number for number, sg in enumerate(found) if not classify(sg.kind()).comment), 2)
            found = [found[number] for number in sorted({0, *code, len(found) - 1})]
        return [self.tree.node(sg) for sg in found if sg.text()] if found or many else None

    def capture(self, name: str) -> Capture | None:
        nodes = self.nodes(name)
        if not nodes:
            return None if nodes is None else Capture(0, 0, "nodes")
        # One value with a comment beside it is still one value.
        code = [node for node in nodes if not node.is_a.comment] or nodes
        first = code[0]
        shape = "text" if first.in_string or first.is_a.prose else "node"
        if len(code) > 1 or (first.is_a.sequence and not first.text.startswith("{")):
            shape = "nodes"
        return Capture(nodes[0].start, nodes[-1].end, shape, first.kind if shape == "node" else "")

    def value(self, name: str) -> Capture | Computed | None:
        if name not in self.matcher.rule.transforms:
            return self.capture(name)
        if name not in self._computed:
            computed = self._transform(name)
            if computed and len(computed.text) > growth_limit(len(self.tree.text)):
                self.holds.append(Hold(Reason.ENDLESS_GROWTH, f"${name}"))
                computed = Computed("")
            self._computed[name] = computed
        return self._computed[name]

    def text(self, name: str) -> str | None:
        value = self.value(name)
        return self.tree.text[value.start : value.end] if isinstance(value, Capture) else value and value.text

    def expand(self, message: str) -> str:
        """A message with its variables filled in; one that is no variable of the rule stays as it is."""
        known = {*self.matcher.rule.variables, *self.matcher.rule.transforms}
        parts = parse_template(message)
        return "".join(
            p if isinstance(p, str) else (self.text(p.name) or "") if p.name in known else str(p) for p in parts
        )

    def _transform(self, name: str) -> Computed | None:
        operation, variable, arguments = self.matcher.rule.transforms[name]
        source, text = self.value(variable.name), self.text(variable.name)
        if source is None or text is None:
            return None
        indent = self.tree.indent(source.start) if isinstance(source, Capture) else source.indent
        if operation == "rewrite":
            assert isinstance(source, Capture)
            return Computed(self._rewrite(variable, source, arguments), indent, variable.many or "joinBy" in arguments)
        if isinstance(source, Capture):
            self.transformed.append(source[:2])
        return Computed(engine.transform(text, operation, arguments), indent)

    def _rewrite(self, variable: Variable, source: Capture, arguments: Json) -> str:
        top = self.outer or self
        matchers = [top.matcher.rewriters[name] for name in arguments["rewriters"]]
        owner = self if variable.name in self.matcher.rule.variables else top
        roots = owner.sg.get_multiple_matches(variable.name) or filter(None, [owner.sg.get_match(variable.name)])
        sites: list[Site] = []
        for matcher, sg in (found for root in roots for found in find_matches(root, matchers)):
            if sites and engine.span(sg)[0] < sites[-1].range[1]:
                continue
            inner = Bound(self.tree, matcher, sg, top, self._depth + 1)
            shared = (name for name in matcher.rule.variables if name in top.matcher.rule.variables)
            if all(top.text(name) in (None, inner.text(name)) for name in shared):
                prepared = prepare(inner)
                sites.append(prepared.site)
                self.holds += prepared.holds
                self.transformed.append(prepared.site.range)
        # Where a rewriter's text fits in place, it gets the same repairs as any fix.
        changes = [c if is_deletion(c.sites[0]) else repair(self.tree, c)[0] for c in drafts(self.tree, sites)]
        if (joiner := arguments.get("joinBy")) is not None:
            indent = self.tree.indent(source.start)
            joiner = joiner.replace("\n", self.tree.newline(source.start) + indent)
            return str(joiner.join(filter(None, (change.text[slice(*change.bare)] for change in changes))))
        text = self.tree.text[source.start : source.end]
        rewritten = splice(text, (_within(change, source) for change in changes))
        return rewritten.strip() if changes and source.shape != "text" else rewritten


def _within(change: Change, source: Capture) -> Change:
    text = change.text[: change.wrapped[1]] if change.end > source.end else change.text
    return Change(max(change.start, source.start) - source.start, min(change.end, source.end) - source.start, text)


class Prepared(NamedTuple):
    site: Site
    holds: list[Hold]


def prepare(bound: Bound) -> Prepared:
    tree, matcher, node = bound.tree, bound.matcher, bound.node
    fix = matcher.rule.fix
    assert fix is not None
    site = Site(matcher, node, fix.template)
    site.range = (
        _reach(node, fix.expand_start, -1, matcher.config).start,
        _reach(node, fix.expand_end, 1, matcher.config).end,
    )
    captured = [capture[:2] for name in matcher.rule.variables if (capture := bound.capture(name))]
    inner = [(start, end) for start, end in captured if node.start <= start and end <= node.end]
    readings = [found for p in matcher.own_patterns if (found := guards.read(node, p, tree.language, inner))]

    holds = [Hold(Reason.UNPARSED_CODE)] if guards.in_unparsed_code(tree, node) else []
    holds += [Hold(Reason.UNCLEAR_PRECEDENCE)] if guards.is_misread(tree, node) else []
    for variable in fix.variables:
        value = bound.value(variable.name)
        if value is None or _in_no_matching_pattern(matcher, variable, value, readings):
            holds.append(Hold(Reason.UNBOUND_VARIABLE, str(variable)))
        site.values[variable.name] = value or Computed("")
    written = _written(fix.template, site.values)
    if code := guards.dropped_code(readings, written):
        holds.append(Hold(Reason.DROPS_CODE, code))
    carried = [value[:2] for value in site.values.values() if isinstance(value, Capture)] + bound.transformed
    if comment := guards.dropped_comment(tree, node, site.range, carried, readings, written):
        holds.append(Hold(Reason.DROPS_COMMENT, comment))
    last = tree.token_before(node.end)
    if (
        last
        and last.kind in (";", ",")
        and readings
        and all(last in r.unmentioned for r in readings)
        and not fix.expand_end
    ):
        site.tail = last.kind
    return Prepared(site, holds + bound.holds)


def _written(template: Template, values: Mapping[str, Capture | Computed]) -> str:
    computed = (value.text for value in values.values() if isinstance(value, Computed))
    return " ".join([*(part for part in template if isinstance(part, str)), *computed])


def _in_no_matching_pattern(
    matcher: Matcher, variable: Variable, value: Capture | Computed, readings: list[guards.Reading]
) -> bool:
    """Tells a `$$$` variable of another `any` branch from one that captured nothing."""
    name = variable.name
    if value != Capture(0, 0, "nodes") or name not in matcher.rule.variables or name in matcher.bound_elsewhere:
        return False
    return not any(name in patterns.variables(reading.pattern.source) for reading in readings)


def _reach(node: Node, relation: Json | None, step: int, config: Json) -> Node:
    """The sibling that `expandStart` or `expandEnd` reaches, or the node itself."""
    if relation is None or node.parent is None:
        return node

    def fits(sibling: Node, rule: Json) -> bool:
        return engine.match_here(sibling.sg, {"rule": rule, "utils": config.get("utils", {})}) is not None

    stop = relation.get("stopBy", "neighbor")
    wanted = {key: value for key, value in relation.items() if key not in ("stopBy", "field")}
    siblings = node.parent.children
    for index in range(node.index + step, len(siblings) if step > 0 else -1, step):
        if fits(siblings[index], wanted):
            return siblings[index]
        if stop == "neighbor" or (stop != "end" and fits(siblings[index], stop)):
            break
    return node
