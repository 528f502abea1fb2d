"""What a run was asked to do: a recipe that fits any tree, and a selection that fits only one.

For `fix --pack python --staged src`, the pack's rules and the pathspec `src` are the recipe. They mean the same on
another branch, so a commit record holds them too. That only staged matches count is the selection.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..config.versions import Versions
from ..rewrite.results import MatchKey

#: The first and the last line of each range, in order.
LineRanges = tuple[tuple[int, int], ...]
#: The declined matches of each path.
Declined = Mapping[str, Sequence[MatchKey]]


class Recipe(NamedTuple):
    """Rules, flags and a scope, none of which depends on the current folder or on a branch."""

    #: What `RuleSet.from_stored` builds the rules from.
    rules: dict[str, Any]
    repeat: bool = False
    allow: tuple[str, ...] = ()
    #: From the root. With none, every file is in scope.
    pathspecs: tuple[str, ...] = ()
    #: Rule files, and folders of rules, tests and snapshots. They are never rewritten.
    protected: tuple[str, ...] = ()
    #: The oldest release that each project runs on, which its results have to compile with.
    versions: Versions = {}
    #: The languages whose rewritten files are formatted, each by the formatter of whoever runs the recipe.
    formatted: tuple[str, ...] = ()
    #: It was stored before format 5, when a file's name alone put it in scope: not its attributes or its first lines.
    goes_by_names_alone: bool = False


class Selection(NamedTuple):
    """The part of a recipe's scope that counts in one worktree and its index. By default, all tracked files."""

    #: If given, no other path counts.
    paths: tuple[str, ...] | None = None
    #: Only staged matches count.
    staged: bool = False
    #: The merge base of `--since`. Only files that differ from it count.
    base: str | None = None
    #: A match must touch a line that differs from the base, or else from HEAD.
    changed_lines: bool = False
    untracked: bool = False
    #: The index is not looked at.
    worktree_only: bool = False
    #: Matches in the index. Their counterparts in the worktree are declined with them.
    declined: Declined = {}
    #: Matches that only the worktree has.
    declined_in_worktree: Declined = {}
