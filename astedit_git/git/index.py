"""Reads and changes the index."""

import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from ..errors import GitError, ScopeError
from . import pathspec
from .filters import strict_filters
from .repository import Command, Repository, join, split, with_settings

SYMLINK_MODE = "120000"
SUBMODULE_MODE = "160000"
#: A regular file's mode goes on with its permissions: `100644`, or `100755` if it is executable.
_REGULAR_FILE_TYPE = "100"
#: A diff gives this mode to the side on which a path is absent.
_ABSENT_MODE = "000000"
#: More paths than this are picked out of a whole listing, to stay within the command line's length.
_MAX_ARGUMENTS = 64
#: Starting git's threads takes longer than looking at a few files does.
FOR_FEW_FILES = ("-c", "core.preloadIndex=false")
#: What `pathspec.from_root` makes of the root.
_EVERYTHING = (".", ":().")


class Flag(StrEnum):
    """What keeps git from treating an entry as usual. The value is stored in plans, and is part of their ids."""

    NONE = ""
    CONFLICTED = "conflicted"
    SKIP_WORKTREE = "skip-worktree"
    ASSUME_UNCHANGED = "assume-unchanged"


#: `ls-files -v` tags a skip-worktree entry `S` and others `H`, in lower case if they are assumed unchanged.
_FLAG_FOR_TAG = {"h": Flag.ASSUME_UNCHANGED, "S": Flag.SKIP_WORKTREE, "s": Flag.SKIP_WORKTREE}


class Entry(NamedTuple):
    """What the index or a tree holds for one path."""

    blob: str
    mode: str
    flag: Flag = Flag.NONE

    @property
    def is_regular_file(self) -> bool:
        return self.mode.startswith(_REGULAR_FILE_TYPE)

    @property
    def is_symlink(self) -> bool:
        return self.mode == SYMLINK_MODE

    @property
    def is_submodule(self) -> bool:
        return self.mode == SUBMODULE_MODE


class Difference(NamedTuple):
    """One path of a raw diff. A side on which it is absent is None."""

    old: Entry | None
    new: Entry | None
    #: Its name on the old side, if it was renamed.
    renamed_from: str | None = None


class Stage(NamedTuple):
    """One version of a conflicted path: 1 is the base's, 2 is ours and 3 is theirs."""

    path: str
    number: int
    entry: Entry

    @classmethod
    def parse(cls, item: str) -> "Stage":
        """The stage that git lists as `MODE BLOB NUMBER`, a tab and the path."""
        head, _, path = item.partition("\t")
        mode, blob, number = head.split()
        return cls(path, int(number), Entry(blob, mode))


def narrowing(paths: Collection[str]) -> list[str]:
    """Pathspecs that cover at least these paths."""
    if len(paths) > _MAX_ARGUMENTS:
        return []
    return [pathspec.literal(path) for path in paths]


def entries(repository: Repository, pathspecs: Sequence[str] = ()) -> dict[str, Entry]:
    """The entries by path. A conflicted path has several, of which this keeps the last."""
    return dict(_entries_in(repository.run("ls-files", "-z", "--stage", "-v", "--", *pathspecs)))


@lru_cache(maxsize=2)
def _entries_in(listing: bytes) -> Mapping[str, Entry]:
    """One command often gets the same listing several times, as `list` does for each plan."""
    found = {}
    for item in split(listing):
        head, _, path = item.partition("\t")
        tag, mode, blob, stage = head.split()
        if stage == "0":
            found[path] = Entry(blob, mode, _FLAG_FOR_TAG.get(tag, Flag.NONE))
        else:
            found[path] = Entry(blob, mode, Flag.CONFLICTED)
    return found


def paths(repository: Repository, pathspecs: Sequence[str], *options: str) -> list[str]:
    """What `git ls-files` lists with these options."""
    return split(repository.run(*paths_command(pathspecs, *options)))


def paths_command(pathspecs: Sequence[str], *options: str) -> Command:
    return "ls-files", "-z", *options, "--", *pathspecs


def require_matches(repository: Repository, pathspecs: Sequence[str], untracked: bool) -> None:
    """Raise if a pathspec names no file, as a misspelt one does."""
    wanted = [spec for spec in pathspecs if not pathspec.is_exclusion(spec) and spec not in _EVERYTHING]
    if not wanted:
        return
    options = ["--error-unmatch", "--cached"]
    if untracked:
        options += ["--others", "--exclude-standard"]
    # git's complaint is read, so it must not be translated.
    done = repository.with_env(LC_ALL="C").attempt("ls-files", *options, "--", *wanted)
    if done.returncode == 0:
        return
    hint = "check the spelling"
    if not untracked:
        hint += "; --untracked adds untracked files"
    complaint = os.fsdecode(done.stderr)
    missed = re.findall(r"pathspec ('.*') did not match", complaint)
    if missed:
        raise ScopeError(f"no file matches the pathspec {', '.join(missed)}", hint)
    raise ScopeError(complaint.removeprefix("fatal: ").strip(), hint)


