"""Rewrites a git tree by a recipe. It reads only blobs, so it works without a worktree, and it writes nothing."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ..git import index
from ..git.repository import Repository
from ..planning.context import Context
from ..planning.rewriting import BuiltRecipe, Job, Rewritten
from ..planning.scanner import Scanner
from ..planning.targets import Targets
from ..plans.new_objects import NewObjects
from ..plans.plan import Located, Skipped
from ..plans.record import TreeSelection
from ..rewrite.results import NOTHING, Status
from ..rewrite.rewriter import Target

#: Blobs are read this many at a time, to bound memory.
_BATCH = 4000


class RewrittenFile:
    """One file of a tree, before and after its rewrite. In a large tree those bytes are not all kept in memory."""

    def __init__(self, rewritten: Rewritten, objects: NewObjects) -> None:
        self.path = rewritten.path
        self.outcome = rewritten.outcome
        self.matches = rewritten.matches
        self.is_changed = rewritten.is_changed
        self.why_unformatted = rewritten.why_unformatted
        self._is_formatted = rewritten.is_formatted
        self._objects = objects
        self._versions = objects.add_versions(rewritten.before, rewritten.after)

    @property
    def before(self) -> bytes:
        return self._objects[self._versions.before]

    @property
    def after(self) -> bytes:
        return self._objects[self._versions.after]

    def in_memory(self) -> Rewritten:
        return Rewritten(self.path, self.before, self.after, self.outcome, self._is_formatted, self.why_unformatted)


@dataclass(frozen=True, slots=True)
class RewrittenTree:
    """What a recipe makes of a tree."""

    #: The files that have a match, in the order of their paths.
    files: tuple[RewrittenFile, ...] = ()
    skipped: tuple[Skipped, ...] = ()

    @property
    def changes(self) -> dict[str, RewrittenFile]:
        """The files that change, by path."""
        return {file.path: file for file in self.files if file.is_changed}

    @property
    def counts(self) -> Counter[str]:
        """Replacements by rule."""
        counts: Counter[str] = Counter()
        for file in self.files:
            counts.update(match.rule for match in file.matches if match.status is Status.REWRITTEN)
        return counts

    @property
    def unformatted(self) -> list[str]:
        return [file.path for file in self.files if file.why_unformatted]

    @property
    def held(self) -> list[Located]:
        return list(self._left_as(Status.HELD))

    @property
    def unsearched(self) -> list[Located]:
        return list(self._left_as(Status.UNSEARCHED))

    def _left_as(self, status: Status) -> Iterator[Located]:
        """The matches with this status, where they stand in the new tree."""
        for file in self.files:
            for match in file.matches:
                if match.status is status:
                    yield Located(file.path, match._replace(region=match.moved or match.region))


@dataclass(frozen=True, slots=True)
class _TreeFile:
    path: str
    target: Target
    blob: str


def rewrite_tree(
    context: Context,
    view: Repository,
    built: BuiltRecipe,
    selection: TreeSelection,
    in_place_of_blobs: Mapping[str, bytes] | None = None,
) -> RewrittenTree:
    """Rewrite the selected files of a tree. `view` is the repository as `commits.view_of` gives it for that tree.

    `in_place_of_blobs` has, by path, other contents to start from.
    """
    texts = in_place_of_blobs or {}
    files = _files_in_scope(view, built, selection)
    scanner = Scanner(context, built)
    objects = NewObjects()
    matched = []
    skipped = []
    for start in range(0, len(files), _BATCH):
        batch = files[start : start + _BATCH]
        contents = view.read_objects(file.blob for file in batch)
        jobs = []
        for file in batch:
            data = texts.get(file.path, contents[file.blob])
            jobs.append(Job(file.path, file.target, data, selection.matches_in(file.path)))
        for rewritten in scanner.rewrite(jobs):
            if rewritten.outcome.skipped:
                skipped.append(Skipped(rewritten.path, rewritten.outcome.skipped))
            elif rewritten.outcome != NOTHING:
                matched.append(RewrittenFile(rewritten, objects))
    return RewrittenTree(tuple(matched), tuple(skipped))


def _files_in_scope(view: Repository, built: BuiltRecipe, selection: TreeSelection) -> list[_TreeFile]:
    entries = index.entries(view, built.recipe.pathspecs)
    chosen = selection.among(entries)
    regular = {path: entry for path, entry in entries.items() if path in chosen and entry.is_regular_file}
    targets = Targets(view, built, in_worktree=False).of(regular)
    return [_TreeFile(path, target, regular[path].blob) for path, target in targets.items()]
