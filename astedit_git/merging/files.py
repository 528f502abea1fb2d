"""The files that the sides of a merge have changed, each with its version in the base and on either side."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ..git import index
from ..git.index import Difference, Entry
from ..git.repository import Repository
from .call import SIDES, Role

#: By side, how it differs from the base, with renames.
Changes = Mapping[Role, Mapping[str, Difference]]


@dataclass(eq=False, slots=True)
class Version:
    """A file in one of the three trees."""

    path: str
    entry: Entry
    #: Its bytes with the rewrites so far; None until they are read.
    data: bytes | None = None
    original: bytes = b""
    is_rewritten: bool = False

    @property
    def contents(self) -> bytes:
        """The bytes of a version that has been read."""
        assert self.data is not None
        return self.data


@dataclass(eq=False, slots=True)
class File:
    """One file, whatever it is called in each tree. A tree that lacks it has no version."""

    versions: dict[Role, Version] = field(default_factory=dict)
    #: Why it has to be merged from its originals; empty unless it has to.
    obstacle: str = ""
    #: Both sides have changed it alike, so it stays as they have it.
    is_agreed: bool = False

    @property
    def path(self) -> str:
        """Its name in the result, most likely."""
        base = self.versions.get(Role.BASE)
        new_names = [version.path for version in self.versions.values() if base is None or version.path != base.path]
        return next(iter(new_names), base.path if base else "")

    def differs_in(self, side: Role) -> bool:
        """Whether a side now differs from the base. If not, the merge takes the other side as it is."""
        base = self.versions.get(Role.BASE)
        version = self.versions.get(side)
        if base is None or version is None:
            return base is not version
        if base.is_rewritten or version.is_rewritten:
            return (base.path, base.data) != (version.path, version.data)
        return (base.path, base.entry.blob) != (version.path, version.entry.blob)


def changes_of(repository: Repository, trees: Mapping[Role, str]) -> Changes:
    return {side: index.between(repository, trees[Role.BASE], trees[side], renames=True) for side in SIDES}


def changed_files(changes: Changes, *, with_agreed: bool = False) -> list[File]:
    """The regular files that a side has changed. Those that both have changed alike count only `with_agreed`."""
    by_base_path: dict[str, File] = {}
    added = []
    for side in SIDES:
        for path, change in changes[side].items():
            is_agreed = change == changes[side.opposite].get(path)
            if is_agreed and not (with_agreed and change.old and change.new):
                continue
            if change.old is None:
                assert change.new is not None
                added.append(File({side: Version(path, change.new)}))
                continue
            base_path = change.renamed_from or path
            unchanged = File({role: Version(base_path, change.old) for role in Role})
            file = by_base_path.setdefault(base_path, unchanged)
            file.is_agreed = is_agreed
            if change.new is None:
                del file.versions[side]
            else:
                file.versions[side] = Version(path, change.new)
    files = [*by_base_path.values(), *added]
    return [file for file in files if all(version.entry.is_regular_file for version in file.versions.values())]


def names_changed_in(files: Iterable[File], side: Role) -> set[str]:
    """Every name of each file that a side has changed."""
    return {version.path for file in files if file.differs_in(side) for version in file.versions.values()}


def read_versions(repository: Repository, versions: Iterable[Version]) -> None:
    unread = [version for version in versions if version.data is None]
    contents = repository.read_objects(version.entry.blob for version in unread)
    for version in unread:
        version.data = version.original = contents[version.entry.blob]
