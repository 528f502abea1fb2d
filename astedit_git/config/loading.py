"""Loads the rules that the user asked for. `load_rules` is the way into this package, and takes these steps:

    _locate         the paths that hold rules, and the ast-grep project   (discovery, sgconfig)
    _sources        the documents of each file, pack and pattern          (reader, packs)
    gather          rules apart from tests, with those that they extend   (extending, shared, rules/sorting)
    RuleSet.build   validated rules                                       (rules/ruleset)
    _with_nested    the same for each sub-folder that has rules

A new place to look for rule files belongs in `_locate`, and a new kind of source in `_sources`.
"""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..errors import AsteditError, NoRulesError, UsageError, suggest
from ..languages.catalog import language_named
from ..rules.fields import Document
from ..rules.reasons import RISKS
from ..rules.ruleset import RuleSet
from ..rules.sorting import RuleSource
from ..syntax.engine import Json
from . import discovery, packs
from .extending import Fetch, Gatherer
from .files import Files
from .protection import protected_names
from .reader import Reader
from .sgconfig import SgConfig, TestFolder, is_sgconfig, read_sgconfig
from .wanted import Rules


class LoadedRules(NamedTuple):
    """The rules of a run, and what was learnt while they were loaded."""

    rules: RuleSet
    notes: tuple[str, ...]
    #: Rule files, tests and snapshots, from the root and in order. They are never rewritten.
    protected: tuple[str, ...]
    #: The tests that stand among the rules, each after the folder that its file governs.
    tests: tuple[tuple[str, Document], ...]
    #: The folders in which the ast-grep project keeps its tests. They have not been read.
    test_folders: tuple[TestFolder, ...]
    #: Whether that project's configuration was named, not found at the root.
    project_is_named: bool
    #: The ids of the rules from that project's folders.
    project_ids: tuple[str, ...]
    #: The ids, as written, of the rules for its custom languages.
    passed_over_ids: tuple[object, ...]
    #: The flags that the rules run with.
    repeat: bool
    allow: tuple[str, ...]
    #: By folder, why its nested rules did not load. That is an error for any run that covers a file in it.
    broken: Mapping[str, AsteditError]
    #: What messages call each file that `extends` has brought in.
    shared_origins: Collection[str]


class Surroundings(NamedTuple):
    """What loading needs from git."""

    #: The sub-folders that have tracked rule files, outer ones first. Each ends in a slash.
    nested: Sequence[str] = ()
    #: If given, only those of them are loaded.
    needed: Collection[str] | None = None
    fetch: Fetch | None = None
    #: What the wanted commit records, if one is wanted.
    stored: Json | None = None


_ALONE = Surroundings()


class _Locations(NamedTuple):
    """Where the rules of a run are."""

    #: Files and folders, in the order in which their rules run.
    rule_paths: list[str]
    #: These also include the repository's own rules when other rules run.
    paths_to_protect: list[str]
    sgconfig: SgConfig
    project_is_named: bool


def load_rules(
    wanted: Rules, root: str, cwd: str, files: Files | None = None, around: Surroundings = _ALONE
) -> LoadedRules:
    """The wanted rules for the repository at `root`. Relative paths start from `cwd`."""
    _refuse_unknown_risks(wanted)
    if not wanted.ops and (wanted.given is not None or wanted.imports):
        raise UsageError("--given and --import are for patterns", "add -p; a rule file has them under metadata.astedit")
    language = None
    if wanted.language is not None:
        language = language_named(wanted.language)

    reader = Reader(root, files or Files())
    notes: list[str] = []
    nested = {folder: discovery.own_rule_paths(os.path.join(root, folder), reader.files) for folder in around.nested}
    locations = _locate(wanted, cwd, reader, notes, nested=[path for paths in nested.values() for path in paths])
    sgconfig = locations.sgconfig
    gatherer = Gatherer(reader, around.fetch, notes, language, sgconfig.custom_languages)
    found = gatherer.gather(_sources(wanted, locations, reader))
    if around.stored is not None:
        rules = RuleSet.from_stored(around.stored, origin=f"commit {wanted.commit}")
    elif found.rules or found.passed_over_ids or (wanted.standing and any(nested.values())):
        rules = RuleSet.build(found.rules, sgconfig.settings, sgconfig.utils)
    else:
        raise NoRulesError("the rule files hold no rules", "add a rule; 'git astedit init' writes an example")

    whole = _Whole(rules, tests=[("", test) for test in found.tests], broken={})
    for folder, paths in nested.items() if wanted.standing else ():
        if around.needed is None or folder in around.needed:
            whole = _with_nested(whole, folder, gatherer, _sources_at(paths, reader))
    if any(rule.overrides for rule in whole.rules.defined):
        from ..rules.overriding import notes_on_overrides

        notes += notes_on_overrides(whole.rules.defined)
    rules = _chosen(whole, wanted, language)
    return LoadedRules(
        rules=rules,
        notes=tuple(notes),
        protected=protected_names(locations.paths_to_protect, root, reader.files),
        tests=tuple(whole.tests),
        test_folders=sgconfig.test_folders,
        project_is_named=locations.project_is_named,
        project_ids=tuple(found.project_ids),
        passed_over_ids=tuple(found.passed_over_ids),
        repeat=wanted.repeat or wanted.standing,
        allow=tuple(sorted(set(wanted.allow))),
        broken=whole.broken,
        shared_origins=gatherer.shared_origins,
    )


