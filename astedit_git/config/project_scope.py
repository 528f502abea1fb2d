"""Keeps the rules of an ast-grep project to the files that ast-grep itself would scan.

It scans the current folder, and passes over hidden folders and whatever `.ignore` or git's ignore files list, even
if git tracks it. What is found here is stored with the rules, so a plan and a commit record need no ignore file.
"""

import os
import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ..git import index
from ..git.repository import Repository, join, split
from ..git.worktree import is_safe
from ..rules.ruleset import RuleSet

#: A folder in which more files than this are ignored, and no other, is listed in their place.
_MOST_FILES_LISTED = 10


def ignored_paths(repository: Repository, rules: RuleSet, pathspecs: Sequence[str], untracked: bool) -> list[str]:
    """The source files that ast-grep passes over, and folders of them. A path that is named outright is not."""
    kinds = ["--cached", "--others"] if untracked else ["--cached"]
    named = [spec.rstrip("/") for spec in pathspecs]
    with tempfile.TemporaryDirectory() as scratch:
        with open(patterns := os.path.join(scratch, "patterns"), "wb") as file:
            file.write(os.fsencode("\n".join([".*/", *map(_exactly, _ignored_by_git(repository, pathspecs))])))
        listed = _listed_as_ignored(repository, pathspecs, kinds, patterns)
        named_folders = tuple(f"{path}/" for path in named if _is_ignored_folder(repository, path, patterns))
    ignored = {path for path in listed if rules.language_of(path) and not path.startswith(named_folders)}
    ignored.difference_update(named)
    if len(ignored) <= _MOST_FILES_LISTED:
        return sorted(ignored)
    scanned = (path for path in index.paths(repository, (), *kinds) if path not in ignored and rules.language_of(path))
    return _with_whole_folders(ignored, scanned)


def _listed_as_ignored(repository: Repository, specs: Sequence[str], kinds: Sequence[str], patterns: str) -> list[str]:
    """The other patterns go in a file, because then a `!` line in an `.ignore` overrules them, as in ast-grep."""
    options = ("--ignored", f"--exclude-from={patterns}", "--exclude-per-directory=.ignore")
    return index.paths(repository, specs, *kinds, *options)


def _ignored_by_git(repository: Repository, specs: Sequence[str]) -> list[str]:
    """The tracked files that git's ignore files list. A folder that they list stands for its files."""
    files = index.paths(repository, specs, "--cached", "--ignored", "--exclude-standard")
    if not files:
        return []
    around = {f"./{folder[:-1]}" for path in files for folder in _folders_of(path)}
    answer = repository.attempt("check-ignore", "--no-index", "-z", "--stdin", stdin=join(around)).stdout
    folders = {f"{path.removeprefix('./')}/" for path in split(answer)}
    return sorted({next((folder for folder in _folders_of(path) if folder in folders), path) for path in files})


def _is_ignored_folder(repository: Repository, path: str, patterns: str) -> bool:
    """git applies `.ignore` files only to entries of an index, so the folder is made a submodule in a scratch one."""
    if not (is_safe(path) and os.path.isdir(os.path.join(repository.root, path))):
        return False
    with tempfile.TemporaryDirectory() as scratch:
        aside = repository.with_env(GIT_INDEX_FILE=os.path.join(scratch, "index"))
        index.set_entries(aside, {path: index.Entry(repository.blob_id(b""), "160000")})
        return bool(_listed_as_ignored(aside, (), ["--cached"], patterns))


def _exactly(path: str) -> str:
    """An ignore pattern for this path alone."""
    return "/" + re.sub(r"[\\*?\[ ]", r"\\\g<0>", path).replace("\n", "?")


def _folders_of(path: str) -> Iterator[str]:
    """Outermost first, each with its final slash."""
    return (path[: slash.end()] for slash in re.finditer("/", path))


def _with_whole_folders(ignored: set[str], scanned: Iterable[str]) -> list[str]:
    in_use = {folder for path in scanned for folder in _folders_of(path)}
    sizes = Counter(folder for path in ignored for folder in _folders_of(path) if folder not in in_use)

    def outermost(path: str) -> str:
        return next((folder for folder in _folders_of(path) if sizes[folder] > _MOST_FILES_LISTED), path)

    return sorted(set(map(outermost, ignored)))
