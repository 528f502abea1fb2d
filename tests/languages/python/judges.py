"""Compares the model of names with the compiler's symbol tables, and with the imports that ruff finds unused."""

import ast
import json
import subprocess
import symtable
from collections import defaultdict, deque

from ruff import find_ruff_bin

from astedit_git.languages.base import Home
from astedit_git.languages.python.language import LANGUAGE
from astedit_git.languages.python.scopes import scopes_around
from astedit_git.syntax.tree import Tree


def imports_of(text):
    return LANGUAGE.imports(Tree(text, LANGUAGE.grammar), Home("a.py"))


def run_ruff(text, *arguments):
    command = [find_ruff_bin(), *arguments, "--isolated", "--no-cache", "-"]
    return subprocess.run(command, input=text.encode(), capture_output=True, check=False).stdout.decode()


def findings(text, rules):
    return json.loads(run_ruff(text, "check", f"--select={rules}", "--ignore-noqa", "--output-format=json"))


class AsGenerators(ast.NodeTransformer):
    """Since Python 3.12, only a generator expression has a symbol table of its own."""

    def visit_ListComp(self, node):
        return self.generic_visit(ast.GeneratorExp(node.elt, node.generators))

    visit_SetComp = visit_ListComp

    def visit_DictComp(self, node):
        return self.generic_visit(ast.GeneratorExp(ast.Tuple([node.value, node.key]), node.generators))


class Uses(ast.NodeVisitor):
    """For each name that is read, how many scopes deep its variable is. The module is 0."""

    def __init__(self, text):
        module = AsGenerators().visit(ast.parse(text))
        self.stack = []
        self.depths = {}
        self.enter(symtable.symtable(ast.unparse(module), "a.py", "exec"), module.body)

    def enter(self, table, nodes):
        children = defaultdict(deque)
        for child in table.get_children():
            children[child.get_name().strip("<>")].append(child)
        self.stack.append((table, children))
        self.visit_all(nodes)
        self.stack.pop()

    def enter_child(self, name, nodes):
        self.enter(self.stack[-1][1][name].popleft(), nodes)

    def visit_all(self, nodes):
        for node in filter(None, nodes):
            self.visit(node)

    def visit_FunctionDef(self, node):
        self.visit_all([node.args, node.returns, *node.decorator_list])
        self.enter_child(node.name, node.body)

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_ClassDef(self, node):
        self.visit_all([*node.bases, *node.keywords, *node.decorator_list])
        self.enter_child(node.name, node.body)

    def visit_Lambda(self, node):
        self.visit(node.args)
        self.enter_child("lambda", [node.body])

    def visit_GeneratorExp(self, node):
        first, *rest = node.generators
        self.visit(first.iter)
        self.enter_child("genexpr", [first.target, *first.ifs, *rest, node.elt])

    def visit_Name(self, node):
        if isinstance(node.ctx, ast.Load):
            self.depths[node.lineno, node.col_offset, node.id] = self.possible_depths(node.id)

    def possible_depths(self, name):
        """None where the tables do not say: for a mangled name, or in an annotation that is never evaluated."""
        innermost = len(self.stack) - 1
        if name.startswith("__") or name not in self.stack[-1][0].get_identifiers():
            return None
        for depth in range(innermost, 0, -1):
            table = self.stack[depth][0]
            is_class = isinstance(table, symtable.Class)
            if is_class and depth < innermost:
                continue
            # The public methods take any function called `top` for the module.
            scope = table.lookup(name)._Symbol__scope
            if scope in (symtable.LOCAL, symtable.CELL):
                return {depth, 0} if is_class else {depth}
            if scope != symtable.FREE:
                break
        return {0}


def depth_of(scope):
    return len(list(scopes_around(scope)))


def disagreements_with_symtable(text):
    names = imports_of(text).names
    lines = names.tree.lines
    expected = Uses(text).depths
    found = {}
    for name in {node.text for node in names.tree.root.leaves() if node.kind in names.variable_kinds}:
        for use in names.uses(name):
            before = text[lines.span(use.start).start : use.start]
            place = (lines.number(use.start) - lines.number(0) + 1, len(before.encode()), name)
            found[place] = {depth_of(binding.scope) for binding in names.lookup(name, use)} or {0}
    wrong = [place for place in found.keys() & expected.keys() if not found[place] <= (expected[place] or found[place])]
    return sorted([*wrong, *(found.keys() ^ expected.keys())])


def disagreements_with_ruff(text):
    """The names whose imports ruff finds in use and the model would remove, and those that only the model uses."""
    imports = imports_of(text)
    names = imports.names
    starts = [0]
    for line in text.split("\n"):
        starts.append(starts[-1] + len(line) + 1)
    unused = [starts[one["location"]["row"] - 1] + one["location"]["column"] - 1 for one in findings(text, "F401")]
    wrong = []
    for imported in names.imports:
        # Of several imports of one name, ruff reports only the last.
        is_alone = imported.name and sum(map(len, names.bindings(imported.name).values())) == 1
        if not is_alone or imported.module == ("__future__",):
            continue
        is_used = names.has_use_of(imported)
        if any(imported.item.start <= offset < imported.item.end for offset in unused):
            is_wrong = is_used
        else:
            is_wrong = not (is_used or imports.is_kept(imported))
        if is_wrong:
            wrong.append(imported.name)
    return wrong
