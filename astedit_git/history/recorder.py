"""Works out the commit for a plan's index side, before anything is written.

The result is stored with the plan's new state as a commit that is due, and `commit.finish` makes it.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from ..errors import CommitError
from ..formatting.settings import in_use
from ..git import attributes, commits, index, pathspec
from ..git.repository import Repository
from ..languages.catalog import has_no_extension
from ..planning.listing import Listing, list_files
from ..planning.rewriting import BuiltRecipe
from ..plans import record
from ..plans.plan import DueCommit, Plan
from ..plans.recipe import LineRanges, Selection
from ..plans.record import Record, TreeSelection
from ..rewrite.results import Status
from ..skips import Skip
from .commit import is_merging

#: `verify` skips these files by itself, so the record need not name them.
_ALWAYS_SKIPPED = (Skip.UNKNOWN_LANGUAGE, Skip.SUBMODULE, Skip.GENERATED)
#: A record lists this many omitted files even where listing the chosen ones would be shorter.
_FEW_OMITTED = 20
_BY_HAND = "leave out --commit, and commit the staged rewrite yourself"


@dataclass(frozen=True, slots=True)
class CommitContent:
    """What one commit changes."""

    #: By path, the id of the new contents in the plan's object store.
    files: Mapping[str, str]
    #: By path, the lines that counted, if not all did.
    lines: Mapping[str, LineRanges]
    #: Replacements by rule.
    counts: Mapping[str, int]
    #: The paths that a formatter may have shaped, those in which it took the rewrite back included.
    formatted: Collection[str]
    #: The one rule that it is for, in a commit for each rule.
    rule: str | None = None


class Recorder:
    """Works out the commits for a plan, whose messages start with `text`. Making one checks that they can be made."""

    def __init__(self, repository: Repository, plan: Plan, text: str | None) -> None:
        self._repository = repository
        self._plan = plan
        self._text = text
        if is_merging(repository):
            raise CommitError("cannot commit during a merge; nothing was written", f"conclude it first, or {_BY_HAND}")
        self._head = repository.commit_named("HEAD")
        self._staged = index.staged(repository, self._head or "HEAD")
        self._refuse_unverifiable()

    def _refuse_unverifiable(self) -> None:
        files = [file for file in self._plan.files if file.index]
        mixed = [file.path for file in files if file.path in self._staged]
        if mixed:
            problem = "planned files have other staged changes; nothing was written"
            raise CommitError(problem, f"commit or unstage those first, or {_BY_HAND}", mixed)
        opaque = [file.path for file in files if file.filtered]
        if opaque:
            raise CommitError("a commit of filtered files could not be verified; nothing was written", _BY_HAND, opaque)

    def single_commit(self, built: BuiltRecipe, *, is_whole_plan: bool) -> tuple[DueCommit, ...]:
        """One commit for all the rules; none if the plan reaches only the worktree."""
        plan = self._plan
        content = CommitContent(
            files={file.path: file.index.after for file in plan.files if file.index},
            lines={file.path: file.lines for file in plan.files if file.index and file.lines is not None},
            counts=sum(plan.counts().values(), Counter[str]()),
            formatted=_maybe_formatted(plan),
        )
        if not content.files:
            return ()
        selection = plan.selection
        if not is_whole_plan:
            selection = selection._replace(paths=tuple(content.files))
        return (self.commit(built, selection, content),)

    def commit(self, built: BuiltRecipe, selection: Selection, content: CommitContent) -> DueCommit:
        """The commit in which a recipe writes this content."""
        assert self._head is not None, "without a commit, every tracked file has staged changes"
        listing = list_files(self._repository, built, selection)
        # Whoever verifies the commit needs no formatter for any other language.
        formatted = set(content.formatted)
        languages = (candidate.target.language for candidate in listing.candidates if candidate.path in formatted)
        recipe = built.recipe._replace(formatted=in_use(built.recipe.formatted, languages))
        recorded = Record(recipe, self._selection_in_head(built, selection, listing, content))
        if recipe.goes_by_names_alone:
            recorded = replace(recorded, format=record.LAST_BY_NAMES_ALONE)
        return DueCommit(
            text=self._text,
            rule=content.rule,
            counts=dict(content.counts),
            files=content.files,
            record=record.spell(recorded),
            head=self._head,
        )

    def _selection_in_head(
        self, built: BuiltRecipe, selection: Selection, listing: Listing, content: CommitContent
    ) -> TreeSelection:
        """The selection with which the recipe makes exactly this content of HEAD's tree."""
        unseen = (self._unseen(built, listing) | self._marked_otherwise(built, listing, content)).difference(
            content.files
        )
        was_narrowed = bool(selection.base) or selection.paths is not None
        if was_narrowed or len(unseen) > max(_FEW_OMITTED, len(content.files)):
            declined = {path: keys for path, keys in selection.declined.items() if path in content.files}
            return TreeSelection(paths=tuple(content.files), lines=content.lines, declined=declined)
        return TreeSelection(omitted=tuple(sorted(unseen)), lines=content.lines, declined=selection.declined)

    def _unseen(self, built: BuiltRecipe, listing: Listing) -> set[str]:
        """The files of which the scan did not see HEAD's version. The record has to leave them out."""
        skipped = {file.path for file in (*self._plan.skipped, *listing.skipped) if file.reason not in _ALWAYS_SKIPPED}
        filtered = {candidate.path for candidate in listing.candidates if candidate.filtered}
        staged = {path for path, change in self._staged.items() if change.old and _may_be_code(built, path)}
        # Outside a sparse checkout, nothing tells whether a file is a script.
        entries = index.entries(self._repository, built.recipe.pathspecs)
        unread = {path for path, entry in entries.items() if entry.flag and has_no_extension(path)}
        return skipped | filtered | staged | unread

    def _marked_otherwise(self, built: BuiltRecipe, listing: Listing, content: CommitContent) -> set[str]:
        """The files whose attributes here are not those that any clone of HEAD gives them."""
        assert self._head is not None
        if built.recipe.goes_by_names_alone:
            return set()
        outright = set(map(pathspec.named_path, built.recipe.pathspecs))
        paths = [path for path in listing.paths if path not in outright and _may_be_code(built, path)]
        here = attributes.marks(self._repository, paths)
        with commits.view_of(self._repository, self._head) as view:
            committed = attributes.marks(view, paths)
        differing = {path for path, _ in here.items() ^ committed.items()}
        if let_in := differing.intersection(content.files):
            problem = (
                "planned files have other attributes in HEAD, so the commit could not be verified; nothing was written"
            )
            raise CommitError(problem, "commit the attributes first, or name those files", sorted(let_in))
        if attributes.has_private_marks(self._repository):
            return differing | here.keys()
        return differing


def _may_be_code(built: BuiltRecipe, path: str) -> bool:
    return has_no_extension(path) or built.rules.language_of(path) is not None


def _maybe_formatted(plan: Plan) -> set[str]:
    # A plan does not say which side of a file with unstaged edits is the unformatted one.
    unformatted = {file.path for file in plan.files if file.clean}.intersection(plan.unformatted)
    changed = {file.path for file in plan.files if file.index} - unformatted
    return changed | {located.path for located in plan.with_status(Status.UNCHANGED)}
