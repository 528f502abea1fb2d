"""A tree together with where its file stands, which is all that its names depend on."""

from functools import cached_property
from typing import TYPE_CHECKING

from ...languages.base import Home, Language
from ...syntax.tree import Tree

if TYPE_CHECKING:
    from ...languages.imports import Imports


class File:
    """One text of a file. All the rules of a step share what is found out about its names."""

    def __init__(self, tree: Tree, language: Language, home: Home) -> None:
        self.tree = tree
        self.language = language
        self.home = home

    @cached_property
    def imports(self) -> "Imports | None":
        """Its imports and names; None in a language that has no model of them."""
        return self.language.imports(self.tree, self.home)

    def with_tree(self, tree: Tree) -> "File":
        return File(tree, self.language, self.home)
