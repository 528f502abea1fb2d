"""Decides whether a release of Python would compile a text.

tree-sitter accepts much that Python refuses, such as a bad dedent or a `nonlocal` without a variable. The built-in
`compile` knows only the syntax of the interpreter that runs the tool, so the same rules would give other bytes on
another machine. ruff knows every release, and `compiler_rules` adds what it leaves out.
"""

import re
from collections import Counter
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from ...syntax.tree import Tree
from ...text.edits import Edit, outer_first, splice
from ..base import Objection
from . import compiler_rules, ruff


class PythonJudge:
    """The judge for one release. It is asked about the same tree often, so it remembers its answers."""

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
        found = self.objections(after)
        if not found:
            return []
        known = self.objections(before)
        if risen := _risen(known, found):
            return risen
        # ruff looks at scopes and loops only in a text that it can parse, so look again without the old errors.
        found_behind_them = self.objections(_without_statements(after, found))
        if not found_behind_them:
            return []
        known_behind_them = self.objections(_without_statements(before, known))
        return _risen(known_behind_them, found_behind_them)

    def leaves_it_to_its_program(self, result: Tree, is_routine: bool) -> bool:
        if "nonlocal" in result.text:
            return False
        if is_routine:
            # What else the compiler's own rules look for is a hazard, or was looked for in the fix.
            return not compiler_rules.may_have_too_many_brackets(result.text)
        return not any(compiler_rules.objections(result, self._version))

    def refused(self, texts: Sequence[str]) -> set[int]:
        return ruff.refused(texts, self._version)

    def _find(self, tree: Tree) -> list[Objection]:
        found = ruff.objections(tree.text, self._version)
        if "nonlocal" in tree.text:
            as_global = ruff.objections(compiler_rules.with_nonlocal_as_global(tree), self._version)
            for objection in set(as_global).difference(found):
                found.append(objection._replace(message=re.sub(r"(?<= )global\b", "nonlocal", objection.message)))
        return sorted([*found, *compiler_rules.objections(tree, self._version)])


def _risen(before: list[Objection], after: list[Objection]) -> list[Objection]:
    risen = Counter(one.message for one in after) - Counter(one.message for one in before)
    return [objection for objection in after if objection.message in risen]


def _without_statements(tree: Tree, objections: list[Objection]) -> Tree:
    """The text with a plain expression of the same length in place of each statement that has a syntax error."""
    last = len(tree.text) - 1
    offsets = (min(objection.offset, last) for objection in objections if objection.is_about_syntax)
    statements = {tree.at(offset).enclosing_statement() for offset in offsets}
    blanks: list[Edit] = []
    for statement in sorted(statements, key=lambda node: outer_first(node.span)):
        if statement.parent and (not blanks or statement.start >= blanks[-1].end):
            blanks.append(Edit(statement.start, statement.end, "0".ljust(statement.end - statement.start)))
    return tree.with_text(splice(tree.text, blanks)) if blanks else tree
