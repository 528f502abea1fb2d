"""Finds the oldest release of its language that each project in a repository says it runs on."""

import os
import posixpath
from collections.abc import Callable, Iterable, Mapping

from ..git import index
from ..git.repository import Command, Repository, split
from ..languages import catalog
from ..languages.base import Language
from .files import Files

#: By language, and then by the folder that declares it, a release. A folder ends in a slash, and the root is empty.
Versions = Mapping[str, Mapping[str, str]]


def pathspecs(names: Iterable[str] = catalog.WITH_VERSIONS) -> list[str]:
    """The pathspecs of the files that can declare a release of these languages, and of any whose names end so."""
    # git compares a single `*` and a suffix much more quickly than a glob with `**`.
    return [f"*{file}" for name in names for file in catalog.load_language(name).version_files]


def list_command(name: str) -> Command:
    """The command that lists those files for one language."""
    return index.paths_command(pathspecs([name]))


def in_worktree(repository: Repository, files: Files, names: Iterable[str] = catalog.WITH_VERSIONS) -> Versions:
    """The releases that tracked files declare for these languages."""

    def location(path: str) -> str:
        return os.path.join(repository.root, path)

    versions = {}
    for name in names:
        present = [path for path in split(repository.run(*list_command(name))) if files.is_file(location(path))]
        versions[name] = _declared(catalog.load_language(name), present, lambda path: files.read(location(path)))
    return _without_empty(versions)


def in_index(repository: Repository) -> Versions:
    return _without_empty({name: _declared_in_index(repository, name) for name in catalog.WITH_VERSIONS})


def version_for(path: str, language: str, versions: Versions) -> str | None:
    """The release of the nearest folder above a path that declares one."""
    by_folder = versions.get(language)
    end = len(path)
    while by_folder and end >= 0:
        end = path.rfind("/", 0, end)
        folder = path[: end + 1]
        if folder in by_folder:
            return by_folder[folder]
    return None


def _declared_in_index(repository: Repository, name: str) -> dict[str, str]:
    entries = index.entries(repository, pathspecs([name]))
    blobs = {path: entry.blob for path, entry in entries.items() if entry.is_regular_file}
    contents = repository.read_objects(blobs.values())
    return _declared(catalog.load_language(name), blobs, lambda path: contents[blobs[path]])


def _declared(language: Language, paths: Iterable[str], read: Callable[[str], bytes]) -> dict[str, str]:
    by_folder: dict[str, str] = {}
    for path in sorted(paths):
        file_name = posixpath.basename(path)
        if file_name not in language.version_files:
            continue
        version = language.declared_version(file_name, read(path).decode("utf-8-sig", "replace"))
        if version:
            by_folder.setdefault(path.removesuffix(file_name), version)
    return by_folder


def _without_empty(versions: Versions) -> Versions:
    return {name: by_folder for name, by_folder in versions.items() if by_folder}
