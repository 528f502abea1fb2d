"""`load_rules` as an object whose attributes are read after `load`."""

from collections.abc import Iterator
from typing import Any

from ..rules.fields import Document, Place
from ..rules.ruleset import RuleSet
from . import packs
from .discovery import RULE_FILES
from .files import Files
from .loading import load_rules
from .protection import is_protected
from .reader import Reader
from .wanted import Rules

__all__ = ["PACKS", "RULE_FILES", "Loader", "Rules", "is_protected"]

PACKS = tuple(packs.names())


class Loader:
    def __init__(self, root: str, cwd: str, files: Files | None = None) -> None:
        self.root = root
        self.cwd = cwd
        self.files = files or Files()

    def load(self, wanted: Rules) -> RuleSet:
        loaded = load_rules(wanted, self.root, self.cwd, self.files)
        self.notes = list(loaded.notes)
        self.protected = loaded.protected
        self.tests: tuple[tuple[Any, Place], ...] = loaded.tests
        self.test_folders = loaded.test_folders
        self.passed_over = loaded.passed_over_ids
        self.project_rules = loaded.project_ids
        self.names_project = loaded.project_is_named
        return loaded.rules

    def documents_in(self, path: str) -> Iterator[Document]:
        return Reader(self.root, self.files).documents_at(path)
