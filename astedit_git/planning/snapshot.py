"""A plan's snapshot: a fingerprint of each file in scope that had nothing to rewrite, one after the other.

With it, `apply` searches again only the files that were touched since the preview.
"""

import hashlib
from collections.abc import Hashable

from ..git.worktree import Worktree
from ..plans.recipe import Selection
from .listing import Candidate

_FINGERPRINT_SIZE = 12


def fingerprint(candidate: Candidate, worktree: Worktree) -> bytes:
    """A value that stays the same for as long as neither side of the file is touched."""
    blob = None
    if candidate.entry:
        blob = candidate.entry.blob
    text = f"{candidate.path}\0{blob}\0{candidate.base}\0{worktree.stamp(candidate.path)}"
    return hashlib.blake2b(text.encode("utf-8", "surrogatepass"), digest_size=_FINGERPRINT_SIZE).digest()


def sort_of_fingerprints(selection: Selection) -> Hashable:
    """Equal for selections under which a file has the same fingerprint. These decide its base."""
    return selection.base, selection.staged, selection.changed_lines, selection.paths is None


def fingerprints_in(snapshot: bytes) -> set[bytes]:
    return {snapshot[at : at + _FINGERPRINT_SIZE] for at in range(0, len(snapshot), _FINGERPRINT_SIZE)}
