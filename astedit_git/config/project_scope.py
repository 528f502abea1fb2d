"""Keeps the rules of an ast-grep project to the files that ast-grep itself would scan.

It scans the current folder, and passes over hidden folders and whatever `.ignore` or git's ignore files list, even
if git tracks it. What is found here is stored with the rules, so a plan and a commit record need no ignore file.

With `gen/` in `.ignore`, the answer is `["gen/a.py", "gen/b.py"]`, or `["gen/"]` if that folder holds many files.
"""

import os
import re
import tempfile
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from ..git import index
from ..git.repository import Repository, join, split
from ..git.worktree import is_safe
from ..rules.ruleset import RuleSet

#: A folder in which more files than this are ignored, and no other, is listed in their place.
_MOST_FILES_LISTED = 10
_HIDDEN_FOLDERS = ".*/"


def ignored_paths(repository: Repository, rules: RuleSet, pathspecs: Sequence[str], untracked: bool) -> list[str]:
    """The source files that ast-grep passes over, and folders of them. A path that is named outright is not."""
    kinds = ["--cached"]
    if untracked:
        kinds.append("--others")
    ignored = {path for path in _ignored_files(repository, pathspecs, kinds) if rules.language_of(path)}
    if len(ignored) <= _MOST_FILES_LISTED:
        return sorted(ignored)
    others = [path for path in index.paths(repository, (), *kinds) if path not in ignored]
    scanned = [path for path in others if rules.language_of(path)]
    return _with_whole_folders(ignored, scanned)


def _ignored_files(repository: Repository, pathspecs: Sequence[str], kinds: Sequence[str]) -> list[str]:
    """The files that are hidden or ignored, less those that are named or lie in an ignored folder that is named."""
    named = [spec.rstrip("/") for spec in pathspecs]
    patterns = [_HIDDEN_FOLDERS, *map(_exactly, _ignored_by_git(repository, pathspecs))]
    with tempfile.TemporaryDirectory() as scratch:
        pattern_file = os.path.join(scratch, "patterns")
        with open(pattern_file, "wb") as file:
            file.write(os.fsencode("\n".join(patterns)))
        listed = _listed_as_ignored(repository, pathspecs, kinds, pattern_file)
        named_folders = tuple(f"{path}/" for path in named if _is_ignored_folder(repository, path, pattern_file))
    named_paths = set(named)
    return [path for path in listed if path not in named_paths and not path.startswith(named_folders)]


def _listed_as_ignored(
    repository: Repository, pathspecs: Sequence[str], kinds: Sequence[str], pattern_file: str
) -> list[str]:
    """The files that an `.ignore` or the file of patterns lists.

    The patterns are in a file because then a `!` line in an `.ignore` overrules them, as in ast-grep.
    """
    options = ("--ignored", f"--exclude-from={pattern_file}", "--exclude-per-directory=.ignore")
    return index.paths(repository, pathspecs, *kinds, *options)


def _ignored_by_git(repository: Repository, pathspecs: Sequence[str]) -> list[str]:
    """The tracked files that git's ignore files list. A folder that they list stands for its files."""
    files = index.paths(repository, pathspecs, "--cached", "--ignored", "--exclude-standard")
    if not files:
        return []
    # Without the `./`, git would read a leading colon as pathspec magic.
    asked = {f"./{folder.removesuffix('/')}" for folder in _folders_of_all(files)}
    answer = repository.attempt("check-ignore", "--no-index", "-z", "--stdin", stdin=join(asked)).stdout
    folders = {f"{path.removeprefix('./')}/" for path in split(answer)}
    return _replaced_by_folders(files, folders)


def _is_ignored_folder(repository: Repository, path: str, pattern_file: str) -> bool:
    """Whether a path is a folder that is itself listed as ignored.

    git applies `.ignore` files only to entries of an index, so the folder is made a submodule in a scratch one.
    """
    if not is_safe(path) or not os.path.isdir(os.path.join(repository.root, path)):
        return False
    with tempfile.TemporaryDirectory() as scratch:
        aside = repository.with_env(GIT_INDEX_FILE=os.path.join(scratch, "index"))
        index.set_entries(aside, {path: index.Entry(repository.blob_id(b""), index.SUBMODULE_MODE)})
        return bool(_listed_as_ignored(aside, (), ["--cached"], pattern_file))


def _exactly(path: str) -> str:
    """An ignore pattern for this path alone."""
    escaped = re.sub(r"[\\*?\[ ]", r"\\\g<0>", path)
    return "/" + escaped.replace("\n", "?")


def _with_whole_folders(ignored: Collection[str], scanned: Iterable[str]) -> list[str]:
    """The ignored files, with a folder in place of its files if they are many and none in it is scanned."""
    in_use = set(_folders_of_all(scanned))
    sizes = Counter(_folders_of_all(ignored))
    large = {folder for folder, size in sizes.items() if size > _MOST_FILES_LISTED}
    return _replaced_by_folders(ignored, large - in_use)


def _replaced_by_folders(paths: Iterable[str], folders: Collection[str]) -> list[str]:
    """The paths in order, each replaced by the outermost of these folders that holds it, if one does."""
    return sorted({_outermost(path, folders) for path in paths})


def _outermost(path: str, folders: Collection[str]) -> str:
    for folder in _folders_of(path):
        if folder in folders:
            return folder
    return path


def _folders_of(path: str) -> list[str]:
    """The folders that hold a path, outermost first: `a/` and `a/b/` for `a/b/c.py`."""
    return [path[: slash.end()] for slash in re.finditer("/", path)]


def _folders_of_all(paths: Iterable[str]) -> list[str]:
    """Each folder once for every path that it holds."""
    return [folder for path in paths for folder in _folders_of(path)]
