"""Which files a run covers, and which rules cover each."""

import hashlib
import os
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..config import python_targets
from ..config.files import Files
from ..config.sources import Loader, Rules, is_protected
from ..config.staged_files import staged_files
from ..errors import UsageError
from ..git import filters, index, pathspec
from ..git.index import Entry
from ..git.repository import Repository
from ..plans.plan import Recipe, Skipped
from ..rewrite.rewriter import Rewriter, Target
from ..rules.ruleset import RuleSet
from ..skips import Skip

_FINGERPRINT_SIZE = 12


class Scope(NamedTuple):
    """Which files to cover. By default, every tracked file."""

    #: git pathspecs, from the folder that the workspace was opened in.
    paths: Sequence[str] = ()
    staged: bool = False
    since: str | None = None
    changed_lines: bool = False
    untracked: bool = False


class Request(NamedTuple):
    """Rules and a scope, checked and resolved."""

    rules: RuleSet
    recipe: Recipe
    notes: tuple[str, ...] = ()

    def rewriter(self) -> Rewriter:
        return Rewriter(self.rules, self.recipe.repeat, self.recipe.allow)


class Candidate(NamedTuple):
    path: str
    target: Target
    #: None for an untracked file.
    entry: Entry | None
    maybe_modified: bool
    filtered: bool
    #: The blob that changed lines are measured from; None for a new file.
    base: str | None


class Listing(NamedTuple):
    candidates: list[Candidate]
    skipped: list[Skipped]


def resolve(
    repository: Repository, wanted: Rules, scope: Scope, repeat: bool = False, staged_rules: bool = False
) -> Request:
    """With `staged_rules`, and for a staged scope, a tracked rule file counts as it is staged."""
    _refuse_unclear(wanted, scope)
    files = staged_files(repository, wanted.files) if staged_rules or scope.staged else Files()
    loader = Loader(repository.root, repository.cwd, files)
    rules = loader.load(wanted)
    pathspecs = tuple(pathspec.from_root(repository, os.fspath(spec)) for spec in scope.paths)
    on_disk = [spec for spec in pathspecs if os.path.isfile(os.path.join(repository.root, spec))]
    known = set(index.paths(repository, on_disk, "--cached", "--others")) if on_disk else set()
    index.require_matches(repository, [spec for spec in pathspecs if spec not in known], scope.untracked)
    base = None
    if scope.since is not None:
        from ..git.commits import merge_base

        base = merge_base(repository, scope.since)
    rules = _within_project(repository, loader, rules, pathspecs, scope.untracked)
    recipe = Recipe(
        rules.record(),
        repeat=repeat or wanted.repeat or wanted.standing,
        allow=tuple(sorted(set(wanted.allow))),
        pathspecs=pathspecs,
        protected=tuple(sorted(loader.protected)),
        staged=scope.staged,
        base=base,
        changed_lines=scope.changed_lines,
        untracked=scope.untracked,
        python=_python_versions(repository, rules, files),
    )
    replaced = [os.path.relpath(path, repository.root) for path in files.replaced]
    notes = [f"{path} has unstaged edits, which do not count here" for path in replaced]
    return Request(rules, recipe, (*loader.notes, *notes))


def require_list(values: Sequence[object], name: str) -> None:
    """A string is a sequence too, and `.` among its letters would mean every file."""
    if isinstance(values, str | os.PathLike):
        raise UsageError(f"'{name}' is a list, not one string", f"write {name}=[{values!r}]")


def _refuse_unclear(wanted: Rules, scope: Scope) -> None:
    require_list(scope.paths, "paths")
    for name in ("ops", "files", "packs", "only", "allow"):
        require_list(getattr(wanted, name), name)
    if any(isinstance(op, str) or len(op) != 2 for op in wanted.ops):
        raise UsageError("an op is a pair of a pattern and a rewrite", "write ops=[(PATTERN, REWRITE)]")
    if scope.changed_lines and not (scope.staged or scope.since):
        raise UsageError("--changed-lines needs something to compare with", "add --staged or --since REV")
    if scope.staged and (scope.since or scope.untracked):
        raise UsageError("--staged cannot be combined with --since or --untracked", "choose one")


def _within_project(
    repository: Repository, loader: Loader, rules: RuleSet, pathspecs: Sequence[str], untracked: bool
) -> RuleSet:
    if not (ids := [rule.id for rule in rules.rules if rule.id in loader.project_rules]):
        return rules
    from ..config.project_scope import ignored_paths

    within = repository.prefix if loader.names_project and not pathspecs else ""
    searched = [pathspec.from_root(repository, ".")] if within else pathspecs
    ignored = ignored_paths(repository, rules, searched, untracked)
    if ignored:
        named = ", ".join(ignored[:3]) + (f" and {len(ignored) - 3} more" if len(ignored) > 3 else "")
        loader.notes.append(f"as in ast-grep, the project's rules pass over what is hidden or ignored: {named}")
    return rules.confined(ids, within, ignored) if within or ignored else rules


def _python_versions(repository: Repository, rules: RuleSet, files: Files) -> dict[str, str]:
    if not any(rule.fix and "python" in (rule.languages or ("python",)) for rule in rules.rules):
        return {}
    return python_targets.in_worktree(repository, files)


