"""The reasons for which a file in scope is not searched. Each is reported, so that nothing is missed in silence."""

from enum import StrEnum


class Skip(StrEnum):
    """Why a file was skipped. The value is its name in reports and in stored plans."""

    TOO_LARGE = "too-large"
    BINARY = "binary"
    ENCODING = "encoding"
    TOO_DEEP = "too-deep"
    CRASHED = "crashed"
    INTERNAL_ERROR = "internal-error"
    UNREADABLE = "unreadable"
    NOT_A_FILE = "not-a-file"
    SYMLINK = "symlink"
    SUBMODULE = "submodule"
    UNKNOWN_LANGUAGE = "unknown-language"
    CONFLICTED = "conflicted"
    SKIP_WORKTREE = "skip-worktree"
    ASSUME_UNCHANGED = "assume-unchanged"
    FILTERED = "filtered"
    GENERATED = "generated"

    @property
    def explanation(self) -> str:
        return _EXPLANATIONS[self]


_EXPLANATIONS = {
    Skip.TOO_LARGE: "larger than 20 MB, or would be once rewritten",
    Skip.BINARY: "has NUL bytes, so it is binary or UTF-16",
    Skip.ENCODING: "in an encoding that cannot be parsed, or cannot take the fix",
    Skip.TOO_DEEP: "nested too deeply",
    Skip.CRASHED: "a parser crashed or ran out of memory on it",
    Skip.INTERNAL_ERROR: "a bug in git-astedit; please report it",
    Skip.UNREADABLE: "cannot be read",
    Skip.NOT_A_FILE: "not a regular file in the worktree",
    Skip.SYMLINK: "a symlink, or behind one",
    Skip.SUBMODULE: "a submodule; run the command inside it",
    Skip.UNKNOWN_LANGUAGE: "of no known language; add it to languageGlobs in sgconfig.yml, or use -l for a script",
    Skip.CONFLICTED: "has an unresolved conflict",
    Skip.SKIP_WORKTREE: "marked skip-worktree, or outside the sparse checkout",
    Skip.ASSUME_UNCHANGED: "marked assume-unchanged",
    Skip.GENERATED: "generated; name the file to include it",
    Skip.FILTERED: "has an external filter, so it can only be rewritten whole and without unstaged edits",
}
