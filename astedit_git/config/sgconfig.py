"""Reads the configuration of an ast-grep project, which is usually called sgconfig.yml.

It names the folders of the project's rules, utils and tests, and says which code is in which language. Whatever is
for one of its `customLanguages` is left out, because such a language would load native code.
"""

import os
from collections.abc import Collection
from typing import NamedTuple

from ..rules import keys
from ..rules.fields import Document, Place
from ..rules.screening import Screen
from ..rules.sorting import is_custom
from ..rules.yaml_reader import YamlMap
from ..syntax.engine import Json
from . import discovery
from .reader import Reader


class TestFolder(NamedTuple):
    """A folder of rule tests, and the folder of their snapshots."""

    path: str
    snapshots: str


class SgConfig(NamedTuple):
    """What a project's configuration says. The defaults are those of a repository that has none."""

    #: The part that is stored with the rules; see rules/project.py.
    settings: Document = Document({}, Place(""))
    utils: tuple[Document, ...] = ()
    #: In lower case.
    custom_languages: frozenset[str] = frozenset()
    rule_folders: tuple[str, ...] = ()
    util_folders: tuple[str, ...] = ()
    test_folders: tuple[TestFolder, ...] = ()

    @property
    def folders(self) -> list[str]:
        """Every folder that it names."""
        folders = [*self.rule_folders, *self.util_folders]
        for tests in self.test_folders:
            folders += [tests.path, tests.snapshots]
        return folders


def is_sgconfig(path: str, reader: Reader) -> bool:
    """Whether a file is a project's configuration, which `ast-grep scan -c` takes under any name."""
    if os.path.basename(path) in discovery.SGCONFIG_FILES:
        return True
    if reader.files.is_folder(path):
        return False
    values = reader.values_in(path)
    if not values or not isinstance(values[0], dict):
        return False
    first = values[0]
    if "rule" in first or "ops" in first:
        return False
    return any(key in first for key in keys.PROJECT)


def read_sgconfig(path: str, reader: Reader, notes: list[str]) -> SgConfig:
    """The configuration in a file, with the utils that it names. Keys that have no effect are added to `notes`."""
    screen = Screen(notes)
    home = os.path.dirname(path)
    place = Place(reader.origin_of(path))
    written = next(iter(reader.values_in(path)), YamlMap())
    config = screen.project(place.mapping(written, "the document"), place)

    custom = frozenset(name.lower() for name in place.section(config, "customLanguages"))
    settings = {
        "languageGlobs": _language_globs(config, place, custom),
        "languageInjections": _injections(config, place, custom),
        "base": _folder_from_root(home, reader.root),
    }
    util_folders = _folders(config, "utilDirs", place, home)
    utils: list[Document] = []
    for folder in util_folders:
        utils += _utils_in(folder, reader, screen, custom)
    test_folders = [_test_folder(item, place, home) for item in place.items(config, "testConfigs")]
    return SgConfig(
        settings=Document(settings, place.at(config)),
        utils=tuple(utils),
        custom_languages=custom,
        rule_folders=_folders(config, "ruleDirs", place, home),
        util_folders=util_folders,
        test_folders=tuple(test_folders),
    )


def _language_globs(config: Json, place: Place, custom: Collection[str]) -> Json:
    by_language = place.section(config, "languageGlobs")
    return {language: globs for language, globs in by_language.items() if not is_custom(language, custom)}


def _injections(config: Json, place: Place, custom: Collection[str]) -> list[Json]:
    kept = []
    for item in place.items(config, "languageInjections"):
        injection = place.mapping(item, "an injection")
        languages = [injection.get("hostLanguage"), *place.items(injection, "injected")]
        if not any(is_custom(language, custom) for language in languages):
            kept.append(injection)
    return kept


def _folder_from_root(home: str, root: str) -> str:
    """The folder that the project's globs start from. For a project outside the repository, that is the root."""
    name = discovery.name_from_root(home, root)
    if os.path.isabs(name):
        return ""
    return f"{name}/"


def _folders(config: Json, key: str, place: Place, home: str) -> tuple[str, ...]:
    return tuple(os.path.join(home, folder) for folder in place.texts(config, key))


def _utils_in(folder: str, reader: Reader, screen: Screen, custom: Collection[str]) -> list[Document]:
    # git stores no empty folder, so the one that `ast-grep new` makes is absent from a clone.
    if not reader.files.exists(folder):
        return []
    utils = []
    for document in reader.documents_at(folder):
        place = document.place
        util = screen.util(place.mapping(document.body, "a global util"), place)
        if not is_custom(util.get("language"), custom):
            utils.append(Document(util, place))
    return utils


def _test_folder(item: object, place: Place, home: str) -> TestFolder:
    config = place.mapping(item, "a test configuration", keys.TEST_CONFIG)
    path = os.path.join(home, place.text(config, "testDir"))
    snapshots = os.path.join(path, place.text(config, "snapshotDir", discovery.SNAPSHOT_FOLDER))
    return TestFolder(path, snapshots)
