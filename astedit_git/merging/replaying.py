"""Runs each side's rewrites on the base and on the other side, for the files that the other side has changed.

Nothing is written. The result is the new contents of each version, and an account of the work.
"""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack

from ..git import commits
from ..git.repository import Repository
from ..planning.context import Context
from .account import Replayed
from .call import SIDES, Role
from .files import File, changed_files, names_changed_in
from .imports import mark_broken_imports
from .owning import Owned, identities
from .scopes import Scope
from .situation import Situation, may_cover
from .step import Step


class Replay:
    """One run of all the rewrites of a merge."""

    def __init__(self, context: Context, situation: Situation, *, formatter: bool) -> None:
        self._context = context
        self._situation = situation
        self._formatter = formatter
        self._owned = Owned(situation.lineage.is_ancestor)
        # git drops a pick whose change is there already. If that is only the rewrite's doing, it has to be said.
        self.files = changed_files(situation.changes, with_agreed=situation.is_pick)
        self.replayed: list[Replayed] = []

    def run(self, order: Sequence[Role]) -> None:
        """Replay the rewrites of one side, and then those of the other."""
        situation = self._situation
        with ExitStack() as stack:
            views = {}
            for side in order:
                if situation.rewrites[side]:
                    view = commits.view_of(self._context.repository, situation.commits[side.opposite])
                    views[side.opposite] = stack.enter_context(view)
            self._note_what_each_has(views)
            for side in order:
                self._replay(side, views)

    def _note_what_each_has(self, views: Mapping[Role, Repository]) -> None:
        """Give each version the rewrites of its own history that the other side has made too."""
        rewrites = self._situation.rewrites
        for lacking, view in views.items():
            wanted = {identity for rewrite in rewrites[lacking.opposite] for identity in identities(rewrite)}
            owners = [(rewrite, [lacking]) for rewrite in rewrites[lacking]]
            if lacking is Role.THEIRS:
                owners[:0] = [(rewrite, [Role.BASE, Role.THEIRS]) for rewrite in rewrites[Role.BASE]]
            for rewrite, roles in owners:
                if not wanted.isdisjoint(identities(rewrite)):
                    self._note(Scope(view, rewrite, self._situation.commits[Role.BASE], lacking, self.files), roles)

    def _note(self, scope: Scope, roles: Sequence[Role]) -> None:
        rewrite = scope.rewrite
        for file in self.files:
            # After a rewrite of a few lines, the rest of the file still lacks it.
            is_partial = scope.name_in_parent(file) in rewrite.record.selection.lines
            if is_partial and not rewrite.findings.rewrites_itself:
                continue
            for role in roles:
                if role in file.versions:
                    for identity in scope.rules_for(file, role).values():
                        self._owned.add(file.versions[role], identity, rewrite)

    def _replay(self, side: Role, views: Mapping[Role, Repository]) -> None:
        lacking = side.opposite
        for rewrite in self._situation.rewrites[side]:
            files = [file for file in self.files if not file.obstacle and file.differs_in(lacking)]
            if not may_cover(rewrite.record, names_changed_in(files, lacking)):
                continue
            scope = Scope(views[lacking], rewrite, self._situation.commits[Role.BASE], lacking, files)
            step = Step(self._context, self._situation, scope, lacking, files)
            self.replayed.append(step.run(self._owned, formatter=self._formatter))


def replay(context: Context, situation: Situation, *, formatter: bool) -> Replay:
    """The replay of a merge, in which any file that cannot be trusted has its obstacle."""
    forward = Replay(context, situation, formatter=formatter)
    forward.run(SIDES)
    if all(situation.rewrites[side] for side in SIDES):
        # If one side swaps the arguments of `f` and the other renames it, the order decides which is lost.
        backward = Replay(context, situation, formatter=formatter)
        backward.run(SIDES[::-1])
        for one, other in zip(forward.files, backward.files, strict=True):
            if not one.obstacle and _new_base(one) != _new_base(other):
                one.obstacle = "the rewrites of the two sides change the same code"
    mark_broken_imports(context.repository, forward.files)
    return forward


def _new_base(file: File) -> bytes | None:
    base = file.versions.get(Role.BASE)
    if base is None or not base.is_rewritten:
        return None
    return base.data
