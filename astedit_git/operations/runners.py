"""Finds out whether a hook runner has taken unstaged edits out of the worktree.

A runner puts them back from a patch. If a file in that patch was changed meanwhile, pre-commit and
prek can lose all of them, and lint-staged and lefthook can put a line in the wrong place.
"""

import os
import re
from collections.abc import Mapping

from ..git import commits
from ..git.repository import Repository


def hidden_paths(repository: Repository) -> set[str] | None:
    """The paths whose edits are hidden, or None if that cannot be established."""
    patches = [os.path.join(repository.git_dir, "lint-staged_unstaged.patch")]
    patches.append(os.path.join(repository.git_path("info"), "lefthook-unstaged.patch"))
    patches = [patch for patch in patches if os.path.exists(patch)]
    if os.environ.get("PRE_COMMIT") == "1":
        if (more := _runner_patches()) is None:
            return None
        patches += more
    found = [commits.paths_in_patch(repository, patch) for patch in patches]
    return None if None in found else {path for paths in found for path in paths or ()}


def _runner_patches() -> list[str] | None:
    import psutil

    patches = None
    try:
        for process in psutil.Process().parents():
            if (runner := _runner(process.name(), process.cmdline())) is None:
                continue
            folder, name = _patch_place(runner, process.environ(), process.pid)
            if not os.path.isdir(folder):
                return None
            patches = patches or []
            folder = os.path.join(folder, "patches") if runner == "prek" else folder
            for file in os.listdir(folder) if os.path.isdir(folder) else ():
                path = os.path.join(folder, file)
                # Patches are never deleted, and process ids come round again.
                if name.fullmatch(file) and os.path.getmtime(path) > process.create_time() - 60:
                    patches.append(path)
    except psutil.AccessDenied:
        return patches  # The processes from here up belong to another user.
    except (psutil.Error, OSError):
        return None
    return patches


def _runner(name: str, command: list[str]) -> str | None:
    words = [os.path.basename(word).lower().removesuffix(".exe") for word in command[:4]]
    if name.lower().removesuffix(".exe") == "prek":
        return "prek"
    is_python = bool(words) and words[0].startswith(("python", "pypy"))
    return "pre-commit" if is_python and {"pre-commit", "pre_commit", "-mpre_commit"} & set(words[1:]) else None


def _patch_place(runner: str, env: Mapping[str, str], pid: int) -> tuple[str, re.Pattern[str]]:
    """The runner's home and the name of its patch. Neither is public API, so tests pin both."""
    home = env.get("HOME") or os.path.expanduser("~")
    caches = env.get("XDG_CACHE_HOME") or os.path.join(home, ".cache")
    if runner == "pre-commit":
        return env.get("PRE_COMMIT_HOME") or os.path.join(caches, runner), re.compile(rf"patch\d+-{pid}")
    caches = env.get("LOCALAPPDATA", caches) if os.name == "nt" else caches
    return os.path.expanduser(env.get("PREK_HOME") or os.path.join(caches, runner)), re.compile(rf"\d+-{pid}\.patch")
