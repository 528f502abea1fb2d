"""Finds and reads rules: patterns, files, folders, packs, and what the repository itself holds."""

import os
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..errors import NoRulesError, RuleError, UsageError, describe, suggest
from ..languages.catalog import language_named
from ..rules import keys
from ..rules.fields import Place
from ..rules.reasons import RISKS
from ..rules.ruleset import Located, RuleSet
from ..rules.screening import Screen
from ..rules.yaml_reader import Mapping, read_documents
from .files import Files

PACKS = ("javascript", "python")
PACK_FOLDER = os.path.join(os.path.dirname(__file__), "packs")
RULE_FILES = (".astedit.yaml", ".astedit.yml")
RULE_FOLDER = ".astedit"
_CONFIG_NAMES = ("sgconfig.yml", "sgconfig.yaml")


class Rules(NamedTuple):
    """Which rules to run. With no source named, the repository's own rules run and repeat."""

    #: Pairs of pattern and rewrite; a rewrite of None only reports.
    ops: Sequence[tuple[str, str | None]] = ()
    language: str | None = None
    files: Sequence[str] = ()
    packs: Sequence[str] = ()
    #: The text of a rule file.
    yaml: str | None = None
    only: Sequence[str] = ()
    repeat: bool = False
    allow: Sequence[str] = ()

    @property
    def standing(self) -> bool:
        return not (self.ops or self.files or self.packs or self.yaml is not None)


