"""Gives the variables of a match their values, and makes a site of it.

The two belong together because a `rewrite` transform makes sites of its own, inside a capture.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from ..languages.names import Reference
from ..rules.model import Fix, Template, Transform, Variable, edited_template, parse_template
from ..rules.reasons import Reason
from ..syntax import engine, patterns
from ..syntax.depth import TooDeep
from ..syntax.engine import Json, SgNode
from ..syntax.node import Direction, Node, start_of
from ..text.edits import Edit, Span, splice
from .check import guards
from .check.growth import growth_limit
from .check.repair import Repaired, repair
from .holds import Hold
from .match.captures import EMPTY, Capture, Shape, capture_of, extent_of
from .match.coverage import Coverage, Occurrence, coverage_of
from .match.hits import Hit, find_hits
from .meaning import holds_for_rewriters
from .names.spelling import ImportUse, Speller
from .render.change import Change
from .render.drafts import drafts
from .render.site import Computed, Site, Value, source_of

_MAX_REWRITER_DEPTH = 60


class Values:
    """The values of one match's variables: its captures, and the results of its transforms.

    The match of a rewriter also sees the variables of the rule's own match, which is its `outer`.
    """

    def __init__(self, hit: Hit, outer: "Values | None" = None, depth: int = 0) -> None:
        if depth > _MAX_REWRITER_DEPTH:
            raise TooDeep
        self.hit = hit
        #: The spans that the transforms so far have dealt with, comments and all.
        self.transformed: list[Span] = []
        #: The holds that those transforms have called for.
        self.holds: list[Hold] = []
        #: What the matches of its rewriters have to do with the file's imports.
        self.inner_imports = ImportUse()
        self._tree = hit.tree
        self._rule = hit.rule
        self._outer = outer
        self._depth = depth
        self._captures: dict[str, Capture | None] = {}
        self._computed: dict[str, Computed | None] = {}

    def know(self, captures: Mapping[str, Capture]) -> None:
        """Takes note of a routine match's captures, so that no node has to be wrapped for them or for its span."""
        self._captures.update(captures)
        self.hit.span = self.hit.engine_span

    def capture(self, name: str) -> Capture | None:
        if name not in self._captures:
            self._captures[name] = capture_of(self.hit, name)
        own = self._captures[name]
        if own in (None, EMPTY) and self._outer and name in self._outer._rule.variables:
            return self._outer.capture(name)
        return own

    def value(self, name: str) -> Value | None:
        """A variable's value; None if it did not take part in the match."""
        if name not in self._rule.transforms:
            return self.capture(name)
        if name not in self._computed:
            self._computed[name] = self._within_limit(name, self._transform(self._rule.transforms[name]))
        return self._computed[name]

    def text(self, name: str) -> str | None:
        value = self.value(name)
        return None if value is None else self._text_of(value)

    @cached_property
    def references(self) -> list[Reference]:
        """The expressions that the terms of the rule's own pattern matched. Those in a capture are not among them."""
        fit = self.hit.matcher.fit
        if fit is None or not fit.references:
            return []
        span = self.hit.span
        first = bisect_left(fit.references, span.start, key=start_of)
        inside = fit.references[first : bisect_left(fit.references, span.end, key=start_of)]
        # A variable that a relation captures may be the very name that the pattern spells.
        extents = (extent_of(self.hit, name) for name in self.hit.matcher.own_variables)
        captures = [extent for extent in extents if not extent.covers(span)]
        return [one for one in inside if not any(start <= one.start < end for start, end in captures)]

    def expand(self, message: str) -> str:
        """A message with its variables filled in. What only looks like a variable of the rule stays as it is."""
        if "$" not in message:
            return message
        parts = []
        for part in parse_template(message):
            if isinstance(part, Variable) and (part.name in self._rule.variables or part.name in self._rule.transforms):
                parts.append(self.text(part.name) or "")
            else:
                parts.append(str(part))
        return "".join(parts)

    def _text_of(self, value: Value) -> str:
        return value.span.of(self._tree.text) if isinstance(value, Capture) else value.text

    def _within_limit(self, name: str, computed: Computed | None) -> Computed | None:
        if computed and len(computed.text) > growth_limit(len(self._tree.text)):
            self.holds.append(Hold(Reason.ENDLESS_GROWTH, f"${name}"))
            return Computed("")
        return computed

    def _transform(self, transform: Transform) -> Computed | None:
        source = self.value(transform.source.name)
        if source is None:
            return None
        if isinstance(source, Computed):
            indent = source.indent
        else:
            indent = self._tree.lines.indent(source.span.start)
            if transform.operation == "rewrite":
                is_list = transform.source.many or "joinBy" in transform.arguments
                return Computed(self._rewrite(transform, source), indent, is_list, source.span)
            self.transformed.append(source.span)
        text = engine.transform(self._text_of(source), transform.operation, transform.arguments)
        return Computed(text, indent, source=source_of(source))

    def _rewrite(self, transform: Transform, source: Capture) -> str:
        """A capture after a transform's rewriters, or only their results if the transform joins those."""
        tree = self._tree
        # A rewriter's text need not fit in place, since the fix may move it. Where it does, it is repaired as any fix.
        attempts = [
            Repaired(draft) if draft.site.is_deletion else repair(tree, draft)
            for draft in drafts(tree, self._rewriter_sites(transform))
        ]
        changes = [attempt.change for attempt in attempts]
        self.holds += holds_for_rewriters(tree, [attempt.change for attempt in attempts if not attempt.fault])
        joiner: str | None = transform.arguments.get("joinBy")
        if joiner is not None:
            return self._joined(changes, joiner, source)
        if any(attempt.fault and attempt.fault.reason is Reason.CODE_IN_COMMENT for attempt in attempts):
            self.holds.append(Hold(Reason.CODE_IN_COMMENT))
        rewritten = splice(source.span.of(tree.text), (_within(change, source.span) for change in changes))
        if changes and source.shape is not Shape.TEXT:
            return rewritten.strip()
        return rewritten

    def _joined(self, changes: Sequence[Change], joiner: str, source: Capture) -> str:
        tree = self._tree
        results = [text for change in changes if (text := change.bare.of(change.text))]
        joiner_on_same_line = (joiner + "next").partition("\n")[0]
        if joiner_on_same_line.strip() and any(map(self._ends_in_a_line_comment, results[:-1])):
            self.holds.append(Hold(Reason.CODE_IN_COMMENT))
        line_break = tree.lines.newline(source.span.start) + tree.lines.indent(source.span.start)
        return joiner.replace("\n", line_break).join(results)

    def _ends_in_a_line_comment(self, fragment: str) -> bool:
        if not self._tree.grammar.comment_mark.search(fragment):
            return False
        return self._tree.with_text(f"{fragment} x").at(len(fragment) + 1).is_a.comment

    def _rewriter_sites(self, transform: Transform) -> list[Site]:
        """The outermost matches of a transform's rewriters."""
        top = self._outer or self
        matchers = [top.hit.matcher.rewriters[name] for name in transform.arguments["rewriters"]]
        hits = (hit for node in self._nodes_of(transform.source) for hit in find_hits(self._tree, matchers, node))
        sites: list[Site] = []
        for hit in hits:
            if sites and hit.engine_span.start < sites[-1].reach.end:
                continue
            inner = Values(hit, top, self._depth + 1)
            if inner._agrees_with(top):
                prepared = prepare(inner)
                sites.append(prepared.site)
                self.holds += prepared.holds
                self.inner_imports.take_in(prepared.site.imports)
                self.transformed.append(prepared.site.reach)
        return sites

    def _nodes_of(self, variable: Variable) -> list[SgNode]:
        owner = self if variable.name in self._rule.variables else self._outer or self
        match = owner.hit.sg
        return engine.captured(match, variable.name, many=True) or engine.captured(match, variable.name, many=False)

    def _agrees_with(self, outer: "Values") -> bool:
        """Whether each variable that both matches have captured the same text in both."""
        shared = (name for name in self._rule.variables if name in outer._rule.variables)
        return all(outer.text(name) in (None, self.text(name)) for name in shared)


