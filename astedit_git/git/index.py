"""Reads and changes the index."""

import os
import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ..errors import ScopeError
from . import pathspec
from .filters import strict_filters
from .repository import Repository, join, split

#: More paths than this are picked out of a whole listing, to stay within the command line's length.
_MAX_ARGUMENTS = 64
_FLAGS = {"H": "", "h": "assume-unchanged", "S": "skip-worktree", "s": "skip-worktree"}


class Entry(NamedTuple):
    blob: str
    mode: str
    #: `conflicted`, `skip-worktree`, `assume-unchanged`, or nothing.
    flag: str = ""


class Difference(NamedTuple):
    """One path of a raw diff. A side on which it is absent is None."""

    old: Entry | None
    new: Entry | None


def narrowing(paths: Collection[str]) -> list[str]:
    """Pathspecs that cover at least these paths."""
    return [pathspec.literal(path) for path in paths] if len(paths) <= _MAX_ARGUMENTS else []


def entries(repository: Repository, pathspecs: Sequence[str] = ()) -> dict[str, Entry]:
    found = {}
    for record in split(repository.run("ls-files", "-z", "--stage", "-v", "--", *pathspecs)):
        head, _, path = record.partition("\t")
        tag, mode, blob, stage = head.split()
        found[path] = Entry(blob, mode, _FLAGS.get(tag, "") if stage == "0" else "conflicted")
    return found


def paths(repository: Repository, pathspecs: Sequence[str], *options: str) -> list[str]:
    return split(repository.run("ls-files", "-z", *options, "--", *pathspecs))


def require_matches(repository: Repository, pathspecs: Sequence[str], untracked: bool) -> None:
    if not (wanted := [spec for spec in pathspecs if not pathspec.is_exclusion(spec) and spec not in (".", ":().")]):
        return
    others = ("--others", "--exclude-standard") if untracked else ()
    done = repository.with_env(LC_ALL="C").attempt("ls-files", "--error-unmatch", "--cached", *others, "--", *wanted)
    if done.returncode:
        complaint = os.fsdecode(done.stderr)
        missed = ", ".join(re.findall(r"pathspec ('.*') did not match", complaint))
        problem = f"no file matches the pathspec {missed}" if missed else complaint.removeprefix("fatal: ").strip()
        raise ScopeError(problem, "check the spelling" + ("" if untracked else "; --untracked adds untracked files"))


def maybe_modified(repository: Repository, pathspecs: Sequence[str]) -> set[str]:
    """Paths whose worktree file may differ from the index. A new timestamp is enough to be listed."""
    return set(split(repository.run("diff-files", "-z", "--name-only", "--ignore-submodules", "--", *pathspecs)))


def differences(repository: Repository, *arguments: str) -> dict[str, Difference]:
    """Run a diff command. A renamed file is listed under its new name."""
    command, *rest = arguments
    records = iter(split(repository.run(command, "-z", "--raw", "--no-abbrev", *rest)))
    found = {}
    for head in records:
        old_mode, new_mode, old, new, status = head[1:].split()
        path = next(records)
        path = next(records) if status[0] in "RC" else path
        found[path] = Difference(*(Entry(b, m) if int(m) else None for b, m in ((old, old_mode), (new, new_mode))))
    return found


def staged(repository: Repository, against: str = "HEAD", renames: bool = False) -> dict[str, Difference]:
    if against == "HEAD" and not repository.commit_named("HEAD"):
        against = repository.line("hash-object", "-t", "tree", "--stdin")
    options = ("--cached", "--ita-invisible-in-index", "-M" if renames else "--no-renames")
    return differences(repository, "diff-index", *options, against, "--")


def _update(repository: Repository, mode: str, stdin: bytes) -> None:
    settings = (
        # Expiring a shared index would leave the real index unreadable if this copy is thrown away.
        "splitIndex.sharedIndexExpire=never",
        "core.fsync=loose-object",
        "core.fsyncMethod=batch",
        *strict_filters(repository),
    )
    repository.run(*(word for setting in settings for word in ("-c", setting)), "update-index", "-z", mode, stdin=stdin)


def add(repository: Repository, added: Sequence[str]) -> None:
    """What `git add` does for tracked files."""
    if added:
        _update(repository, "--stdin", join(added))


def set_entries(repository: Repository, wanted: Mapping[str, Entry]) -> None:
    if wanted:
        _update(repository, "--index-info", join(f"{e.mode} {e.blob}\t{path}" for path, e in wanted.items()))


def write_blobs(repository: Repository, blobs: Sequence[bytes], scratch: str) -> None:
    names = [os.path.join(scratch, f"blob-{number}") for number in range(len(blobs))]
    for name, data in zip(names, blobs, strict=True):
        with open(name, "wb") as file:
            file.write(data)
    if names:
        listing = os.fsencode("".join(f"{name}\n" for name in names))
        repository.run(
            "-c",
            "core.fsync=loose-object",
            "hash-object",
            "-w",
            "--no-filters",
            "--stdin-paths",
            stdin=listing,
        )