class Loader:
    """Reads the rules for a repository at `root`; relative paths start from `cwd`."""

    def __init__(self, root: str, cwd: str, files: Files | None = None) -> None:
        self.root = root
        self.cwd = cwd
        self.files = files or Files()
        self.notes: list[str] = []
        #: Rule files, tests and snapshots, from the root. They are never rewritten.
        self.protected: set[str] = set()
        #: Test documents found among the rules.
        self.tests: list[Located] = []
        #: Pairs of test folder and snapshot folder.
        self.test_folders: list[tuple[str, str]] = []
        #: The ids of rules in custom languages.
        self.passed_over: list[object] = []
        #: The ids of the rules in the folders of an ast-grep project.
        self.project_rules: list[str] = []
        #: Whether that project's configuration was named, not found at the root.
        self.names_project = False
        self._project_folders: tuple[str, ...] = ()
        self._documents: list[Located] = []
        self._utils: list[Located] = []
        self._project: Located = ({}, Place(""))
        self._screen = Screen(self.notes)
        self._contents: dict[str, list[Any]] = {}
        self._custom: set[str] = set()
        self._read: set[str] = set()
        self._ops = 0

    def load(self, wanted: Rules) -> RuleSet:
        for risk in wanted.allow:
            if risk not in RISKS:
                raise UsageError(f"'{risk}' is not a risk that can be allowed", suggest(risk, RISKS))
        language = None if wanted.language is None else language_named(wanted.language)
        if "" in wanted.files:
            raise UsageError("the path of a rule file is empty", "use '.' for the current folder")
        named = [os.path.join(self.cwd, path) for path in wanted.files]
        configs = [path for path in named if self._is_config(path)]
        own_config = [path for name in _CONFIG_NAMES if self.files.is_file(path := os.path.join(self.root, name))]
        if len(configs) > 1:
            raise UsageError("more than one project configuration was named", "run one project at a time")
        project_folders = [folder for path in (configs or own_config)[:1] for folder in self._read_config(path)]
        self.names_project = bool(configs)
        self._project_folders = tuple(os.path.join(os.path.realpath(folder), "") for folder in project_folders)
        own = [p for name in (*RULE_FILES, RULE_FOLDER) if self.files.exists(p := os.path.join(self.root, name))]
        for path in (*own, *own_config, *project_folders):
            self._protect(path)
        if wanted.standing and not own and not project_folders:
            raise NoRulesError(
                "no rules were given, and the repository has none",
                "use -p PATTERN -r REWRITE, --rules FILE or --pack NAME, or run 'git astedit init'",
            )
        paths = [*own, *project_folders] if wanted.standing else [p for p in named if p not in configs]
        for path in (*paths, *(project_folders if configs else ())):
            self._add_path(path)
        for pack in dict.fromkeys(wanted.packs):
            if pack not in PACKS:
                raise UsageError(f"unknown pack '{pack}'", suggest(pack, PACKS))
            self._add_file(os.path.join(PACK_FOLDER, f"{pack}.yml"), f"pack {pack}")
        if wanted.yaml is not None:
            self._add(read_documents(wanted.yaml, "rules"), "rules", "rule")
        if wanted.ops:
            ops = [{"pat": pat} if out is None else {"pat": pat, "out": out} for pat, out in wanted.ops]
            self._add([{"ops": ops}], "pattern", "")
        if not self._documents and not self.passed_over:
            raise NoRulesError("the rule files hold no rules", "add a rule; 'git astedit init' writes an example")
        for document, _ in self._documents:
            if language and "ops" in document:
                document.setdefault("language", language)
        rules = RuleSet(self._documents, self._project, self._utils)
        if language:
            rules = rules.only([rule.id for rule in rules.defined if language in rule.languages])
            if not rules.defined:
                raise NoRulesError(f"no rule is for {language}", "leave out -l to run them all")
        return rules.only(wanted.only) if wanted.only else rules

    def documents_in(self, path: str) -> Iterator[Located]:
        for file in self._files(path):
            origin = self._name(file)
            for document in self._documents_of(file, origin):
                yield document, Place(origin).at(document)

    def _documents_of(self, path: str, origin: str) -> list[Any]:
        """Each file is read once, which is all that a pipe allows."""
        if path not in self._contents:
            self._contents[path] = self._read_documents(path, origin)
        return self._contents[path]

    def _read_documents(self, path: str, origin: str) -> list[Any]:
        try:
            return read_documents(self.files.read(path), origin)
        except OSError as error:
            raise RuleError(f"cannot read rules: {describe(error)}", "check the path") from None

    def _is_config(self, path: str) -> bool:
        """Whether a file is a project's configuration, which `ast-grep scan -c` takes under any name."""
        if os.path.basename(path) in _CONFIG_NAMES:
            return True
        if self.files.is_folder(path):
            return False
        match self._documents_of(path, self._name(path)):
            case [dict(first), *_]:
                is_rule = "rule" in first or "ops" in first
                return not is_rule and not first.keys().isdisjoint(keys.PROJECT)
        return False

    def _name(self, path: str) -> str:
        real = os.path.realpath(path)
        inside = real.startswith(os.path.join(self.root, ""))
        return real[len(os.path.join(self.root, "")) :].replace(os.sep, "/") if inside else path

    def _protect(self, path: str) -> None:
        if not os.path.isabs(name := self._name(path)) and not name.startswith(".."):
            self.protected.add(name)
        elif os.path.realpath(path) == self.root:
            self.protected.update(self._name(file) for file in self._files(path))

    def _files(self, path: str) -> Iterator[str]:
        if not self.files.is_folder(path):
            yield path
        for file in self.files.under(path, skips_folder=lambda name: name[0] == "." or name == "__snapshots__"):
            name = os.path.basename(file)
            is_editor_file = name.startswith((".#", "._"))
            if name.lower().endswith((".yml", ".yaml")) and not is_editor_file and name not in _CONFIG_NAMES:
                yield file

    def _add_path(self, path: str) -> None:
        self._protect(path)
        for file in self._files(path):
            self._add_file(file, self._name(file))

    def _add_file(self, path: str, origin: str) -> None:
        if (real := os.path.realpath(path)) not in self._read:
            self._read.add(real)
            stem = os.path.splitext(os.path.basename(path))[0].lstrip(".")
            first = len(self._documents)
            self._add(self._documents_of(path, origin), origin, stem)
            if real.startswith(self._project_folders):
                self.project_rules += [rule["id"] for rule, _ in self._documents[first:] if "ops" not in rule]

    def _add(self, documents: list[Any], origin: str, stem: str) -> None:
        items = [item for document in documents for item in (document if isinstance(document, list) else [document])]
        for number, item in enumerate(items):
            place = Place(origin).at(item)
            place.mapping(item, "a rule")
            if item.keys() & {"valid", "invalid", "cases"} and not item.keys() & {"rule", "ops"}:
                self.tests.append((item, place))
            elif self._is_custom(item.get("language")):
                self.passed_over.append(name := item.get("id", stem))
                self.notes.append(f"{place}: passed over rule '{name}': a custom language would load native code")
            else:
                if "ops" not in item:
                    item = self._screen.rule(item, place)
                    item.setdefault("id", f"{stem}-{number}" if len(items) > 1 else stem)
                for op in place.items(item, "ops"):
                    self._ops += 1
                    place.at(item, "ops").mapping(op, "an op", None).setdefault("id", f"op-{self._ops}")
                self._documents.append((item, place))

    def _is_custom(self, language: object) -> bool:
        return isinstance(language, str) and language.lower() in self._custom

    def _read_config(self, path: str) -> list[str]:
        """Take in what sgconfig.yml says, and return its rule folders."""
        self._protect(path)
        home = os.path.dirname(path)
        place = Place(self._name(path))
        written = next(iter(self._documents_of(path, place.origin)), Mapping())
        config = self._screen.project(place.mapping(written, "the document"), place)
        self._custom = {name.lower() for name in place.section(config, "customLanguages")}
        globs = place.section(config, "languageGlobs")
        injections = [place.mapping(item, "an injection") for item in place.items(config, "languageInjections")]
        base = self._name(home)
        project = {
            "languageGlobs": {name: value for name, value in globs.items() if not self._is_custom(name)},
            "languageInjections": [
                item
                for item in injections
                if not any(map(self._is_custom, (item.get("hostLanguage"), *place.items(item, "injected"))))
            ],
            "base": "" if os.path.isabs(base) else f"{base}/",
        }
        self._project = (project, place.at(config))
        for folder in place.texts(config, "utilDirs"):
            self._protect(folder := os.path.join(home, folder))
            # git stores no empty folder, so the one that `ast-grep new` makes is absent from a clone.
            found = self.documents_in(folder) if self.files.exists(folder) else ()
            utils = [(self._screen.util(here.mapping(util, "a global util"), here), here) for util, here in found]
            self._utils += [(util, here) for util, here in utils if not self._is_custom(util.get("language"))]
        for item in place.items(config, "testConfigs"):
            place.mapping(item, "a test configuration", keys.TEST_CONFIG)
            folder = os.path.join(home, place.text(item, "testDir"))
            snapshots = os.path.join(folder, place.text(item, "snapshotDir", "__snapshots__"))
            self.test_folders.append((folder, snapshots))
            self._protect(folder)
            self._protect(snapshots)
        return [os.path.join(home, folder) for folder in place.texts(config, "ruleDirs")]


def is_protected(path: str, protected: Sequence[str]) -> bool:
    """Whether a path is a rule file, or a YAML file in a folder of rules, tests or snapshots."""
    in_folder = path.lower().endswith((".yml", ".yaml")) and any(path.startswith(f"{p}/") for p in protected)
    return in_folder or path in protected
