"""What a write is about to do, and its stored form in the journal. docs/formats.md describes that form."""

import os
from typing import NamedTuple

from ..errors import DamagedError
from ..git.worktree import is_safe
from ..plans import codec, sealing
from ..plans.plan import State


class Swap(NamedTuple):
    """One worktree file that a write replaces."""

    path: str
    #: Its SHA-256 before and after.
    before: str
    after: str
    #: The id, in the plan's object store, of the file as it was.
    original: str
    #: The blob that the index had for it, if any.
    blob: str | None


class Intent(NamedTuple):
    """All that it takes to keep a write or to roll it back, even in another process."""

    #: Random. It is in the index lock and in the name of each temporary file, and proves them ours.
    token: str
    index_path: str
    plan: str
    #: The plan's state once the write is complete.
    state: State
    #: A file's position here is in the names of its companions.
    swaps: tuple[Swap, ...] = ()


def encode(intent: Intent, git_dir: str) -> bytes:
    body = {
        "token": intent.token,
        # Relative where it can be, so that a repository that was moved still recovers.
        "index": intent.index_path.removeprefix(os.path.join(git_dir, "")),
        "plan": intent.plan,
        "state": codec.encode_state(intent.state),
        "files": [_encode_swap(swap) for swap in intent.swaps],
    }
    return b"".join(sealing.seal(body))


def decode(data: bytes, git_dir: str, hint: str) -> Intent:
    """The intent in a journal. `hint` is what to tell the user if it is damaged."""
    body = sealing.unseal(data, "the journal", hint)
    intent = Intent(
        token=body["token"],
        index_path=os.path.join(git_dir, body["index"]),
        plan=body["plan"],
        state=codec.decode_state(body["state"]),
        swaps=tuple(_decode_swap(file) for file in body["files"]),
    )
    # Each of these becomes part of a path that is written.
    has_safe_names = (intent.token + intent.plan).isalnum()
    if not has_safe_names or not all(is_safe(swap.path) for swap in intent.swaps):
        raise DamagedError("the journal is damaged", hint)
    return intent


def _encode_swap(swap: Swap) -> sealing.Json:
    return {
        "path": swap.path,
        "before": swap.before,
        "after": swap.after,
        "original": swap.original,
        "blob": swap.blob,
    }


def _decode_swap(body: sealing.Json) -> Swap:
    return Swap(
        path=body["path"],
        before=body["before"],
        after=body["after"],
        original=body["original"],
        blob=body["blob"],
    )
