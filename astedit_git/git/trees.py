"""Makes a tree from another with some files changed. It reads and writes only the folders above those files."""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Mapping

from . import index
from .index import Entry
from .repository import Repository, join, split

_FOLDER_MODE = "040000"


def with_entries(repository: Repository, tree: str, changed: Mapping[str, Entry]) -> str:
    """A tree, or that of a commit, with these files put in."""
    folders = {"", *(folder for path in changed for folder in _folders_above(path))}
    contents = _contents_of(repository, tree, folders)
    for path, entry in changed.items():
        folder, name = posixpath.split(path)
        contents[folder][name] = f"{entry.mode} blob {entry.blob}"

    by_depth = defaultdict(list)
    for folder in folders - {""}:
        by_depth[folder.count("/")].append(folder)
    for depth in sorted(by_depth, reverse=True):
        made = _make(repository, [contents[folder] for folder in by_depth[depth]])
        for folder, oid in zip(by_depth[depth], made, strict=True):
            parent, name = posixpath.split(folder)
            contents[parent][name] = f"{_FOLDER_MODE} tree {oid}"
    return _make(repository, [contents[""]])[0]


def with_contents(repository: Repository, tree: str, changed: Mapping[str, tuple[str, bytes]]) -> str:
    """As `with_entries`, for files that are given by their mode and their bytes."""
    import tempfile

    if not changed:
        return tree
    with tempfile.TemporaryDirectory() as scratch:
        index.write_blobs(repository, [data for _, data in changed.values()], scratch)
    entries = {path: Entry(repository.blob_id(data), mode) for path, (mode, data) in changed.items()}
    return with_entries(repository, tree, entries)


def _folders_above(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[:length]) for length in range(1, len(parts))]


def _contents_of(repository: Repository, tree: str, folders: Collection[str]) -> dict[str, dict[str, str]]:
    """By folder and then by name, git's `MODE TYPE ID` for each entry."""
    # With a final slash, a folder stands for its entries.
    wanted = index.narrowing([f"{folder}/" if folder else "." for folder in folders])
    if wanted:
        contents = _by_folder(repository.run("ls-tree", "-z", "-t", "--full-tree", tree, "--", *wanted), folders)
        # On macOS git respells the accents in its arguments, and then finds nothing in a folder that has them.
        existing = (folder for folder in folders if posixpath.basename(folder) in contents[posixpath.dirname(folder)])
        if all(contents[folder] for folder in existing):
            return contents
    return _by_folder(repository.run("ls-tree", "-z", "-t", "-r", "--full-tree", tree), folders)


def _by_folder(listing: bytes, folders: Collection[str]) -> dict[str, dict[str, str]]:
    contents: dict[str, dict[str, str]] = {folder: {} for folder in folders}
    for item in split(listing):
        head, _, path = item.partition("\t")
        folder, name = posixpath.split(path)
        if folder in contents:
            contents[folder][name] = head
    return contents


def _make(repository: Repository, folders: list[dict[str, str]]) -> list[str]:
    """The ids of new trees with these entries. An empty item ends each."""
    items = []
    for entries in folders:
        items += [*(f"{head}\t{name}" for name, head in entries.items()), ""]
    return repository.run("mktree", "-z", "--missing", "--batch", stdin=join(items)).decode().split()
