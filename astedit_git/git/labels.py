"""Gives the sides of a merge their usual names, where `git merge-tree` has called them by the ids of commits.

A name stands after a conflict marker, in a message, and in the path of a file that had to be moved aside.
"""

import os
import re
import tempfile
from collections.abc import Mapping, Sequence

from . import commits, index, trees
from .index import Stage
from .merges import Merged
from .repository import Repository

#: The marker of the base has a short id.
_MARKER = re.compile(rb"(?m)^([<|>]+ )([0-9a-f]{4,64})(?=[:\r\n])")


def relabelled(repository: Repository, merged: Merged, labels: Mapping[str, str]) -> Merged:
    """The merge with each commit in `labels` called by its label."""
    if not merged.stages:
        return merged._replace(messages=_messages(merged, {}, labels))
    with commits.view_of(repository, merged.tree) as view:
        entries = index.entries(view)
        conflicted = {stage.path for stage in merged.stages}
        moves = {path: _path(path, labels) for path in conflicted}
        moves = {old: new for old, new in moves.items() if new not in entries and old != new}
        present = {path: entries[path] for path in conflicted if path in entries}
        index.remove(view, moves)
        index.set_entries(view, {new: present[old] for old, new in moves.items() if old in present})
        tree = view.line("write-tree", "--missing-ok")

    files = {moves.get(path, path): entry for path, entry in present.items() if entry.is_regular_file}
    contents = repository.read_objects(entry.blob for entry in files.values())
    marked = {path: (entry.mode, _markers(contents[entry.blob], labels)) for path, entry in files.items()}
    stages = _with_markers_renamed(repository, merged.stages, labels)
    return merged._replace(
        tree=trees.with_contents(repository, tree, marked),
        stages=tuple(stage._replace(path=moves.get(stage.path, stage.path)) for stage in stages),
        messages=_messages(merged, moves, labels),
    )


def _with_markers_renamed(repository: Repository, stages: Sequence[Stage], labels: Mapping[str, str]) -> list[Stage]:
    """A stage has markers of its own if its file was merged once already, on its way to a name that is taken."""
    contents = repository.read_objects(stage.entry.blob for stage in stages if stage.entry.is_regular_file)
    renamed = {blob: _markers(data, labels) for blob, data in contents.items()}
    with tempfile.TemporaryDirectory() as scratch:
        index.write_blobs(repository, [data for blob, data in renamed.items() if data != contents[blob]], scratch)
    blobs = {blob: repository.blob_id(data) for blob, data in renamed.items()}
    return [
        stage._replace(entry=stage.entry._replace(blob=blobs.get(stage.entry.blob, stage.entry.blob)))
        for stage in stages
    ]


def _path(path: str, labels: Mapping[str, str]) -> str:
    for commit, label in labels.items():
        path = path.replace(f"~{commit}", "~" + label.replace("/", "_"))
    return path


def _markers(data: bytes, labels: Mapping[str, str]) -> bytes:
    def renamed(marker: re.Match[bytes]) -> bytes:
        for commit, label in labels.items():
            if commit.encode().startswith(marker[2]):
                return marker[1] + os.fsencode(label)
        return marker[0]

    return _MARKER.sub(renamed, data)


def _messages(merged: Merged, moves: Mapping[str, str], labels: Mapping[str, str]) -> tuple[str, ...]:
    lines = []
    for line in merged.messages:
        for old, new in (*moves.items(), *labels.items()):
            line = line.replace(old, new)
        lines.append(line)
    return tuple(lines)
