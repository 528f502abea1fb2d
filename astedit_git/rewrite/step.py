"""Rewrites the hits of one step in one tree, and gives each its fate.

A hit drops out at the first of these that it fails:

1. It is not suppressed, and its rule has a fix.
2. The guards find no reason to hold it, and its imports can be added.
3. Its fix differs from its text, and no other rule wants another text there.
4. The fix of a match around it keeps it.
5. Its change keeps the invariants, perhaps with repairs.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..rules.reasons import Reason
from ..syntax.tree import Tree
from ..text.edits import Span, outer_first
from ..text.offsets import Layer, Replacement
from ..text.source import without_stand_ins
from .check.comparison import Comparison
from .check.repair import repair
from .fates import Fate
from .holds import Hold
from .imports import Importer
from .match.hits import Hit
from .match.suppression import Suppressions
from .nesting import Nested, rewrite_nested
from .policy import Policy
from .render.drafts import drafts
from .render.filling import render
from .render.site import Site
from .results import Status
from .values import Values, prepare

#: Gives the hold that an earlier attempt at the file has shown a hit to need, if any.
KnownHolds = Callable[[Hit], Hold | None]


@dataclass(frozen=True, slots=True)
class StepResult:
    """What one step did to one tree."""

    fates: list[Fate]
    #: The tree after the step, and the layers that lead there.
    tree: Tree
    layers: Sequence[Layer[Replacement]] = ()
    adds_imports: bool = False


def first_fates(tree: Tree, hits: Sequence[Hit]) -> list[Fate]:
    """Each hit as found or suppressed. That is all that a search needs."""
    suppressions = Suppressions(tree)
    fates = []
    for hit in hits:
        is_suppressed = suppressions.cover(hit.rule.id, hit.engine_span.start)
        fates.append(Fate(Values(hit), Status.SUPPRESSED if is_suppressed else Status.FOUND))
    return fates


class StepRunner:
    """Runs one step, once."""

    def __init__(self, tree: Tree, policy: Policy, known_holds: KnownHolds) -> None:
        self._tree = tree
        self._policy = policy
        self._known_holds = known_holds
        self._holds: dict[Site, Hold] = {}
        #: Sites that are neither held nor rewritten.
        self._set_aside: dict[Site, Status] = {}

    def would_change_anything(self, hits: Sequence[Hit]) -> bool:
        """Whether any of the hits, all of rules with a fix, can be rewritten. It stops at the first that can."""
        for fate in first_fates(self._tree, hits):
            if fate.status is Status.SUPPRESSED or fate.hit.span.is_empty:
                continue
            site = self._guarded_site(fate)
            if site in self._holds:
                continue
            repaired = repair(self._tree, drafts(self._tree, [site])[0], self._policy.judge)
            if not repaired.fault and not repaired.change.is_no_change_to(self._tree.text):
                return True
        return False

    def run(self, hits: Sequence[Hit]) -> StepResult:
        fates = []
        sites: dict[Site, Fate] = {}
        for fate in first_fates(self._tree, hits):
            if final_fate := _fate_without_a_site(fate):
                fates.append(final_fate)
            else:
                sites[self._guarded_site(fate)] = fate
        if not sites:
            return StepResult(fates, self._tree)

        importer = Importer(self._tree, list(sites), self._policy.is_embedded)
        self._hold_import_clashes(self._in_play(list(sites)), importer)
        self._weed_out_rivals(self._in_play(list(sites)))
        nested, imports = self._rewrite(list(sites), importer)

        fates += [self._final_fate(site, fate) for site, fate in sites.items()]
        fates.sort(key=lambda fate: outer_first(fate.hit.span))
        fates = _with_findings_superseded(fates, nested.rewritten)
        if imports is None:
            return StepResult(fates, nested.tree, nested.layers)
        return StepResult(fates, imports.new, [*nested.layers, imports.layer], adds_imports=True)

    def _in_play(self, sites: list[Site]) -> list[Site]:
        return [site for site in sites if site not in self._holds and site not in self._set_aside]

    def _guarded_site(self, fate: Fate) -> Site:
        """The site for a hit, which is held if a guard finds a reason that is not allowed."""
        prepared = prepare(fate.values)
        site = prepared.site
        holds = list(prepared.holds)
        if self._policy.is_ascii_only and not _writes_only_ascii(site):
            holds.append(Hold(Reason.ENCODING))
        if known := self._known_holds(fate.hit):
            holds.append(known)
        for hold in holds:
            if not self._policy.allows(site.rule, hold.reason):
                self._holds[site] = hold
                break
        return site

    def _hold_import_clashes(self, sites: list[Site], importer: Importer) -> None:
        for site in sites:
            clash = importer.clash(site)
            if clash and not self._policy.allows(site.rule, Reason.IMPORT_CLASH):
                self._holds[site] = Hold(Reason.IMPORT_CLASH, clash)

    def _weed_out_rivals(self, sites: list[Site]) -> None:
        """Sets aside the sites that change nothing or repeat another, and holds those that disagree."""
        rivals: dict[Span, dict[str, Site]] = {}
        for site in sites:
            text = ""
            if not site.is_deletion:
                draft = render(self._tree, site)
                if draft.is_no_change_to(self._tree.text):
                    self._set_aside[site] = Status.UNCHANGED
                    continue
                text = draft.text
            by_text = rivals.setdefault(site.span, {})
            if text in by_text:
                self._set_aside[site] = Status.SUPERSEDED
            else:
                by_text[text] = site
        for by_text in rivals.values():
            if len(by_text) > 1:
                rules = dict.fromkeys(site.rule.id for site in by_text.values())
                self._holds |= dict.fromkeys(by_text.values(), Hold(Reason.CONFLICT, ", ".join(rules)))

    def _rewrite(self, sites: list[Site], importer: Importer) -> tuple[Nested, Comparison | None]:
        """Rewrites the sites that are in play, and adds their imports. Each retry has fewer sites, so this ends."""
        while True:
            nested = rewrite_nested(self._tree, self._in_play(sites), self._policy)
            self._holds |= nested.holds
            unchanged = dict.fromkeys(nested.unchanged, Status.UNCHANGED)
            if nested.has_superseded_in_vain:
                # A site that was passed over gets its turn after all.
                self._set_aside |= unchanged
                continue
            additions = importer.additions(nested.tree, nested.rewritten)
            imports = Comparison(nested.tree, additions) if additions else None
            if imports and (hold := self._hold_for_broken_imports(imports)):
                self._holds |= {site: hold for site in nested.rewritten if site.rule.imports}
                continue
            self._set_aside |= dict.fromkeys(nested.superseded, Status.SUPERSEDED) | unchanged
            return nested, imports

    def _hold_for_broken_imports(self, imports: Comparison) -> Hold | None:
        if imports.has_new_error():
            return Hold(Reason.SYNTAX_ERROR, "with its import")
        judge = self._policy.judge
        if judge and (objections := judge.new_objections(imports.old, imports.new)):
            return Hold(Reason.SYNTAX_ERROR, f"with its import: {objections[0].message}")
        return None

    def _final_fate(self, site: Site, fate: Fate) -> Fate:
        if site in self._holds:
            return fate.held(self._holds[site])
        return fate.becoming(self._set_aside.get(site, Status.REWRITTEN))


def _fate_without_a_site(fate: Fate) -> Fate | None:
    """The final fate of a hit that leaves nothing to rewrite; None for any other."""
    if fate.status is Status.SUPPRESSED:
        return fate
    if fate.hit.rule.fix is None:
        return fate.becoming(Status.FINDING)
    is_a_token_that_the_parser_made_up = fate.hit.span.is_empty
    if is_a_token_that_the_parser_made_up:
        return fate.held(Hold(Reason.UNPARSED_CODE))
    return None


def _writes_only_ascii(site: Site) -> bool:
    """Whether all that the rule itself adds is ASCII. What a transform only copies from the file does not count."""
    in_the_rule = [*site.rule.imports, *(part for part in site.template if isinstance(part, str))]
    added = [*in_the_rule, *map(without_stand_ins, site.own_texts())]
    return all(text.isascii() for text in added)


def _with_findings_superseded(fates: list[Fate], rewritten: list[Site]) -> list[Fate]:
    """A finding strictly inside text that was replaced is gone with it. The fates come in order."""
    upcoming = sorted(rewritten, key=lambda site: outer_first(site.reach), reverse=True)
    around: list[Site] = []
    result = []
    for fate in fates:
        span = fate.hit.span
        if fate.status is Status.FINDING:
            while upcoming and upcoming[-1].reach.start <= span.start:
                around.append(upcoming.pop())
            around = [site for site in around if site.reach.end > span.start]
            if any(site.reach.covers(span) and site.span != span and not site.carries(span) for site in around):
                fate = fate.becoming(Status.SUPERSEDED)
        result.append(fate)
    return result
