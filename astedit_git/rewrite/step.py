"""Rewrites the hits of one step in one tree, and gives each its fate.

A hit drops out at the first of these that it fails:

1. It is neither suppressed nor overridden, and its rule has a fix.
2. The guards find no reason to hold it.
3. Its fix differs from its text, and no other rule wants another text there.
4. The fix of a match around it keeps it.
5. Its change keeps the invariants, perhaps with repairs.
6. Its imports can be added.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..rules.reasons import Reason
from ..syntax.tree import Tree
from ..text.edits import Span, outer_first
from ..text.offsets import Layer, Replacement
from ..text.source import without_stand_ins
from .check.repair import repair
from .fates import Fate
from .holds import Hold
from .match.hits import Hit
from .match.suppression import Suppressions
from .names.file import File
from .names.importer import Imported, Importer, ImportKey, key_of
from .nesting import Nested, rewrite_nested
from .policy import Policy
from .render.change import Change
from .render.drafts import drafts
from .render.filling import render
from .render.site import Site
from .results import Status
from .routine.precedents import RoutineChanges
from .values import Values, prepare

#: Gives the hold that an earlier attempt at the file has shown a hit to need, if any.
KnownHolds = Callable[[Hit], Hold | None]


class StepResult(NamedTuple):
    """What one step did to one tree."""

    fates: list[Fate]
    #: The tree after the step, and the layers that lead there.
    tree: Tree
    layers: Sequence[Layer[Replacement]] = ()
    #: The rules whose changes work only together with those that were made to the imports.
    tied_to_imports: frozenset[str] = frozenset()
    #: It made only routine changes, and at most removed imports besides.
    is_routine: bool = False


def first_fates(tree: Tree, hits: Sequence[Hit]) -> list[Fate]:
    """Each hit as found, suppressed or overridden. That is all that a search needs."""
    suppressions = Suppressions(tree)
    fates = []
    for hit in hits:
        status = Status.FOUND
        if hit.is_overridden:
            status = Status.SUPERSEDED
        elif suppressions.cover(hit.rule.id, hit.engine_span.start):
            status = Status.SUPPRESSED
        fates.append(Fate(Values(hit), status))
    return fates


class StepRunner:
    """Runs one step, once."""

    def __init__(self, file: File, policy: Policy, known_holds: KnownHolds, suspects: set[ImportKey]) -> None:
        """`suspects` are the imports that go once they are unused. The step adds those that it matches through."""
        self._file = file
        self._tree = file.tree
        self._suspects = suspects
        self._policy = policy
        self._known_holds = known_holds
        self._holds: dict[Site, Hold] = {}
        #: Sites that are neither held nor rewritten.
        self._set_aside: dict[Site, Status] = {}
        self._with_loose_comments: set[Site] = set()
        #: The finished changes of the sites that are routine.
        self._routine: dict[Site, Change] = {}

    def would_change_anything(self, hits: Sequence[Hit]) -> bool:
        """Whether any of the hits, all of rules with a fix, can be rewritten. It stops at the first that can."""
        for fate in first_fates(self._tree, hits):
            if fate.status is not Status.FOUND or fate.hit.span.is_empty:
                continue
            site = self._guarded_site(fate)
            if site in self._holds:
                continue
            repaired = repair(self._tree, drafts(self._tree, [site])[0], self._policy.judge)
            if not repaired.fault and not repaired.change.does_nothing_to(self._tree.text):
                return True
        return False

    def run(self, hits: Sequence[Hit], routine: RoutineChanges | None) -> StepResult:
        fates = []
        sites: dict[Site, Fate] = {}
        for fate in first_fates(self._tree, hits):
            is_to_be_fixed = fate.status is Status.FOUND and fate.hit.rule.fix is not None
            if routine and is_to_be_fixed and (change := routine.change_for(fate.values)):
                self._routine[change.site] = change
                self._hold_if_needed(change.site, fate.hit, [])
                sites[change.site] = fate
            elif final_fate := _fate_without_a_site(fate):
                fates.append(final_fate)
            else:
                sites[self._guarded_site(fate)] = fate
        if not sites:
            return StepResult(fates, self._tree)

        self._weed_out_rivals(self._in_play(list(sites)))
        nested, imported = self._rewrite(list(sites))

        fates += [self._final_fate(site, fate) for site, fate in sites.items()]
        fates.sort(key=lambda fate: outer_first(fate.hit.span))
        fates = _with_findings_superseded(fates, nested.rewritten)
        is_routine = _is_routine(nested, imported)
        if not imported.layers:
            return StepResult(fates, nested.tree, nested.layers, is_routine=is_routine)
        rules = frozenset(site.rule.id for site in nested.rewritten if self._may_change_imports(site))
        return StepResult(fates, imported.file.tree, [*nested.layers, *imported.layers], rules, is_routine)

    def _in_play(self, sites: list[Site]) -> list[Site]:
        return [site for site in sites if site not in self._holds and site not in self._set_aside]

    def _guarded_site(self, fate: Fate) -> Site:
        """The site for a hit, which is held if a guard finds a reason that is not allowed."""
        prepared = prepare(fate.values)
        site = prepared.site
        if prepared.has_loose_comments:
            self._with_loose_comments.add(site)
        self._hold_if_needed(site, fate.hit, list(prepared.holds))
        return site

    def _hold_if_needed(self, site: Site, hit: Hit, holds: list[Hold]) -> None:
        if self._policy.is_ascii_only and not _writes_only_ascii(site):
            holds.append(Hold(Reason.ENCODING))
        if known := self._known_holds(hit):
            holds.append(known)
        for hold in holds:
            if not self._policy.allows(site.rule, hold.reason):
                self._holds[site] = hold
                break

    def _weed_out_rivals(self, sites: list[Site]) -> None:
        """Sets aside the sites that change nothing or repeat another, and holds those that disagree."""
        rivals: dict[Span, dict[str, Site]] = {}
        count_by_span = Counter(site.span for site in sites)
        for site in sites:
            change = self._routine.get(site)
            if change and count_by_span[site.span] == 1 and not change.does_nothing_to(self._tree.text):
                continue
            text = ""
            if not site.is_deletion:
                draft = render(self._tree, site)
                if draft.does_nothing_to(self._tree.text):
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

    def _rewrite(self, sites: list[Site]) -> tuple[Nested, Imported]:
        """Rewrites the sites that are in play, and then the imports. Each retry has fewer sites, so this ends."""
        while True:
            nested = rewrite_nested(self._tree, self._in_play(sites), self._policy, self._routine)
            self._holds |= nested.holds
            unchanged = dict.fromkeys(nested.unchanged, Status.UNCHANGED)
            if nested.has_superseded_in_vain:
                # A site that was passed over gets its turn after all.
                self._set_aside |= unchanged
                continue
            imported = self._with_imports(nested, [site for site in sites if site not in self._holds])
            if imported is not None:
                self._set_aside |= dict.fromkeys(nested.superseded, Status.SUPERSEDED) | unchanged
                return nested, imported

    def _may_change_imports(self, site: Site) -> bool:
        return site.rule.speaks_of_names or bool(self._suspects) or site.language.refuses_unused_imports

    def _with_imports(self, nested: Nested, not_held: list[Site]) -> Imported | None:
        """The rewritten text with its imports up to date; None if some sites had to be held for their imports."""
        rewritten = self._file.with_tree(nested.tree)
        involved = [site for site in nested.rewritten if self._may_change_imports(site)]
        imports = self._file.imports if involved else None
        if imports is None:
            return Imported(rewritten)
        importer = Importer(imports, nested, self._policy)
        if importer.holds:
            self._holds |= importer.holds
            return None
        if self._policy.is_embedded:
            return Imported(rewritten)  # The file around the code may use its imports.
        self._suspects.update(key_of(one) for site in not_held for one in site.imports.matched_through)
        self._suspects.update(map(key_of, imports.needing_a_use()))
        imported = importer.update(rewritten, self._suspects)
        if hold := self._hold_for_broken_imports(nested, imported):
            wanting = [site for site in involved if site.imports.wanted]
            self._holds |= dict.fromkeys(wanting or involved, hold)
            return None
        return imported

    def _hold_for_broken_imports(self, nested: Nested, imported: Imported) -> Hold | None:
        before, after = nested.tree, imported.file.tree
        # If routine changes have broken anything after all, the check of the whole result leads back here.
        if not imported.layers or _is_routine(nested, imported):
            return None
        if after.errors and len(after.errors) > len(before.errors):
            return Hold(Reason.SYNTAX_ERROR, "with its import")
        judge = self._policy.judge
        if judge and (objections := judge.new_objections(before, after)):
            return Hold(Reason.SYNTAX_ERROR, f"with its import: {objections[0].message}")
        return None

    def _final_fate(self, site: Site, fate: Fate) -> Fate:
        if site in self._holds:
            return fate.held(self._holds[site])
        status = self._set_aside.get(site, Status.REWRITTEN)
        return Fate(fate.values, status, has_loose_comments=site in self._with_loose_comments)


def _is_routine(nested: Nested, imported: Imported) -> bool:
    changes = (change for layer in nested.layers for change in layer.replacements)
    return not imported.has_additions and all(isinstance(change, Change) and change.is_routine for change in changes)


def _fate_without_a_site(fate: Fate) -> Fate | None:
    """The final fate of a hit that leaves nothing to rewrite; None for any other."""
    if fate.status is not Status.FOUND:
        return fate
    if fate.hit.rule.fix is None:
        return fate.becoming(Status.FINDING)
    is_a_token_that_the_parser_made_up = fate.hit.span.is_empty
    if is_a_token_that_the_parser_made_up:
        return fate.held(Hold(Reason.UNPARSED_CODE))
    return None


def _writes_only_ascii(site: Site) -> bool:
    """Whether all that the rule itself adds is ASCII. What a transform only copies from the file does not count."""
    in_the_rule = [
        *(wanted.statement.text for wanted in site.imports.wanted),
        *(part for part in site.template if isinstance(part, str)),
    ]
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
