"""The saved plans of one worktree."""

import os
import re
import time
from collections.abc import Mapping
from contextlib import suppress

from ..errors import DamagedError, PlanError
from ..git.repository import Repository
from . import codec, disk
from .folder import Folder
from .objects import Objects
from .plan import Plan, State

KEEP_DAYS = 30
KEEP_COUNT = 100
_PLAN_FILE = re.compile(r"([0-9a-f]{12})\.(?:json|state)")
_AGAIN = "run 'git astedit preview' again"


class Store:
    """Methods that write are called while `folder.exclusive()` is held."""

    def __init__(self, repository: Repository) -> None:
        self.folder = Folder(repository)
        self.objects = Objects(self.folder)

    def ids(self) -> list[str]:
        """A plan that has lost one of its two files is damaged, not gone."""
        return sorted({found[1] for name in self.folder.names("plans") if (found := _PLAN_FILE.fullmatch(name))})

    def resolve(self, prefix: str) -> str:
        found = [name for name in self.ids() if prefix and name.startswith(prefix.lower())]
        if not found:
            raise PlanError(f"no plan has the id '{prefix}'", "run 'git astedit list'; a pathspec goes after '--'")
        if len(found) > 1:
            raise PlanError(f"the id '{prefix}' is ambiguous", "give more of its characters", found)
        return found[0]

    def state(self, name: str) -> State:
        data = self.folder.read("plans", f"{name}.state") or b""
        return codec.decode_state(codec.unseal(data, f"the state of plan {name}", _AGAIN))

    def load(self, name: str) -> Plan:
        return codec.decode_plan(self._body(name), name, self.state(name), self.objects.read)

    def save(self, plan: Plan, contents: Mapping[str, bytes]) -> State:
        """Store a plan as pending, and return that state."""
        assert plan.id is not None
        state, replaced_snapshot = State(time=time.time()), None
        with suppress(DamagedError):
            state = self.state(plan.id).previewed_again(state.time)
            replaced_snapshot = self._body(plan.id)["snapshot"]
        self.objects.write(contents)
        # The state goes first. A crash between the two then leaves nothing that `undo` would have to doubt.
        self.set_state(plan.id, state)
        self.folder.write("plans", f"{plan.id}.json", data=codec.seal(codec.encode_plan(plan)))
        if not self.has_journal():
            if replaced_snapshot not in (None, plan.snapshot):
                self._drop_if_unused(replaced_snapshot)
            self._prune()
        return state

    def set_state(self, name: str, state: State) -> None:
        self.folder.write("plans", f"{name}.state", data=codec.seal(codec.encode_state(state)))

    def remove(self, name: str) -> None:
        disk.remove(self.folder.path("plans", f"{name}.json"))
        disk.remove(self.folder.path("plans", f"{name}.state"))

    def _body(self, name: str) -> codec.Json:
        return codec.unseal(self.folder.read("plans", f"{name}.json") or b"", f"plan {name}", _AGAIN)

    def _drop_if_unused(self, oid: str) -> None:
        if not any(oid.encode() in (self.folder.read("plans", name) or b"") for name in self.folder.names("plans")):
            self.objects.remove(oid)

    def last(self) -> str | None:
        """The plan of the last command-line preview, if it made one that is still here."""
        name = (self.folder.read("last") or b"").decode("ascii", "replace").strip()
        return name if name in self.ids() else None

    def set_last(self, name: str | None) -> None:
        """Forgetting needs no lock."""
        if name is None:
            disk.remove(self.folder.path("last"))
        else:
            self.folder.write("last", data=f"{name}\n".encode(), durable=False)

    def has_journal(self) -> bool:
        return any(name.startswith("journal") for name in self.folder.names())

    def _last_written(self, name: str) -> float:
        paths = (self.folder.path("plans", f"{name}.{kind}") for kind in ("json", "state"))
        return max(map(os.path.getmtime, filter(os.path.exists, paths)))

    def _prune(self) -> None:
        """Drop plans that are old, or beyond the newest of their group. Applied ones are a group of their own."""
        groups: dict[bool, list[tuple[float, str]]] = {True: [], False: []}
        for name in self.ids():
            try:
                state = self.state(name)
            except DamagedError:
                state = State(time=self._last_written(name))
            except PlanError:
                return  # A newer release shares this store, and only it knows what its plans need.
            groups[state.last_applied is not None].append((state.time, name))
        oldest = time.time() - KEEP_DAYS * 86400
        doomed = [
            name
            for group in groups.values()
            for rank, (changed, name) in enumerate(sorted(group, reverse=True))
            # Trimming only when a fifth too many have piled up spares most previews the work below.
            if changed < oldest or (rank >= KEEP_COUNT and len(group) > KEEP_COUNT * 1.2)
        ]
        if not doomed:
            return
        wanted: set[str] = set()
        for name in set(self.ids()).difference(doomed):
            try:
                plan = self.load(name)
            except DamagedError:
                continue
            except PlanError:
                return
            wanted |= {oid for file in plan.files for oid in file.objects}
            wanted |= {oid for commit in plan.state.due for oid in commit.files.values()}
            wanted |= {plan.snapshot or ""}
        for name in doomed:
            self.remove(name)
        self.objects.keep_only(wanted)
