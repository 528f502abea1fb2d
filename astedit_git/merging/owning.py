"""Keeps count of the recorded rewrites that each version of a file has, so that none is applied twice.

Two commits of one rule are the same rewrite if they were made apart, as on two branches, or by a cherry-pick. They
are two if one follows the other: a swap that is made twice has to be replayed twice.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable

from ..plans.record import Record
from .files import Version
from .rewrites import Rewrite

#: One application of a rule to a version: every rewrite that has been taken for it.
_Application = list[Rewrite]


class Owned:
    """By version and by a rule's identity, the applications that it has had."""

    def __init__(self, is_ancestor: Callable[[str, str], bool]) -> None:
        self._is_ancestor = is_ancestor
        self._applications: dict[tuple[Version, str], list[_Application]] = defaultdict(list)

    def has(self, version: Version, identity: str, rewrite: Rewrite) -> bool:
        return self._application(version, identity, rewrite) is not None

    def add(self, version: Version, identity: str, rewrite: Rewrite) -> None:
        application = self._application(version, identity, rewrite)
        if application is None:
            self._applications[version, identity].append([rewrite])
        else:
            application.append(rewrite)

    def _application(self, version: Version, identity: str, rewrite: Rewrite) -> _Application | None:
        for application in self._applications[version, identity]:
            if not any(self._follow_one_another(other.commit.id, rewrite.commit.id) for other in application):
                return application
        return None

    def _follow_one_another(self, one: str, other: str) -> bool:
        return self._is_ancestor(one, other) or self._is_ancestor(other, one)


def identities(rewrite: Rewrite) -> set[str]:
    """The identities of the rules that are to be replayed."""
    return {identity for (_, rule), identity in identities_in(rewrite.record).items() if rule in rewrite.rules}


def identities_of(records: Iterable[Record]) -> set[str]:
    return {identity for recorded in records for identity in identities_in(recorded).values()}


def identities_in(recorded: Record) -> dict[tuple[str, str], str]:
    """By folder and id, what each rule does, as a text that is the same in any record of it. Empty if it is damaged."""
    found = {}
    try:
        for document in recorded.recipe.rules["rules"]:
            for body in document.get("ops", [document]):
                # A `-p` is numbered by its place on the command line, so the id is no part of it.
                effect = {key: body.get(key) for key in ("constraints", "transform", "rewriters", "utils")}
                effect["rule"] = body.get("rule", {"pattern": body.get("pat")})
                effect["fix"] = body.get("fix", body.get("out"))
                effect["names"] = (body.get("metadata") or {}).get("astedit")
                found[document.get("folder", ""), body["id"]] = json.dumps(effect, sort_keys=True)
    except (KeyError, TypeError, AttributeError):
        return {}
    return found