class _Whole(NamedTuple):
    """The rules and the tests of all folders so far."""

    rules: RuleSet
    tests: list[tuple[str, Document]]
    broken: dict[str, AsteditError]


def _with_nested(whole: _Whole, folder: str, gatherer: Gatherer, sources: Iterable[RuleSource]) -> _Whole:
    try:
        found = gatherer.gather(sources, id_prefix=folder)
        rules = whole.rules.with_nested(found.rules, folder)
    except AsteditError as error:
        return whole._replace(broken={**whole.broken, folder: error})
    return whole._replace(rules=rules, tests=[*whole.tests, *((folder, test) for test in found.tests)])


def _chosen(whole: _Whole, wanted: Rules, language: str | None) -> RuleSet:
    rules = whole.rules
    known = {rule.id for rule in rules.defined}
    # An id that is not known may be in a file that did not load.
    skipped = [name for name in wanted.skip if name in known or not whole.broken]
    if whole.broken and not known.issuperset(wanted.only):
        raise next(iter(whole.broken.values()))
    kept = {rule.id for rule in rules.without(skipped).defined}
    if language:
        rules = _for_language(rules, language)
    if wanted.only:
        rules = rules.only(wanted.only)
    return rules.keeping(lambda rule: rule.id in kept)


def _refuse_unknown_risks(wanted: Rules) -> None:
    for risk in wanted.allow:
        if risk not in RISKS:
            raise UsageError(f"'{risk}' is not a risk that can be allowed", suggest(risk, RISKS))


def _locate(wanted: Rules, cwd: str, reader: Reader, notes: list[str], nested: Sequence[str]) -> _Locations:
    if "" in wanted.files:
        raise UsageError("the path of a rule file is empty", "use '.' for the current folder")
    named = [os.path.join(cwd, path) for path in wanted.files]
    named_configs = [path for path in named if is_sgconfig(path, reader)]
    if len(named_configs) > 1:
        raise UsageError("more than one project configuration was named", "run one project at a time")
    own = discovery.own_rule_paths(reader.root, reader.files)
    own_configs = discovery.own_sgconfigs(reader.root, reader.files)

    # The languages and utils of the project at the root count even when its rules do not run.
    configs = named_configs or own_configs
    sgconfig = SgConfig()
    if configs:
        sgconfig = read_sgconfig(configs[0], reader, notes)

    if wanted.standing:
        rule_paths = [*own, *sgconfig.rule_folders]
        if not rule_paths and not nested:
            raise NoRulesError(
                "no rules were given, and the repository has none",
                "use -p PATTERN -r REWRITE, --rules FILE or --pack NAME, or run 'git astedit init'",
            )
    else:
        rule_paths = [path for path in named if path not in named_configs]
        if named_configs:
            rule_paths += sgconfig.rule_folders
    return _Locations(
        rule_paths=rule_paths,
        paths_to_protect=[*named, *own, *nested, *own_configs, *sgconfig.folders],
        sgconfig=sgconfig,
        project_is_named=bool(named_configs),
    )


def _sources(wanted: Rules, locations: _Locations, reader: Reader) -> Iterator[RuleSource]:
    """Each source of rules, in the order in which they run. A file that is reached twice counts once.

    A source is read only when the one before it has been sorted, so an error is about the first one at fault.
    """
    project_folders = tuple(os.path.join(os.path.realpath(path), "") for path in locations.sgconfig.rule_folders)
    seen: set[str] = set()
    for path, origin in _rule_files(wanted, locations, reader):
        real = os.path.realpath(path)
        if real in seen:
            continue
        seen.add(real)
        in_project = real.startswith(project_folders)
        yield RuleSource(reader.values_in(path), origin, default_id=discovery.stem_of(path), in_project=in_project)
    if wanted.yaml is not None:
        yield RuleSource.of_text(wanted.yaml)
    if wanted.ops:
        yield RuleSource.of_ops(wanted.ops, wanted.given, wanted.imports)


def _rule_files(wanted: Rules, locations: _Locations, reader: Reader) -> Iterator[tuple[str, str]]:
    """The path of each rule file and pack, and what messages call it."""
    for path in locations.rule_paths:
        for file in discovery.files_at(path, reader.files):
            yield file, reader.origin_of(file)
    for name in wanted.packs:
        yield packs.path_of(name), f"pack {name}"


def _sources_at(paths: Iterable[str], reader: Reader) -> Iterator[RuleSource]:
    for path in paths:
        for file in discovery.files_at(path, reader.files):
            yield RuleSource(reader.values_in(file), reader.origin_of(file), default_id=discovery.stem_of(file))


def _for_language(rules: RuleSet, language: str) -> RuleSet:
    chosen = rules.keeping(lambda rule: language in rule.languages)
    if not chosen.defined:
        raise NoRulesError(f"no rule is for {language}", "leave out -l to run them all")
    return chosen
