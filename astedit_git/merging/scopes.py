"""Decides which rules of a rewrite cover a file of a merge.

A record's scope speaks of the names that files had when it was made. So a file is asked about by its name in the
rewrite's parent, unless the side that is being rewritten has given it another.
"""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from ..git import attributes, commits, index
from ..git.attributes import Mark
from ..git.repository import Repository
from ..history.replay import built_for
from ..planning.targets import Targets
from ..rewrite.rewriter import Target
from ..text.generated import Generated
from .call import Role
from .files import File
from .owning import identities_in
from .rewrites import Rewrite


class Scope:
    """The scope of one rewrite among some files.

    `view` holds the tree of `side`. A file is left alone if its attributes say so there, or in the rewrite's parent.
    """

    def __init__(self, view: Repository, rewrite: Rewrite, base: str, side: Role, files: Sequence[File]) -> None:
        self.rewrite = rewrite
        self.built = built_for(view, rewrite.record)
        changes = index.between(view, base, rewrite.parent, renames=True)
        self._names_in_parent = index.new_names(changes)
        self._folders_in_parent = _moved_folders(view, self._names_in_parent, rewrite.parent)
        roles = (Role.BASE, side)
        entries = {
            self._name(file, role): file.versions[role].entry
            for file in files
            for role in roles
            if role in file.versions
        }
        # git matches pathspecs only against names that are in an index. Those left by an earlier scope do no harm.
        index.set_entries(view, entries)
        pathspecs = self.built.recipe.pathspecs
        chosen = rewrite.record.selection.among(index.paths(view, pathspecs, "--cached") if pathspecs else entries)
        self._targets = Targets(view, self.built, in_worktree=False).of(
            {name: entries[name] for name in chosen & entries.keys()}
        )
        if any(posixpath.basename(path) == ".gitattributes" for path in changes):
            self._drop_those_left_alone_in_the_parent(view)
        self._identities = identities_in(rewrite.record)

    def _drop_those_left_alone_in_the_parent(self, view: Repository) -> None:
        # Any other file was named outright, has a mark on this side, or is of a record that knew no marks.
        names = [name for name, target in self._targets.items() if target.generated is Generated.IF_IT_SAYS_SO]
        with commits.view_of(view, self.rewrite.parent) as parent:
            marks = attributes.marks(parent, names)
        for name, mark in marks.items():
            if mark is not Mark.NOT_GENERATED:
                del self._targets[name]

    def name_in_parent(self, file: File) -> str:
        base = file.versions.get(Role.BASE)
        if base is None:
            return self._in_its_moved_folder(file.path)
        return self._names_in_parent.get(base.path, base.path)

    def target(self, file: File, role: Role, wanted: frozenset[str]) -> Target | None:
        """What the wanted rules make of one version's path; None if none of them covers it."""
        target = self._targets.get(self._name(file, role))
        if target is None:
            return None
        if target.path:
            # Relative imports are spelt from where this version really stands.
            target = target._replace(path=file.versions[role].path)
        rules = self.built.rules.rules
        positions = tuple(position for position in target.rules if rules[position].id in wanted)
        return target._replace(rules=positions) if positions else None

    def rules_for(self, file: File, role: Role) -> dict[str, str]:
        """By id, the identity of each trusted rule that covers one version."""
        target = self.target(file, role, self.rewrite.rules)
        rules = [self.built.rules.rules[position] for position in target.rules] if target else []
        return {rule.id: self._identities[rule.governs, rule.id] for rule in rules}

    def _name(self, file: File, role: Role) -> str:
        base = file.versions.get(Role.BASE)
        path = file.versions[role].path
        if base and path != base.path:
            return path
        return self.name_in_parent(file)

    def _in_its_moved_folder(self, path: str) -> str:
        """Where git puts a new file whose folder the other side has renamed."""
        folder = posixpath.dirname(path)
        while folder and folder not in self._folders_in_parent:
            folder = posixpath.dirname(folder)
        if not folder:
            return path
        return posixpath.join(self._folders_in_parent[folder], posixpath.relpath(path, folder))


def _moved_folders(repository: Repository, new_names: Mapping[str, str], commit: str) -> dict[str, str]:
    """For each folder that a commit no longer has, the one that got most of its files."""
    destinations: dict[str, Counter[str]] = defaultdict(Counter)
    for old, new in new_names.items():
        old_folder, new_folder = posixpath.dirname(old), posixpath.dirname(new)
        while old_folder and old_folder != new_folder:
            destinations[old_folder][new_folder] += 1
            if posixpath.basename(old_folder) != posixpath.basename(new_folder):
                break
            old_folder, new_folder = posixpath.dirname(old_folder), posixpath.dirname(new_folder)
    gone = [folder for folder in destinations if not commits.has_path(repository, commit, folder)]
    return {folder: max(destinations[folder], key=destinations[folder].__getitem__) for folder in gone}
