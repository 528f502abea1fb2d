"""What the check knows about each language: how to start its compiler's parser, and what some kinds of node do."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
TOOLS = PROJECT / ".tools"
PARSERS = Path(__file__).parent / "parsers"


class MissingToolError(Exception):
    """A compiler is not installed."""

    def __init__(self, name):
        super().__init__(f"{name} is not installed; .ci/run provides it")


@dataclass(frozen=True)
class Language:
    name: str
    suffixes: tuple[str, ...]
    #: The names that a YAML rule needs to reach all of those files.
    dialects: tuple[str, ...]
    parser_command: Callable[[], list]
    #: The text to put before and after a pattern so that it parses. The first pair that works is taken.
    frames: tuple[tuple[str, str], ...]
    functions: frozenset[str]
    #: The kinds that are a call or an assignment.
    effects: frozenset[str]
    #: For each kind that belongs to a node around it, as `return` does, the kinds that can own it.
    owners: dict[str, frozenset[str]]
    #: The fields in which a name is declared rather than used.
    declaring_fields: frozenset[str]
    #: The kind of statement that an emptied block needs.
    filler: str | None = None


def program(folder, name):
    found = shutil.which(name, path=os.pathsep.join([str(TOOLS / folder / "bin"), os.environ["PATH"]]))
    if found is None:
        raise MissingToolError(name)
    return found


def go_root():
    return Path(subprocess.check_output([program("go", "go"), "env", "GOROOT"], text=True).strip())


def python_parser():
    # Before 3.12, `ast` gives wrong places for the code in some f-strings.
    newest = TOOLS / "python/bin/python"
    interpreter = newest if newest.exists() else sys.executable
    return [interpreter, PARSERS / "python_tree.py"]


def typescript_parser():
    package = TOOLS / "typescript/node_modules/typescript"
    if not package.exists():
        raise MissingToolError("typescript")
    return [program("node", "node"), PARSERS / "typescript_tree.cjs", package]


def go_parser():
    return [program("go", "go"), "run", PARSERS / "go_tree.go"]


PYTHON_FUNCTIONS = frozenset({"FunctionDef", "AsyncFunctionDef", "Lambda"})
PYTHON = Language(
    name="python",
    suffixes=(".py",),
    dialects=("python",),
    parser_command=python_parser,
    frames=(("pass\n", "\n"),),
    functions=PYTHON_FUNCTIONS,
    effects=frozenset({"Call", "BareSuper", "NamedExpr"}),
    owners={
        **dict.fromkeys(("Await", "Yield", "YieldFrom", "Return", "NamedExpr", "BareSuper"), PYTHON_FUNCTIONS),
        **dict.fromkeys(("Break", "Continue"), frozenset({"For", "AsyncFor", "While"})),
    },
    declaring_fields=frozenset({"name", "target", "targets"}),
    filler="Pass",
)

OWNERS_OF_THIS = frozenset(
    {"FunctionExpression", "FunctionDeclaration", "MethodDeclaration", "Constructor", "GetAccessor", "SetAccessor"}
)
JAVASCRIPT_FUNCTIONS = OWNERS_OF_THIS | {"ArrowFunction"}
JAVASCRIPT_LOOPS = frozenset({"ForStatement", "ForInStatement", "ForOfStatement", "WhileStatement", "DoStatement"})
JAVASCRIPT = Language(
    name="javascript",
    suffixes=(".js",),
    dialects=("javascript",),
    parser_command=typescript_parser,
    frames=((";", "\n"), ("(", ")")),
    functions=JAVASCRIPT_FUNCTIONS,
    effects=frozenset({"CallExpression", "NewExpression", "TaggedTemplateExpression", "Assignment"}),
    owners={
        **dict.fromkeys(("AwaitExpression", "YieldExpression", "ReturnStatement"), JAVASCRIPT_FUNCTIONS),
        **dict.fromkeys(("ThisKeyword", "SuperKeyword"), OWNERS_OF_THIS | {"PropertyDeclaration"}),
        "Arguments": OWNERS_OF_THIS,
        "BreakStatement": JAVASCRIPT_LOOPS | {"SwitchStatement", "LabeledStatement"},
        "ContinueStatement": JAVASCRIPT_LOOPS,
    },
    declaring_fields=frozenset({"name"}),
)
TYPESCRIPT = replace(JAVASCRIPT, name="typescript", suffixes=(".tsx", ".ts"), dialects=("typescript", "tsx"))

GO_FUNCTIONS = frozenset({"FuncDecl", "FuncLit"})
GO = Language(
    name="go",
    suffixes=(".go",),
    dialects=("go",),
    parser_command=go_parser,
    frames=(("package p\nfunc _() {\n", "\n}\n"), ("package p\n", "\n")),
    functions=GO_FUNCTIONS,
    effects=frozenset({"CallExpr"}),
    owners={
        **dict.fromkeys(("ReturnStmt", "DeferStmt"), GO_FUNCTIONS),
        "BranchStmt": GO_FUNCTIONS | {"ForStmt", "RangeStmt", "SwitchStmt", "TypeSwitchStmt", "SelectStmt"},
    },
    declaring_fields=frozenset({"Names", "Lhs", "Key", "Value"}),
)

LANGUAGES = {language.name: language for language in (PYTHON, JAVASCRIPT, TYPESCRIPT, GO)}