def maybe_modified(repository: Repository, pathspecs: Sequence[str]) -> set[str]:
    """Paths whose worktree file may differ from the index. A new timestamp is enough to be listed."""
    return set(split(repository.run(*maybe_modified_command(pathspecs))))


def maybe_modified_command(pathspecs: Sequence[str]) -> Command:
    are_files = pathspecs and all(spec.startswith(pathspec.literal("")) for spec in pathspecs)
    settings = FOR_FEW_FILES if are_files else ()
    return *settings, "diff-files", "-z", "--name-only", "--ignore-submodules", "--", *pathspecs


def differences(repository: Repository, command: str, *arguments: str) -> dict[str, Difference]:
    """What a diff command finds, by path. A renamed file is listed under its new name."""
    return differences_in(repository.run(*diff_command(command, *arguments)))


def diff_command(command: str, *arguments: str) -> Command:
    return command, "-z", "--raw", "--no-abbrev", *arguments


def differences_in(output: bytes) -> dict[str, Difference]:
    """Reads what a `diff_command` prints."""
    items = iter(split(output))
    found = {}
    # `:100644 100644 OLD NEW M` is followed by the path; for a rename or a copy, by the old and the new one.
    for head in items:
        old_mode, new_mode, old_blob, new_blob, status = head.removeprefix(":").split()
        renamed_from = None
        if status.startswith(("R", "C")):
            renamed_from = next(items)
        path = next(items)
        found[path] = Difference(_side(old_blob, old_mode), _side(new_blob, new_mode), renamed_from)
    return found


def between(repository: Repository, old: str, new: str, *, renames: bool = False) -> dict[str, Difference]:
    """How two trees, or those of two commits, differ."""
    rename_option = "-M" if renames else "--no-renames"
    return differences(repository, "diff-tree", "-r", "--ignore-submodules=none", rename_option, old, new, "--")


def new_names(changes: Mapping[str, Difference]) -> dict[str, str]:
    """The new name of each renamed file, by its old one."""
    return {change.renamed_from: path for path, change in changes.items() if change.renamed_from}


def _side(blob: str, mode: str) -> Entry | None:
    if mode == _ABSENT_MODE:
        return None
    return Entry(blob, mode)


def staged(repository: Repository, against: str = "HEAD", renames: bool = False) -> dict[str, Difference]:
    """How the index differs from a commit."""
    try:
        return differences_in(repository.run(*staged_command(against, renames)))
    except GitError:
        if against != "HEAD" or repository.commit_named("HEAD"):
            raise
    # Before the first commit, git compares with the empty tree.
    return staged(repository, repository.empty_tree, renames)


def staged_command(against: str = "HEAD", renames: bool = False) -> Command:
    rename_option = "-M" if renames else "--no-renames"
    return diff_command("diff-index", "--cached", "--ita-invisible-in-index", rename_option, against, "--")


def add(repository: Repository, added: Sequence[str]) -> None:
    """What `git add` does for tracked files."""
    if added:
        _update(repository, "--stdin", join(added))


def set_entries(repository: Repository, wanted: Mapping[str, Entry]) -> None:
    """Put these entries in the index, whatever the worktree holds."""
    if wanted:
        items = (f"{entry.mode} {entry.blob}\t{path}" for path, entry in wanted.items())
        _update(repository, "--index-info", join(items))


def set_conflicts(repository: Repository, stages: Sequence[Stage]) -> None:
    """Put these stages in the place of their paths' entries."""
    if not stages:
        return
    absent = "0" * len(stages[0].entry.blob)
    removals = [f"0 {absent}\t{path}" for path in dict.fromkeys(stage.path for stage in stages)]
    additions = [f"{stage.entry.mode} {stage.entry.blob} {stage.number}\t{stage.path}" for stage in stages]
    _update(repository, "--index-info", join([*removals, *additions]))


def remove(repository: Repository, removed: Collection[str]) -> None:
    if removed:
        repository.run("update-index", "--force-remove", "-z", "--stdin", stdin=join(removed))


def _update(repository: Repository, option: str, stdin: bytes) -> None:
    settings = with_settings(
        # Expiring a shared index would leave the real index unreadable if this copy is thrown away.
        "splitIndex.sharedIndexExpire=never",
        "core.fsync=loose-object",
        "core.fsyncMethod=batch",
        *strict_filters(repository),
    )
    repository.run(*settings, "update-index", "-z", option, stdin=stdin)


def write_blobs(repository: Repository, blobs: Iterable[bytes], scratch: str) -> None:
    """Add blobs to the repository exactly as they are. One git reads them all, from files in the folder `scratch`."""
    listing = []
    for number, data in enumerate(blobs):
        name = os.path.join(scratch, f"blob-{number}")
        with open(name, "wb") as file:
            file.write(data)
        listing.append(os.fsencode(f"{name}\n"))
    if not listing:
        return
    settings = with_settings("core.fsync=loose-object")
    repository.run(*settings, "hash-object", "-w", "--no-filters", "--stdin-paths", stdin=b"".join(listing))