def _within(change: Change, capture: Span) -> Edit:
    """A change as an edit to the text of a capture. A `;` that it took in may lie outside."""
    text = change.text[: change.enclosed.end] if change.end > capture.end else change.text
    start = max(change.start, capture.start)
    end = min(change.end, capture.end)
    return Edit(start - capture.start, end - capture.start, text)


class Prepared(NamedTuple):
    """A site, with every reason to hold it that shows before its fix is filled in."""

    site: Site
    holds: list[Hold]
    has_loose_comments: bool


def prepare(values: Values) -> Prepared:
    """The site for a match of a rule that has a fix."""
    hit = values.hit
    node = hit.node
    fix = hit.rule.fix
    assert fix is not None
    captures = filter(None, map(values.capture, hit.rule.variables))
    coverages = coverage_of(hit, [capture.span for capture in captures])
    found = {variable: values.value(variable.name) for variable in fix.variables}
    first = _reached_sibling(hit, fix.expand_start, Direction.BACKWARD)
    last = _reached_sibling(hit, fix.expand_end, Direction.FORWARD)
    spelt = spelt_names(values, fix)
    site = Site(
        matcher=hit.matcher,
        template=_keeping_key(spelt.template, hit),
        values={variable.name: value or Computed("") for variable, value in found.items()},
        span=Span(node.start + hit.lead, node.end),
        reach=Span(first.start + hit.lead if first is node else first.start, last.end),
        tail="" if fix.expand_end else _unmentioned_tail(hit, coverages),
        is_expression=not (node.is_a.statement or node.is_a.declaration),
        is_token=not node.children,
        is_in_string=node.is_in_string,
        is_misread=hit.lead > 0,
        imports=spelt.imports,
        occurrences=_occurrences(hit, coverages),
        is_about_comments=guards.is_about_comments(hit, coverages),
    )
    at_risk = guards.comments_at_risk(hit, site, coverages, values.transformed)
    holds = [
        *guards.holds_for_misreading(hit),
        *spelt.holds,
        *_holds_for_missing_values(hit, found, coverages),
        *guards.holds_for_loss(hit, site, coverages, at_risk),
        *values.holds,
    ]
    return Prepared(site, holds, has_loose_comments=bool(at_risk))


