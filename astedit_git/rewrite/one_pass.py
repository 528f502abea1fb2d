"""One pass over one tree: every match is rewritten once, inner matches before the ones around them."""

import copy
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ast_grep_py import SgNode

from ..rules.reasons import Reason
from ..syntax import engine
from ..text.source import without_stand_ins
from .binding import Bound, prepare
from .imports import Importer
from .invariants import Trial
from .matching import Matcher
from .offsets import Layer
from .python.judge import Judge
from .render import is_deletion, render
from .repair import drafts, repair
from .results import Status
from .settling import Standards, settle
from .site import Capture, Choice, Computed, Site, Span
from .stops import Hold
from .suppression import Suppressions
from .tree import Tree


class Note(NamedTuple):
    """What became of a match. Its span is one of the text before the pass."""

    bound: Bound
    span: Span
    status: Status
    hold: Hold | None = None


class Pass(NamedTuple):
    tree: Tree
    layers: list[Layer]
    notes: list[Note]
    adds_imports: bool = False


class Policy(NamedTuple):
    allow: frozenset[str]
    #: Whether a rule's match at a span counts at all.
    wanted: Callable[[str, Span], bool]
    #: The hold of a rule's match that lies inside a match which has to stay whole.
    fenced: Callable[[str, Span], Hold | None]
    max_size: int
    judge: Judge | None
    ascii_only: bool
    embedded: bool

    def allows(self, site: Site, reason: str) -> bool:
        return reason in self.allow or reason in site.matcher.rule.allow


def survey(tree: Tree, found: Sequence[tuple[Matcher, SgNode]], policy: Policy) -> list[Note]:
    """Every match, as `found` or `suppressed`."""
    notes = []
    suppressions = Suppressions(tree)
    for matcher, sg in found:
        bound = Bound(tree, matcher, sg)
        start, end = engine.span(sg)
        span = (bound.node.start, bound.node.end) if start < end and bound.node.parent else (start, end)
        if policy.wanted(matcher.rule.id, span):
            notes.append(
                Note(bound, span, Status.SUPPRESSED if suppressions.cover(matcher.rule.id, start) else Status.FOUND)
            )
    return notes


def _admit(note: Note, policy: Policy) -> tuple[Site, Hold | None]:
    site, holds = prepare(note.bound)
    if policy.ascii_only and not _is_ascii(site):
        holds.append(Hold(Reason.ENCODING))
    if fenced := policy.fenced(site.matcher.rule.id, note.span):
        holds.append(fenced)
    return site, next((hold for hold in holds if not policy.allows(site, hold.reason)), None)


def _is_ascii(site: Site) -> bool:
    """Whether all that the rule itself writes is ASCII, the one encoding that such a file shares with it."""
    own = set(site.matcher.rule.imports).union(part for part in site.template if isinstance(part, str))
    computed = (without_stand_ins(value.text) for value in site.values.values() if isinstance(value, Computed))
    return all(text.isascii() for text in (*own, *computed))


def can_rewrite(tree: Tree, found: Sequence[tuple[Matcher, SgNode]], policy: Policy) -> bool:
    """Whether a pass would change anything. It stops at the first match that would."""
    for note in survey(tree, found, policy):
        if note.status == Status.FOUND and note.span[0] < note.span[1]:
            site, hold = _admit(note, policy)
            change, fault = (None, None) if hold else repair(tree, drafts(tree, [site])[0])
            if change and not fault and change.text != tree.text[change.start : change.end]:
                return True
    return False


def run_pass(tree: Tree, found: Sequence[tuple[Matcher, SgNode]], policy: Policy) -> Pass:
    notes = []
    sites: dict[Site, Note] = {}
    held: dict[Site, Hold] = {}
    for note in survey(tree, found, policy):
        if note.status == Status.SUPPRESSED:
            notes.append(note)
        elif note.bound.matcher.rule.fix is None:
            notes.append(note._replace(status=Status.FINDING))
        elif note.span[0] == note.span[1]:
            notes.append(note._replace(status=Status.HELD, hold=Hold(Reason.UNPARSED_CODE)))
        else:
            site, hold = _admit(note, policy)
            sites[site] = note
            if hold:
                held[site] = hold
    if not sites:
        return Pass(tree, [], notes)

    importer = Importer(tree, list(sites), policy.embedded)
    for site in sites:
        if site not in held and (clash := importer.clash(site)) and not policy.allows(site, Reason.IMPORT_CLASH):
            held[site] = Hold(Reason.IMPORT_CLASH, clash)
    status = _weed(tree, [site for site in sites if site not in held], held)
    candidates = [site for site in sites if site not in held and site not in status]

    while True:
        heights, superseded = _nest([site for site in candidates if site not in held], held)
        result, layers, unchanged = _rewrite(tree, heights, held, policy)
        # A match that an outer one would have replaced gets its turn after all if the outer one is held.
        if any(outer in held or outer in unchanged for outer in superseded.values()):
            status |= dict.fromkeys(unchanged, Status.UNCHANGED)
            candidates = [site for site in candidates if site not in unchanged]
            continue
        done = [site for site in heights if site not in held and site not in unchanged]
        if not (imports := importer.changes(result, done)):
            break
        with_imports = Trial(result, imports)
        if not (problem := _import_problem(with_imports, policy.judge)):
            result, layers = with_imports.new, [*layers, Layer(imports)]
            break
        held |= {site: Hold(Reason.SYNTAX_ERROR, problem) for site in done if site.matcher.rule.imports}
    status |= dict.fromkeys(superseded, Status.SUPERSEDED) | dict.fromkeys(unchanged, Status.UNCHANGED)
    for site, note in sites.items():
        notes.append(
            note._replace(
                status=Status.HELD if site in held else status.get(site, Status.REWRITTEN), hold=held.get(site)
            )
        )
    return Pass(result, layers, _supersede_findings(notes, done), bool(imports))


