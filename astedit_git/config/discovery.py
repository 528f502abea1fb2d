"""Finds rule files by their names: those that a repository holds, and those in a folder. Nothing is read here."""

import os

from .files import Files

RULE_FILES = (".astedit.yaml", ".astedit.yml")
RULE_FOLDER = ".astedit"
SGCONFIG_FILES = ("sgconfig.yml", "sgconfig.yaml")
#: For the rule files of sub-folders.
NESTED_PATHSPECS = tuple(f"*/{name}" for name in (*RULE_FILES, f"{RULE_FOLDER}/*"))
SNAPSHOT_FOLDER = "__snapshots__"

#: The locks of Emacs, and the files in which macOS keeps another file's attributes.
_SIDE_FILE_PREFIXES = (".#", "._")


def own_rule_paths(folder: str, files: Files) -> list[str]:
    """The rule files and the folder of rules that a folder holds under our names."""
    paths = [os.path.join(folder, name) for name in (*RULE_FILES, RULE_FOLDER)]
    return [path for path in paths if files.exists(path)]


def own_sgconfigs(folder: str, files: Files) -> list[str]:
    """The configurations that a folder holds under ast-grep's names. The first one counts."""
    paths = [os.path.join(folder, name) for name in SGCONFIG_FILES]
    return [path for path in paths if files.is_file(path)]


def files_at(path: str, files: Files) -> list[str]:
    """The files that a path stands for: the YAML files below a folder, or else the path itself, whatever its name."""
    if not files.is_folder(path):
        return [path]
    below = files.under(path, skips_folder=_is_skipped_folder)
    return [file for file in below if _may_hold_documents(os.path.basename(file))]


def is_rule_file_in(folder: str, path: str) -> bool:
    """Whether `files_at` would find a path in a folder. Both are spelt as git spells them, and the root as `.`."""
    prefix = "" if folder == "." else f"{folder}/"
    *folders, name = path.removeprefix(prefix).split("/")
    return path.startswith(prefix) and _may_hold_documents(name) and not any(map(_is_skipped_folder, folders))


def governed_folder(path: str) -> str:
    """The folder that a file under one of our names governs, with a final slash unless it is the root."""
    parts = path.split("/")
    ours = next(number for number, part in enumerate(parts) if part in (*RULE_FILES, RULE_FOLDER))
    return "".join(f"{part}/" for part in parts[:ours])


def stem_of(path: str) -> str:
    """`no-print` for `rules/no-print.yml`, and `astedit` for `.astedit.yaml`."""
    stem, _ = os.path.splitext(os.path.basename(path))
    return stem.lstrip(".")


def name_from_root(path: str, root: str) -> str:
    """A path as git spells it. One that is not below the root, the root itself included, stays as it is."""
    real = os.path.realpath(path)
    inside = os.path.join(root, "")
    if not real.startswith(inside):
        return path
    return real.removeprefix(inside).replace(os.sep, "/")


def is_yaml(path: str) -> bool:
    return path.lower().endswith((".yml", ".yaml"))


def _is_skipped_folder(name: str) -> bool:
    return name.startswith(".") or name == SNAPSHOT_FOLDER


def _may_hold_documents(name: str) -> bool:
    if name.startswith(_SIDE_FILE_PREFIXES) or name in SGCONFIG_FILES:
        return False
    return is_yaml(name)