class Spelt(NamedTuple):
    """A fix as one file spells its names."""

    template: Template
    imports: ImportUse
    holds: Sequence[Hold] = ()


def spelt_names(values: Values, fix: Fix) -> Spelt:
    hit = values.hit
    fit = hit.matcher.fit
    imports = fit.file.imports if fit and fit.vocabulary else None
    if fit is None or fit.vocabulary is None or imports is None:
        return Spelt(fix.template, ImportUse())
    speller = Speller(imports, fit.vocabulary, hit.node, values.references)
    template = speller.spell(fix.template)
    for name, transform in hit.rule.transforms.items():
        if transform.operation != "rewrite" and any(variable.name == name for variable in fix.variables):
            speller.provide_for(values.text(name) or "")
    speller.use.take_in(values.inner_imports)
    return Spelt(template, speller.use, speller.holds)


def _keeping_key(template: Template, hit: Hit) -> Template:
    """A template that keeps a name in its other part, as the key that `a` is in the object `{a}`."""
    key = hit.matcher.language.key_to_keep(hit.node)
    if (
        not key
        or not (hit.matcher.fit or hit.matcher.matches_anywhere)
        or "".join(map(str, template)).strip() in (hit.node.text, "")
    ):
        return template
    return edited_template(template, [Edit(0, 0, key)])


def _occurrences(hit: Hit, coverages: Sequence[Coverage]) -> list[Occurrence]:
    """Those of the first pattern that matches, without what a misreading has added in front of the match."""
    start = hit.span.start
    found = (one for coverage in coverages[:1] for one in coverage.occurrences if one.span.end > start)
    return [one._replace(span=Span(start, one.span.end)) if one.span.start < start else one for one in found]


def _holds_for_missing_values(
    hit: Hit, values: dict[Variable, Value | None], coverages: Sequence[Coverage]
) -> Iterator[Hold]:
    for variable, value in values.items():
        if value is None or (value == EMPTY and _is_from_another_branch(hit, variable.name, coverages)):
            yield Hold(Reason.UNBOUND_VARIABLE, str(variable))


def _is_from_another_branch(hit: Hit, name: str, coverages: Sequence[Coverage]) -> bool:
    """Whether an empty `$$$` variable belongs to an `any` branch that did not match, and so captured nothing at all."""
    if name not in hit.rule.variables or name in hit.matcher.captured_elsewhere:
        return False
    return not any(name in patterns.variables(coverage.pattern.source) for coverage in coverages)


def _unmentioned_tail(hit: Hit, coverages: Sequence[Coverage]) -> str:
    last = hit.tree.token_before(hit.node.end)
    if last is None or last.kind not in (";", ",") or not coverages:
        return ""
    return last.kind if all(last in coverage.unmentioned for coverage in coverages) else ""


def _reached_sibling(hit: Hit, expansion: Json | None, direction: Direction) -> Node:
    """The sibling that `expandStart` or `expandEnd` reaches, or else the matched node itself."""
    node = hit.node
    if expansion is None or node.parent is None:
        return node
    utils = hit.matcher.config.get("utils", {})

    def fits(sibling: Node, rule: Json) -> bool:
        return engine.match_here(sibling.sg, {"rule": rule, "utils": utils}) is not None

    wanted = {key: value for key, value in expansion.items() if key not in ("stopBy", "field")}
    stop = expansion.get("stopBy", "neighbor")
    siblings = node.parent.children
    index = node.index + direction
    while 0 <= index < len(siblings):
        if fits(siblings[index], wanted):
            return siblings[index]
        if stop == "neighbor" or (stop != "end" and fits(siblings[index], stop)):
            break
        index += direction
    return node
