"""Rewrites sites that lie inside one another, the innermost first.

In `old(old(1), f(old(2)))` the two inner matches have height 0 and are changed as one layer. The outer match has
height 1. Its captures are followed through that layer, so its fix is filled in with the rewritten text.
"""

from collections.abc import Container, Mapping, Sequence

from ..rules.reasons import Reason
from ..syntax.node import Node
from ..syntax.tree import Tree
from ..text.edits import outer_first
from ..text.offsets import Layer, Replacement
from .check.triage import triage
from .holds import Hold
from .policy import Policy
from .render.change import Change, followed
from .render.deletion import attached_to_run
from .render.directives import directives_at_risk
from .render.shaping import indent_at, shape
from .render.site import Site


class Nested:
    """What became of some sites."""

    def __init__(self, tree: Tree) -> None:
        #: The tree after all layers.
        self.tree = tree
        self.layers: list[Layer[Replacement]] = []
        #: How many layers of sites lie inside each site that was tried.
        self.heights: dict[Site, int] = {}
        self.holds: dict[Site, Hold] = {}
        #: Sites that were not tried, each with the outer site whose fix leaves them out.
        self.superseded: dict[Site, Site] = {}
        #: Sites whose fix came out as their own text.
        self.unchanged: set[Site] = set()

    @property
    def rewritten(self) -> list[Site]:
        return [site for site in self.heights if not self._is_left_as_it_is(site)]

    @property
    def has_superseded_in_vain(self) -> bool:
        """Whether a site was passed over for an outer one that was then not rewritten."""
        return any(map(self._is_left_as_it_is, self.superseded.values()))

    def _is_left_as_it_is(self, site: Site) -> bool:
        return site in self.holds or site in self.unchanged


def rewrite_nested(tree: Tree, sites: Sequence[Site], policy: Policy, routine: Mapping[Site, Change]) -> Nested:
    """`routine` has the finished changes of some sites. They count only for sites with no other inside."""
    nested = Nested(tree)
    _measure_heights(nested, sites, routine)
    # Each site as it stands in the latest text.
    latest = {site: site for site in nested.heights}
    for height in range(max(nested.heights.values(), default=-1) + 1):
        due = {latest.pop(site): site for site in list(latest) if nested.heights[site] == height}
        result = triage(nested.tree, list(due), policy, routine)
        for moved, hold in result.holds.items():
            nested.holds[due[moved]] = hold
        for change in result.changes:
            if not change.span.is_empty and change.does_nothing_to(nested.tree.text):
                nested.unchanged.add(due[change.site])
        layer = Layer(result.changes)
        if result.changes:
            nested.layers.append(layer)
        nested.tree = result.tree
        latest = {site: followed(moved, layer, result.tree.text) for site, moved in latest.items()}
    return nested


def _owners_of_attached(tree: Tree, sites: Sequence[Site], routine: Container[Site]) -> dict[Site, Site]:
    """The sites in a directive or an attribute that another site moves or deletes, each with that site."""
    owners: dict[Node, Site] = {}
    for site in sites:
        if site in routine:
            continue
        if site.is_deletion:
            statement = tree.locate(*site.span).as_statement()
            owners |= dict.fromkeys(attached_to_run(tree, [statement], site.language), site)
        elif directives := directives_at_risk(tree, site).comments:
            moved = shape(tree, site, indent_at(tree, site)).moved
            owners |= dict.fromkeys(moved.intersection(directives), site)
    if not owners:
        return {}
    return {site: owners[node] for site in sites for node in tree.locate(*site.span).lineage() if node in owners}


def _measure_heights(nested: Nested, sites: Sequence[Site], routine: Container[Site]) -> None:
    """Gives each site its height, unless it overlaps another or is lost in another's fix."""
    around: list[Site] = []
    owners = _owners_of_attached(nested.tree, sites, routine)
    for site in sorted(sites, key=lambda site: outer_first(site.reach)):
        if site in owners:
            nested.superseded[site] = owners[site]
            continue
        while around and around[-1].reach.end <= site.reach.start:
            around.pop()
        outer = around[-1] if around else None
        if outer and site.reach.end > outer.reach.end:
            # Only expanded sites overlap. Two deletions can share the separator between them.
            if not (site.is_deletion and outer.is_deletion):
                nested.holds[site] = Hold(Reason.CONFLICT, f"{outer.rule.id}, {site.rule.id}")
                continue
            around.pop()
        elif outer and not outer.carries(site.span):
            nested.superseded[site] = outer
            continue
        nested.heights[site] = 0
        for distance, above in enumerate(reversed(around), 1):
            nested.heights[above] = max(nested.heights[above], distance)
        around.append(site)
