"""The saved plans of one worktree.

Each plan has two files in `plans/`: `ID.json` says what it does, and `ID.state` what has become of it. The contents
that they name are in the object store.
"""

import os
import re
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress

from ..errors import DamagedError, PlanError
from ..git.repository import Repository
from . import codec, disk, sealing
from .folder import Folder
from .objects import Objects
from .plan import Plan, State

KEEP_DAYS = 30
KEEP_COUNT = 100
#: Trimming only when a fifth too many have piled up spares most previews the work.
_SLACK = 1.2
#: A snapshot that is named further from the end of its plan than this is left for pruning to remove.
_TAIL = 100_000
_SECONDS_IN_A_DAY = 86400
_PLAN_FILE = re.compile(r"([0-9a-f]{12})\.(?:json|state)")
_AGAIN = "run 'git astedit preview' again"


class Store:
    """Saves, loads and prunes plans. Methods that write are called while `folder.exclusive()` is held."""

    def __init__(self, repository: Repository) -> None:
        self.folder = Folder(repository)
        self.objects = Objects(self.folder)

    def ids(self) -> list[str]:
        """The ids of all plans. One that has lost one of its two files is damaged, not gone."""
        files = map(_PLAN_FILE.fullmatch, self.folder.names("plans"))
        return sorted({file[1] for file in files if file})

    def resolve(self, prefix: str) -> str:
        """The one id that starts with this."""
        found = [name for name in self.ids() if prefix and name.startswith(prefix.lower())]
        if not found:
            raise PlanError(f"no plan has the id '{prefix}'", "run 'git astedit list'; a pathspec goes after '--'")
        if len(found) > 1:
            raise PlanError(f"the id '{prefix}' is ambiguous", "give more of its characters", found)
        return found[0]

    def state(self, name: str) -> State:
        data = self.folder.read("plans", f"{name}.state") or b""
        return codec.decode_state(sealing.unseal(data, f"the state of plan {name}", _AGAIN))

    def load(self, name: str) -> Plan:
        return codec.decode_plan(self._body(name), name, self.state(name), self.objects.read)

    def snapshot_of(self, name: str) -> str | None:
        """The id of a plan's snapshot, without loading the plan. None if that cannot be told."""
        return codec.snapshot_in(self.folder.read("plans", f"{name}.json", last=_TAIL) or b"")

    def save(self, plan: Plan, contents: Mapping[str, bytes]) -> State:
        """Store a plan as pending, and return that state."""
        assert plan.id is not None
        state = State(time=time.time())
        # The same change may have been previewed before. If not, the missing files count as damage.
        with suppress(DamagedError):
            state = self.state(plan.id).previewed_again(state.time)
        replaced_snapshot = self.snapshot_of(plan.id)
        self.objects.write(contents)
        # The state goes first. A crash between the two then leaves nothing that `undo` would have to doubt.
        self.set_state(plan.id, state)
        self.folder.write("plans", f"{plan.id}.json", data=sealing.seal(codec.encode_plan(plan)))
        # A rollback may need any object.
        if not self.has_journal():
            if replaced_snapshot and replaced_snapshot != plan.snapshot:
                self._drop_if_unused(replaced_snapshot)
            self._prune()
        return state

    def set_state(self, name: str, state: State) -> None:
        self.folder.write("plans", f"{name}.state", data=sealing.seal(codec.encode_state(state)))

    def remove(self, name: str) -> None:
        disk.remove(self.folder.path("plans", f"{name}.json"))
        disk.remove(self.folder.path("plans", f"{name}.state"))

    def last(self) -> str | None:
        """The plan of the last command-line preview, if it made one that is still here."""
        name = (self.folder.read("last") or b"").decode("ascii", "replace").strip()
        return name if name in self.ids() else None

    def set_last(self, name: str | None) -> None:
        """Remember the plan of a command-line preview, or forget it. Forgetting needs no lock."""
        if name is None:
            disk.remove(self.folder.path("last"))
        else:
            self.folder.write("last", data=f"{name}\n".encode(), durable=False)

    def has_journal(self) -> bool:
        """Whether a write is in progress, or was interrupted and has not been settled."""
        return any(name.startswith("journal") for name in self.folder.names())

    def _body(self, name: str) -> sealing.Json:
        data = self.folder.read("plans", f"{name}.json") or b""
        return sealing.unseal(data, f"plan {name}", _AGAIN, long_list="matches")

    def _drop_if_unused(self, oid: str) -> None:
        """Remove an object that no plan mentions. A search of their bytes is much faster than loading them."""
        for name in self.folder.names("plans"):
            data = self.folder.read("plans", name) or b""
            if oid.encode() in data:
                return
        self.objects.remove(oid)

    def _prune(self) -> None:
        """Drop the plans that have expired, and then every object that no other plan needs."""
        try:
            expired = self._expired()
            if not expired:
                return
            needed = self._objects_of(set(self.ids()).difference(expired))
        except PlanError:
            return  # A newer release shares this store, and only it knows what its plans need.
        for name in expired:
            self.remove(name)
        self.objects.keep_only(needed)

    def _expired(self) -> list[str]:
        """The plans to drop. Applied ones are counted apart, so that no number of previews pushes one out."""
        applied = {}
        others = {}
        for name in self.ids():
            state = self._state_or_date(name)
            if state.last_applied is None:
                others[name] = state.time
            else:
                applied[name] = state.time
        return _old_or_surplus(applied) + _old_or_surplus(others)

    def _state_or_date(self, name: str) -> State:
        """A plan's state. One that is damaged counts as pending since its files were last written."""
        try:
            return self.state(name)
        except DamagedError:
            paths = [self.folder.path("plans", f"{name}.json"), self.folder.path("plans", f"{name}.state")]
            return State(time=max(os.path.getmtime(path) for path in paths if os.path.exists(path)))

    def _objects_of(self, names: Iterable[str]) -> set[str]:
        """The objects that these plans need. A damaged plan needs none."""
        needed: set[str] = set()
        for name in names:
            try:
                plan = self.load(name)
            except DamagedError:
                continue
            for file in plan.files:
                needed.update(file.objects)
            for commit in plan.state.due:
                needed.update(commit.files.values())
            if plan.snapshot is not None:
                needed.add(plan.snapshot)
        return needed


def _old_or_surplus(times: Mapping[str, float]) -> list[str]:
    """Of plans with the times of their last change, those that are too old or are not among the newest."""
    cutoff = time.time() - KEEP_DAYS * _SECONDS_IN_A_DAY
    is_crowded = len(times) > KEEP_COUNT * _SLACK
    newest_first = sorted(times, key=lambda name: (times[name], name), reverse=True)
    expired = []
    for rank, name in enumerate(newest_first):
        is_surplus = is_crowded and rank >= KEEP_COUNT
        if is_surplus or times[name] < cutoff:
            expired.append(name)
    return expired
