"""Decides whether a release of Python would compile a text.

tree-sitter accepts much that Python refuses, such as a bad dedent or a `nonlocal` without a variable. The built-in
`compile` knows only the syntax of the interpreter that runs the tool, so the same rules would give other bytes on
another machine. ruff knows every release, and `compiler_rules` adds what it leaves out.
"""

from collections import Counter
from weakref import WeakKeyDictionary

from ..results import Objection
from ..tree import Tree
from . import compiler_rules, ruff


class Judge:
    def __init__(self, version: str) -> None:
        self._version = version
        self._known: WeakKeyDictionary[Tree, list[Objection]] = WeakKeyDictionary()

    def objections(self, tree: Tree) -> list[Objection]:
        if tree not in self._known:
            self._known[tree] = self._find(tree)
        return self._known[tree]

    def new_objections(self, before: Tree, after: Tree) -> list[Objection]:
        """The objections to `after` of each kind that has become more frequent.

        A file that was never valid, such as one for Python 2, can so be rewritten as long as it gets no worse.
        """
        if not (found := self.objections(after)):
            return []
        risen = Counter(one.message for one in found) - Counter(one.message for one in self.objections(before))
        return [objection for objection in found if objection.message in risen]

    def _find(self, tree: Tree) -> list[Objection]:
        found = ruff.objections(tree.text, self._version)
        if not found and "nonlocal" in tree.text:
            as_global = ruff.objections(compiler_rules.with_nonlocal_as_global(tree), self._version)
            found = [Objection(offset, message.replace("global", "nonlocal")) for offset, message in as_global]
        return [*found, *compiler_rules.objections(tree, self._version)]