def _import_problem(trial: Trial, judge: Judge | None) -> str:
    if trial.has_new_flaw():
        return "with its import"
    objections = judge.new_objections(trial.old, trial.new) if judge else []
    return f"with its import: {objections[0].message}" if objections else ""


def _weed(tree: Tree, sites: list[Site], held: dict[Site, Hold]) -> dict[Site, Status]:
    """Set aside matches that change nothing or repeat another, and hold those that disagree."""
    status = {}
    rivals: dict[Span, dict[str, Site]] = {}
    for site in sites:
        change = None if is_deletion(site) else render(tree, site, Choice())
        text = change.text if change else ""
        if change and text == tree.text[change.start : change.end]:
            status[site] = Status.UNCHANGED
        elif rivals.setdefault(site.span, {}).setdefault(text, site) is not site:
            status[site] = Status.SUPERSEDED
    for group in rivals.values():
        if len(group) > 1:
            names = ", ".join(dict.fromkeys(site.matcher.rule.id for site in group.values()))
            held.update(dict.fromkeys(group.values(), Hold(Reason.CONFLICT, names)))
    return status


def _carries(outer: Site, span: Span) -> bool:
    captures = (value for value in outer.values.values() if isinstance(value, Capture))
    return any(capture.start <= span[0] and span[1] <= capture.end for capture in captures)


def _nest(sites: list[Site], held: dict[Site, Hold]) -> tuple[dict[Site, int], dict[Site, Site]]:
    """How many layers of matches are inside each site, and the sites that an outer one replaces."""
    heights: dict[Site, int] = {}
    superseded = {}
    around: list[Site] = []
    for site in sorted(sites, key=lambda site: (site.range[0], -site.range[1])):
        while around and around[-1].range[1] <= site.range[0]:
            around.pop()
        outer = around[-1] if around else None
        if outer and site.range[1] > outer.range[1]:
            if not (is_deletion(site) and is_deletion(outer)):
                held[site] = Hold(Reason.CONFLICT, f"{outer.matcher.rule.id}, {site.matcher.rule.id}")
                continue
            around.pop()
        elif outer and not _carries(outer, site.span):
            superseded[site] = outer
            continue
        heights[site] = 0
        for height, above in enumerate(reversed(around), 1):
            heights[above] = max(heights[above], height)
        around.append(site)
    return heights, superseded


def _rewrite(
    tree: Tree, heights: dict[Site, int], held: dict[Site, Hold], policy: Policy
) -> tuple[Tree, list[Layer], set[Site]]:
    layers = []
    unchanged = set()
    waiting = {copy.copy(site): site for site in heights}
    for height in range(max(heights.values(), default=-1) + 1):
        now = {moved: site for moved, site in waiting.items() if heights[site] == height}
        waiting = {moved: site for moved, site in waiting.items() if heights[site] > height}
        changes, refused, after = settle(tree, list(now), Standards(policy.allows, policy.max_size, policy.judge))
        held.update({now[moved]: hold for moved, hold in refused.items()})
        unchanged |= {now[c.sites[0]] for c in changes if c.text == tree.text[c.start : c.end] and c.start < c.end}
        layer = Layer(changes)
        layers += [layer] if changes else []
        tree = after
        for moved in waiting:
            moved.span, moved.range = (
                layer.follow(moved.span, tree.text),
                layer.follow(moved.range, tree.text),
            )
            moved.values = {
                name: Capture(*layer.follow(v[:2], tree.text), *v[2:])
                if isinstance(v, Capture) and v.end > v.start
                else v
                for name, v in moved.values.items()
            }
    return tree, layers, unchanged


def _supersede_findings(notes: list[Note], done: list[Site]) -> list[Note]:
    """A finding strictly inside text that was replaced is gone with it."""
    pending = sorted(done, key=lambda site: (-site.range[0], site.range[1]))
    around: list[Site] = []
    notes.sort(key=lambda note: (note.span[0], -note.span[1]))
    for index, note in enumerate(notes):
        if note.status == Status.FINDING:
            while pending and pending[-1].range[0] <= note.span[0]:
                around.append(pending.pop())
            around = [site for site in around if site.range[1] > note.span[0]]
            inside = (site for site in around if note.span[1] <= site.range[1] and note.span != site.span)
            if any(not _carries(site, note.span) for site in inside):
                notes[index] = note._replace(status=Status.SUPERSEDED)
    return notes