class Targets:
    """Decides the target of each path."""

    def __init__(self, repository: Repository, rewriter: Rewriter, recipe: Recipe) -> None:
        self._rewriter = rewriter
        self._named = set(recipe.pathspecs)
        self._protected = recipe.protected
        self._python = recipe.python
        rules = rewriter.rules.rules
        self._everywhere = tuple(n for n, rule in enumerate(rules) if rule.covers_everything)
        self._choosy = [(n, rule) for n, rule in enumerate(rules) if n not in self._everywhere]
        self._within: dict[tuple[str, ...], set[str]] = {}
        for paths in {rule.paths for rule in rules if rule.paths}:
            specs = [pathspec.from_root(repository, spec, prefix="") for spec in paths]
            others = ("--others", "--exclude-standard") if repository.root != repository.git_dir else ()
            self._within[paths] = set(index.paths(repository, specs, "--cached", *others))
        self._plain: dict[str, Target | None] = {}

    def of(self, path: str) -> Target | None:
        language = self._rewriter.rules.language_of(path)
        if language is None or (target := self._in_language(path, language)) is None:
            return None
        if self._protected and is_protected(path, self._protected):
            # A rule file is never rewritten, but what is found in it is reported.
            rules = self._rewriter.rules.rules
            return self._if_reached(target._replace(rules=tuple(n for n in target.rules if not rules[n].fix)))
        if language == "python" and self._python:
            return target._replace(python=python_targets.version_for(path, self._python))
        return target

    def _in_language(self, path: str, language: str) -> Target | None:
        if not self._choosy and path not in self._named:
            if language not in self._plain:
                self._plain[language] = self._if_reached(Target(language, self._everywhere))
            return self._plain[language]
        chosen = [(n, r) for n, r in self._choosy if r.covers(path) and (not r.paths or path in self._within[r.paths])]
        named = path in self._named or any(path in rule.paths for _, rule in chosen)
        return self._if_reached(Target(language, tuple(sorted((*self._everywhere, *(n for n, _ in chosen)))), named))

    def _if_reached(self, target: Target) -> Target | None:
        return target if self._rewriter.reaches(target) else None


def list_files(repository: Repository, recipe: Recipe, rewriter: Rewriter) -> Listing:
    only = None if recipe.only is None else set(recipe.only)
    changed = {}
    # A list of paths with `staged` is the hook's, which has already kept only staged ones where it should.
    if recipe.base or (recipe.staged and (only is None or recipe.changed_lines)):
        changed = index.staged(repository, recipe.base or "HEAD", renames=recipe.changed_lines)
    if recipe.staged and only is None:
        only = set(changed)
    if only is not None and not only:
        return Listing([], [])
    specs = list(recipe.pathspecs) or index.narrowing(only or ())
    found: dict[str, Entry | None] = dict(index.entries(repository, specs))
    modified = index.maybe_modified(repository, specs)
    if recipe.base:
        modified = _really_modified(repository, modified)
    named = {s for s in recipe.pathspecs if s not in found and os.path.isfile(os.path.join(repository.root, s))}
    exclusions = [spec for spec in specs if pathspec.is_exclusion(spec)]
    untracked = index.paths(repository, [*named, *exclusions], "--others") if named else []
    untracked = [path for path in untracked if path in named]
    untracked += index.paths(repository, specs, "--others", "--exclude-standard") if recipe.untracked else []
    found = dict(sorted((found | dict.fromkeys(untracked)).items())) if untracked else found

    targets = Targets(repository, rewriter, recipe)
    given = set(recipe.pathspecs)
    reached = []
    skipped = []
    for path, entry in found.items():
        if (only is not None and path not in only) or (
            recipe.base and entry and path not in changed and path not in modified
        ):
            continue
        if (entry and entry.mode == "160000") or not (target := targets.of(path)):
            if path in given and rewriter.rules.language_of(path) is None:
                skipped.append(
                    Skipped(path, Skip.SUBMODULE if entry and entry.mode == "160000" else Skip.UNKNOWN_LANGUAGE)
                )
        elif entry and (entry.flag or entry.mode == "120000"):
            skipped.append(Skipped(path, Skip(entry.flag or "symlink")))
        else:
            reached.append((path, target, entry))
    filtered = filters.filtered(repository, [path for path, _, entry in reached if entry])
    candidates = []
    for path, target, entry in reached:
        base = changed[path].old if path in changed else entry
        candidates.append(Candidate(path, target, entry, path in modified, path in filtered, base and base.blob))
    return Listing(candidates, skipped)


def _really_modified(repository: Repository, suspects: set[str]) -> set[str]:
    return suspects & set(index.paths(repository, index.narrowing(suspects), "--modified")) if suspects else suspects


def fingerprint(candidate: Candidate, stamp: str) -> bytes:
    """Stays the same for as long as neither side of the file is touched."""
    text = f"{candidate.path}\0{candidate.entry and candidate.entry.blob}\0{candidate.base}\0{stamp}"
    return hashlib.blake2b(text.encode("utf-8", "surrogatepass"), digest_size=_FINGERPRINT_SIZE).digest()


def fingerprints_in(snapshot: bytes) -> Iterable[bytes]:
    return (snapshot[at : at + _FINGERPRINT_SIZE] for at in range(0, len(snapshot), _FINGERPRINT_SIZE))
