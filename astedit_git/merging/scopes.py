"""Decides which rules of a rewrite cover a file of a merge.

A record's scope speaks of the names that files had when it was made. So a file is asked about by its name in the
rewrite's parent, unless the side that is being rewritten has given it another.
"""

import json
from collections.abc import Sequence

from ..git import index
from ..git.repository import Repository
from ..history.replay import built_for
from ..planning.targets import Targets
from ..rewrite.rewriter import Target
from .call import Role
from .files import File
from .rewrites import Rewrite


class Scope:
    """The scope of one rewrite among some files. `view` holds the tree of `side`, whose attributes count."""

    def __init__(self, view: Repository, rewrite: Rewrite, base: str, side: Role, files: Sequence[File]) -> None:
        self.rewrite = rewrite
        self.built = built_for(view, rewrite.record)
        self._names_in_parent = index.new_names(index.between(view, base, rewrite.parent, renames=True))
        roles = (Role.BASE, side)
        entries = {
            self._name(file, role): file.versions[role].entry
            for file in files
            for role in roles
            if role in file.versions
        }
        # git matches pathspecs only against names that are in an index.
        index.set_entries(view, entries)
        self._chosen = rewrite.record.selection.among(index.entries(view, self.built.recipe.pathspecs))
        self._targets = Targets(view, self.built)
        self._identities = _identities(rewrite)

    def name_in_parent(self, file: File) -> str:
        base = file.versions.get(Role.BASE)
        if base is None:
            return file.path
        return self._names_in_parent.get(base.path, base.path)

    def target(self, file: File, role: Role, wanted: frozenset[str]) -> Target | None:
        """What the wanted rules make of one version's path; None if none of them covers it."""
        name = self._name(file, role)
        target = self._targets.of(name) if name in self._chosen else None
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
        ids = [self.built.rules.rules[position].id for position in target.rules] if target else []
        return {rule: self._identities[rule] for rule in ids}

    def _name(self, file: File, role: Role) -> str:
        base = file.versions.get(Role.BASE)
        path = file.versions[role].path
        if base is None or path != base.path:
            return path
        return self.name_in_parent(file)


def identities(rewrite: Rewrite) -> set[str]:
    """What each trusted rule of a rewrite does, as a text that is the same in any record of that rule."""
    return {identity for rule, identity in _identities(rewrite).items() if rule in rewrite.rules}


def _identities(rewrite: Rewrite) -> dict[str, str]:
    found = {}
    for document in rewrite.record.recipe.rules["rules"]:
        for body in document.get("ops", [document]):
            # A `-p` is numbered by its place on the command line, so the id is no part of it.
            effect = {key: body.get(key) for key in ("constraints", "transform", "rewriters", "utils")}
            effect["rule"] = body.get("rule", {"pattern": body.get("pat")})
            effect["fix"] = body.get("fix", body.get("out"))
            effect["names"] = (body.get("metadata") or {}).get("astedit")
            found[body["id"]] = json.dumps(effect, sort_keys=True)
    return found
