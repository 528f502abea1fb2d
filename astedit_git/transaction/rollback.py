"""Puts back the worktree files that an unfinished write has replaced, without overwriting anyone's edit.

It goes only by what the file and its companions hold (see `Slot`), so it can be killed and run again. Say a write
stopped among three files. `a.py` holds the rewrite, and swaps names with its `old` again. `b.py` was replaced and
then saved in an editor, so it is kept as it is, and reported. `c.py` still has its `new`, and needs nothing.
"""

import os
from collections.abc import Mapping
from enum import Enum, auto

from ..git.index import Entry
from ..git.worktree import Unreadable, Worktree
from ..plans import disk
from ..plans.objects import Objects
from .files import Slot, look_at, write_like
from .intent import Intent, Swap


class _Outcome(Enum):
    #: Nothing of the rewrite is left in the file.
    CLEARED = auto()
    #: The file is someone else's work by now, and may still hold the rewrite.
    KEPT = auto()


def roll_back(
    root: str, intent: Intent, objects: Objects, *, entries: Mapping[str, Entry], after_crash: bool
) -> tuple[str, ...]:
    """Put every replaced file back. Returns those that were edited or staged since, and so are left as they are.

    `entries` are those of the index, if someone may have changed it since the write began.
    """
    kept = []
    folders = set()
    for number, swap in enumerate(intent.swaps):
        try:
            slot = Slot.at(Worktree(root).locate(swap.path), intent.token, number)
        except Unreadable:
            continue
        if not _may_be_replaced(swap, slot, after_crash):
            continue
        if _put_back(swap, slot, objects, entries.get(swap.path)) is _Outcome.KEPT:
            kept.append(swap.path)
        folders.add(slot.folder)
    disk.sync_all([folder for folder in folders if os.path.isdir(folder)])
    return tuple(kept)


def _may_be_replaced(swap: Swap, slot: Slot, after_crash: bool) -> bool:
    """False if the companions show that the file was never replaced, or has been put back."""
    if os.path.lexists(slot.new):
        return False
    if look_at(slot.old).holds(swap.after):
        return False
    # After a crash the lack of companions proves nothing, because `git clean` takes them.
    return after_crash or os.path.lexists(slot.old)


def _put_back(swap: Swap, slot: Slot, objects: Objects, entry: Entry | None) -> _Outcome:
    found = look_at(slot.location)
    if found.holds(swap.before):
        if look_at(slot.old).holds_other_than(swap.before):
            # A crash came just after `_swap_back` had taken out a save.
            disk.replace(slot.old, slot.location)
            return _Outcome.KEPT
        return _Outcome.CLEARED
    if found.is_absent or found.is_symlink:
        return _Outcome.CLEARED

    was_edited = not found.holds(swap.after)
    was_staged = entry is not None and entry.blob != swap.blob
    if was_edited or was_staged:
        return _Outcome.KEPT
    if not os.path.lexists(slot.old):
        _make_old_again(swap, slot, objects)
    return _swap_back(swap, slot)


def _make_old_again(swap: Swap, slot: Slot, objects: Objects) -> None:
    """Write a lost `old` from the store. It appears whole, or a later rollback would take a part of it for a save."""
    temporary = f"{slot.new}-draft"
    disk.remove(temporary)
    write_like(temporary, objects.read(swap.original), os.stat(slot.location))
    disk.sync(temporary)
    disk.replace(temporary, slot.old)


def _swap_back(swap: Swap, slot: Slot) -> _Outcome:
    if not disk.swap(slot.old, slot.location):
        disk.replace(slot.old, slot.location)
        return _Outcome.CLEARED
    if not look_at(slot.old).holds(swap.after):
        # The file was saved after the last look at it, and that save has just been taken out.
        disk.replace(slot.old, slot.location)
        return _Outcome.KEPT
    return _Outcome.CLEARED
