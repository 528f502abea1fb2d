"""A program that prints the trees of Python's own compiler, in the form that tests/oracle/trees.py describes."""

import ast
import io
import json
import sys
import tokenize
import warnings
from itertools import accumulate

#: The text fields that hold a name, with the kind of node that each becomes.
NAME_FIELDS = {"attr": "Property", "name": "Identifier"}
IGNORED_FIELDS = {"ctx", "type_comment", "type_ignores", "decorator_list"}
DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)
NOWHERE = (0, 0)


def node(kind, span, value="", /, **fields):
    return [kind, value, *span, {name: children for name, children in fields.items() if children}]


class Converter(ast.NodeVisitor):
    """Turns the `ast` nodes of one text into plain nodes."""

    def __init__(self, text):
        self.lines = io.StringIO(text, newline="").readlines()
        self.line_starts = [0, *accumulate(map(len, self.lines))]

    def offset(self, line, byte):
        before = self.lines[line - 1].encode()[:byte].decode(errors="ignore")
        return self.line_starts[line - 1] + len(before)

    def span(self, found):
        if not hasattr(found, "lineno"):
            return NOWHERE
        return self.offset(found.lineno, found.col_offset), self.offset(found.end_lineno, found.end_col_offset)

    def each(self, *items):
        return [self.visit(item) for item in items if item is not None]

    def field(self, name, value):
        if value is None:
            return []
        if isinstance(value, list):
            return [self.item(name, item) for item in value]
        return [self.item(name, value)]

    def item(self, name, value):
        if isinstance(value, ast.AST):
            return self.visit(value)
        return node(NAME_FIELDS.get(name, "Word"), NOWHERE, str(value))

    def generic_visit(self, found):
        fields = {name: self.field(name, value) for name, value in ast.iter_fields(found) if name not in IGNORED_FIELDS}
        if isinstance(found, DOCUMENTED) and ast.get_docstring(found, clean=False) is not None:
            docstring = found.body[0]
            fields["body"][0] = node("Preamble", self.span(docstring), docstring.value.value)
        converted = node(type(found).__name__, self.span(found), **fields)
        decorators = getattr(found, "decorator_list", [])
        if decorators:
            return node("Decorated", self.span(found), decorators=self.each(*decorators), definition=[converted])
        return converted

    def visit_Name(self, found):
        return node("Identifier", self.span(found), found.id)

    def visit_Constant(self, found):
        return node("Constant", self.span(found), ascii(found.value))

    def visit_Expr(self, found):
        return node("ExpressionStatement", self.span(found), expression=self.each(found.value))

    def visit_Starred(self, found):
        return node("Spread", self.span(found), "*", expression=self.each(found.value))

    def visit_keyword(self, found):
        if found.arg is None:
            return node("Spread", self.span(found), "**", expression=self.each(found.value))
        return node("Named", self.span(found), found.arg, expression=self.each(found.value))

    def visit_Call(self, found):
        """A call, with its positional and named arguments in one list, as they were written."""
        arguments = sorted([*found.args, *found.keywords], key=self.span)
        is_bare_super = not arguments and getattr(found.func, "id", "") == "super"
        kind = "BareSuper" if is_bare_super else "Call"
        return node(kind, self.span(found), function=self.each(found.func), arguments=self.each(*arguments))

    def visit_BoolOp(self, found):
        """`a or b or c` as `(a or b) or c`, which differs from it only in grouping parentheses."""
        start, end = self.span(found)
        left = self.visit(found.values[0])
        for right in found.values[1:]:
            stop = end if right is found.values[-1] else self.span(right)[1]
            left = node(type(found.op).__name__, (start, stop), left=[left], right=self.each(right))
        return left

    def visit_arg(self, found):
        name = node("Identifier", self.span(found), found.arg)
        return node("Parameter", self.span(found), name=[name], annotation=self.each(found.annotation))

    def visit_arguments(self, found):
        """The parameters of a function, in one list."""
        groups = {name: self.field(name, value) for name, value in ast.iter_fields(found)}
        items = [
            node("ParameterGroup", NOWHERE, name, items=nodes)
            for name, nodes in groups.items()
            if nodes and name != "args"
        ]
        return node("Parameters", NOWHERE, parameters=groups["args"] + items)

    def comments(self):
        found = []
        for token in tokenize.generate_tokens(iter(self.lines).__next__):
            if token.type == tokenize.COMMENT:
                line, column = token.start
                found.append([self.line_starts[line - 1] + column, token.string])
        return found


def compile_errors(tree):
    try:
        compile(tree, "source", "exec", dont_inherit=True)
    except SyntaxError as error:
        return [[error.lineno, error.msg]]
    return []


def answer(request):
    try:
        tree = ast.parse(request["text"])
    except SyntaxError as error:
        return {"errors": [[error.lineno, error.msg]]}
    if request["compile"]:
        return {"errors": compile_errors(tree)}
    converter = Converter(request["text"])
    return {"errors": [], "tree": converter.visit(tree), "comments": converter.comments()}


def main():
    sys.setrecursionlimit(20_000)
    warnings.simplefilter("ignore")
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
