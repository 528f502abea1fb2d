"""Decides what a file is to a recipe: its language, which rules cover it, and whether it is to be left alone."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache

from ..config.protection import is_protected
from ..config.versions import version_for
from ..git import attributes, index, pathspec
from ..git.attributes import Mark
from ..git.index import Entry
from ..git.repository import Repository
from ..git.worktree import Worktree
from ..languages.catalog import has_no_extension, language_by_shebang
from ..rewrite.rewriter import Target
from ..rules.model import Rule
from ..text.generated import HEAD_BYTES, Generated
from ..text.source import MAX_BYTES
from .rewriting import BuiltRecipe

LONGEST_SHEBANG = 256
_BYTES_AT_ONCE = 40_000_000
_GENERATED_BY_MARK = {None: Generated.IF_IT_SAYS_SO, Mark.GENERATED: Generated.YES, Mark.NOT_GENERATED: Generated.NO}


class Targets:
    """The target of each path in one index. Rules are known by their positions in the rule set."""

    def __init__(
        self, repository: Repository, built: BuiltRecipe, *, in_worktree: bool, earlier: Sequence[str] = ()
    ) -> None:
        """Without `in_worktree`, only blobs are read. It can also be asked about the paths of the `earlier` commits."""
        self._repository = repository
        self._in_worktree = in_worktree
        self._built = built
        self._rules = built.rules.rules
        self._named = set(built.recipe.pathspecs)
        self._everywhere = tuple(number for number, rule in enumerate(self._rules) if rule.covers_everything)
        self._choosy = tuple(number for number, rule in enumerate(self._rules) if not rule.covers_everything)
        own_pathspecs = {(rule.governs, rule.paths) for rule in self._rules if rule.paths}
        self._files_matching = {own: _files_matching(repository, *own, earlier) for own in own_pathspecs}
        self._needs_paths = any(rule.speaks_of_names for rule in self._rules)
        self._by_language: dict[str, Target | None] = {}

    def of(self, entries: Mapping[str, Entry | None], edited: Collection[str] = ()) -> dict[str, Target]:
        """The target of each of these files to which a rule applies. An untracked one has no entry.

        Of an `edited` file, the staged version says whether it is a script or generated, as it will for `verify`.
        """
        languages = {path: self._built.rules.language_of(path) for path in entries}
        if self._built.recipe.goes_by_names_alone:
            return self._in_languages(languages)
        staged = self._with_staged_text(entries, edited)
        scripts = {path: entries[path] for path, name in languages.items() if not name and has_no_extension(path)}
        languages |= {path: language_by_shebang(head) for path, head in self._shebangs(scripts, staged).items()}
        targets = self._with_marks(self._in_languages(languages))
        for path, head in self._heads_of_blobs({path: entries[path] for path in staged & targets.keys()}):
            is_generated = targets[path].generated.holds_for(head)
            targets[path] = targets[path]._replace(generated=Generated.YES if is_generated else Generated.NO)
        return targets

    def _in_languages(self, languages: Mapping[str, str | None]) -> dict[str, Target]:
        found = ((path, self._of(path, language)) for path, language in languages.items() if language)
        return {path: target for path, target in found if target}

    def _with_staged_text(self, entries: Mapping[str, Entry | None], paths: Collection[str]) -> set[str]:
        """`git add --intent-to-add` stages an empty blob, which says nothing of the file."""
        empty = self._repository.blob_id(b"")
        return {path for path in paths if (entry := entries.get(path)) and not entry.flag and entry.blob != empty}

    def _shebangs(self, entries: Mapping[str, Entry | None], staged: Collection[str]) -> dict[str, bytes]:
        """The first bytes of each file."""
        in_blobs = {path: entry for path, entry in entries.items() if path in staged or not self._in_worktree}
        worktree = Worktree(self._repository.root)
        heads = {path: worktree.head(path, LONGEST_SHEBANG) for path in entries if path not in in_blobs}
        return heads | {path: head[:LONGEST_SHEBANG] for path, head in self._heads_of_blobs(in_blobs)}

    def _heads_of_blobs(self, entries: Mapping[str, Entry | None]) -> Iterator[tuple[str, bytes]]:
        """Each regular file with its first bytes. After a `touch`, that can be all of a large tree."""
        blobs = {path: entry.blob for path, entry in entries.items() if entry and entry.is_regular_file}
        sizes = self._repository.object_sizes(set(blobs.values()))
        readable = {path: sizes[blob] for path, blob in blobs.items() if sizes.get(blob, MAX_BYTES + 1) <= MAX_BYTES}
        yield from ((path, b"") for path in blobs if path not in readable)
        for paths in _in_portions(readable):
            contents = self._repository.read_objects(blobs[path] for path in paths)
            yield from ((path, contents[blobs[path]][:HEAD_BYTES]) for path in paths)

    def _with_marks(self, targets: Mapping[str, Target]) -> dict[str, Target]:
        """The targets without those that `-astedit` leaves out, each knowing whether it may be generated."""
        outright = set(map(pathspec.named_path, self._built.recipe.pathspecs))
        marks = attributes.marks(self._repository, targets.keys() - outright)
        # Most files share a few targets.
        marked = cache(lambda target, mark: target._replace(generated=_GENERATED_BY_MARK[mark]))
        kept = (path for path in targets if marks.get(path) is not Mark.LEFT_OUT)
        return {path: targets[path] if path in outright else marked(targets[path], marks.get(path)) for path in kept}

    def _of(self, path: str, language: str) -> Target | None:
        target = self._in_language(path, language)
        if target is None:
            return None
        if self._needs_paths:
            target = target._replace(path=path)
        recipe = self._built.recipe
        if recipe.protected and is_protected(path, recipe.protected):
            return self._without_fixes(target)
        if version := version_for(path, language, recipe.versions):
            return target._replace(version=version)
        return target

    def _in_language(self, path: str, language: str) -> Target | None:
        if self._choosy or path in self._named:
            return self._for_path(path, language)
        # Most runs come here for every file, and only the language tells their targets apart.
        if language not in self._by_language:
            self._by_language[language] = self._if_reached(Target(language, self._everywhere))
        return self._by_language[language]

    def _for_path(self, path: str, language: str) -> Target | None:
        covering = [number for number in self._choosy if self._covers(self._rules[number], path)]
        is_named_by_a_rule = any(_names(self._rules[number], path) for number in covering)
        numbers = tuple(sorted((*self._everywhere, *covering)))
        return self._if_reached(Target(language, numbers, named=path in self._named or is_named_by_a_rule))

    def _covers(self, rule: Rule, path: str) -> bool:
        if rule.paths and path not in self._files_matching[rule.governs, rule.paths]:
            return False
        return rule.covers(path)

    def _without_fixes(self, target: Target) -> Target | None:
        """The target of a rule file, which is never rewritten, though what is found in it is reported."""
        reporting = tuple(number for number in target.rules if not self._rules[number].fix)
        return self._if_reached(target._replace(rules=reporting))

    def _if_reached(self, target: Target) -> Target | None:
        if self._built.rewriter.reaches(target):
            return target
        return None


def _in_portions(sizes: Mapping[str, int]) -> Iterator[list[str]]:
    """The paths in groups that are small enough to be read at once."""
    portion: list[str] = []
    total = 0
    for path, size in sizes.items():
        portion.append(path)
        total += size
        if total > _BYTES_AT_ONCE:
            yield portion
            portion, total = [], 0
    yield portion


def _names(rule: Rule, path: str) -> bool:
    return path.removeprefix(rule.governs) in rule.paths


def _files_matching(
    repository: Repository, folder: str, rule_paths: tuple[str, ...], earlier: Sequence[str]
) -> set[str]:
    """The files that a rule's own `paths` match, now or in the earlier commits."""
    specs = [pathspec.from_root(repository, spec, prefix=folder) for spec in rule_paths]
    kinds = ["--cached"]
    has_worktree = repository.root != repository.git_dir
    if has_worktree:
        kinds += ["--others", "--exclude-standard"]
    paths = set(index.paths(repository, specs, *kinds))
    for commit in earlier:
        paths.update(index.paths(repository, specs, "--cached", f"--with-tree={commit}"))
    return paths
