"""The check tells a wrong file from a right one. Each case gives an output for a tool that rewrote every site."""

from contextlib import ExitStack
from functools import cache

import pytest

from tests.oracle.command import Match, run_tool
from tests.oracle.judge import find_faults
from tests.oracle.languages import LANGUAGES, MissingToolError
from tests.oracle.matching import find_sites
from tests.oracle.rules import Rule
from tests.oracle.templates import parse_rule
from tests.oracle.trees import Parser
from tests.support import BIN

SCALE = Rule("scale", "ms($X)", "$X * 1000")
UNWRAP = Rule("unwrap", "wrap($X)", "$X")
SWAP = Rule("swap", "f($A, $B)", "f($B, $A)")
DROP = Rule("drop", "f($A, $B)", "f($A)")
APPEND = Rule("append", "f($X)", "f($X, 1)")
TWICE = Rule("twice", "square($X)", "$X * $X")
MERGE = Rule("merge", "$A = $A + $B", "$A += $B")
DELETE = Rule("delete", "log($$$A)", "")
TO_METHOD = Rule("to-method", "size($X)", "$X.size")
TO_FUNCTION = Rule("to-function", "$O.map($F)", "map($O, $F)")
RENAME = Rule("rename", "$O.old()", "$O.fresh()")
LAMBDA = Rule("lambda", "f($X)", "f(lambda: $X)")
TRACE = Rule("trace", "def $F($$$P):\n    $$$B", "def $F($$$P):\n    trace()\n    $$$B")
ARROW = Rule("arrow", "function ($$$P) { $$$B }", "($$$P) => { $$$B }")
SOME = Rule("some", "$O.has($X)", "$O.some((x) => x === $X)", binds={"x": ("X",)})
NULLISH = Rule("nullish", "$A || $B", "$A ?? $B")
TWO = Rule("two", "stop()", "flush();\nstop()")
UNQUALIFY = Rule("unqualify", "x.F()", "f()")
CAST = Rule("cast", "num($X)", "$X as number")

#: The language, the rule, the text before and after, and the kind of fault if the output is wrong.
CASES = [
    ("python", SCALE, "'é😀', ms(a + ms(b))", "'é😀', ((a + b * 1000) * 1000)", None),
    ("python", SCALE, "ms(a + b)", "a + b * 1000", "trees differ"),
    ("python", SCALE, "ms(a)", "ms(a)", "trees differ"),
    ("python", SCALE, "ms(a)", "a * ", "does not parse"),
    ("python", SCALE, "ms(a  # why\n)", "(a  # why\n) * 1000", None),
    ("python", SCALE, "ms(a  # why\n)", "a * 1000", "lost comment"),
    ("python", UNWRAP, "g(wrap(*a))", "g(*a)", "spread or named argument"),
    ("python", SWAP, "f(a, *b)", "f(*b, a)", "spread or named argument"),
    ("python", DROP, "f(a, b=2)", "f(a)", "spread or named argument"),
    ("python", TWICE, "square(a.b)", "a.b * a.b", None),
    ("python", TWICE, "square(a())", "a() * a()", "evaluation"),
    ("python", MERGE, "a[i()] = a[i()] + 1", "a[i()] += 1", "evaluation"),
    ("python", LAMBDA, "def g(): f((yield))", "def g(): f(lambda: (yield))", "owner"),
    ("python", DELETE, "if a:\n    log(b,  # why\n    )  # noqa", "if a:\n    pass", None),
    ("python", DELETE, "a\n# why\nlog(b)", "a", "lost comment"),
    ("python", TRACE, "def f(a, *b):\n 'Doc.'\n c", "def f(a, *b):\n 'Doc.'\n trace()\n c", None),
    ("python", TRACE, "def f():\n 'Doc.'\n c", "def f():\n trace()\n 'Doc.'\n c", "displaced docstring"),
    ("javascript", TO_METHOD, "'😀', size(a?.b)", "'😀', (a?.b).size", None),
    ("javascript", TO_METHOD, "size(a?.b)", "a?.b.size", "trees differ"),
    ("javascript", RENAME, "a?.b.old().c", "a?.b.fresh().c", None),
    ("javascript", RENAME, "a?.b.old().c", "(a?.b).fresh().c", "trees differ"),
    ("javascript", RENAME, "(a?.b).old()", "a?.b.fresh()", "trees differ"),
    ("javascript", TO_FUNCTION, "(a?.b).map(f)", "map(a?.b, f)", None),
    ("javascript", TO_FUNCTION, "a?.b.map(f)", "map(a?.b, f)", "cut chain"),
    ("javascript", APPEND, "f(...a)", "f(...a, 1)", "spread or named argument"),
    ("javascript", ARROW, "g(function (a) { return a })", "g(a => { return a })", None),
    ("javascript", ARROW, "g(function () { this.a() })", "g(() => { this.a() })", "owner"),
    ("javascript", SOME, "a.has(b.x)", "a.some((x) => x === b.x)", None),
    ("javascript", SOME, "a.has(x.b)", "a.some((x) => x === x.b)", "captured name"),
    ("javascript", NULLISH, "a && b || c", "(a && b) ?? c", None),
    ("javascript", NULLISH, "a && b || c", "a && b ?? c", "does not compile"),
    ("javascript", TWO, "if (a) stop()", "if (a) { flush(); stop() }", None),
    ("javascript", TWO, "if (a) stop()", "if (a) flush(); stop()", "trees differ"),
    ("javascript", SCALE, "`//${ms(a /* why */)}`", "`//${a * 1000}`", "lost comment"),
    ("typescript", CAST, "<p>{num(a).b}</p>", "<p>{(a as number).b}</p>", None),
    ("typescript", CAST, "num(a || b)", "a || b as number", "trees differ"),
    ("typescript", UNWRAP, "wrap(a?.b)!.c", "(a?.b)!.c", None),
    ("typescript", UNWRAP, "wrap(a?.b)!.c", "a?.b!.c", "trees differ"),
    ("go", SCALE, 'package p; var _, _ = "é", ms(a + b)', 'package p; var _, _ = "é", (a + b) * 1000', None),
    ("go", SCALE, "package p; var _ = ms(a + b)", "package p; var _ = a + b * 1000", "trees differ"),
    ("go", SCALE, "package p; var _ = ms(a /* why */)", "package p; var _ = a * 1000", "lost comment"),
    ("go", UNQUALIFY, 'package p; import "x"; var _ = x.F()', "package p; var _ = f()", None),
    ("go", UNQUALIFY, 'package p; import "x"; var _ x.T = x.F()', "package p; var _ x.T = f()", "trees differ"),
    ("go", UNWRAP, "package p; var _ = g(wrap(a...))", "package p; var _ = g(a...)", "spread or named argument"),
]


@pytest.fixture(scope="module")
def parser_for():
    with ExitStack() as running:

        @cache
        def start(name):
            try:
                return running.enter_context(Parser(LANGUAGES[name].parser_command()))
            except MissingToolError as error:
                pytest.skip(str(error))

        yield start


def prepare(parser, language, rule, text):
    """The first arguments of `find_faults`."""
    tree_rule = parse_rule(rule, LANGUAGES[language], parser)
    source = parser.parse(f"a{LANGUAGES[language].suffixes[0]}", text)
    return tree_rule, parser, source, find_sites(tree_rule, source.tree)


@pytest.mark.parametrize(("language", "rule", "before", "after", "fault"), CASES)
def test_an_output_has_just_its_fault(parser_for, language, rule, before, after, fault):
    *prepared, sites = prepare(parser_for(language), language, rule, before)
    rewritten = [Match(site.node.start, site.node.end, "rewritten") for site in sites]

    faults = find_faults(*prepared, sites, rewritten, after)

    assert [found.kind for found in faults] == ([fault] if fault else [])


def test_a_rewrite_of_what_is_no_match_is_wrong(parser_for):
    prepared = prepare(parser_for("javascript"), "javascript", RENAME, "a?.old()")

    faults = find_faults(*prepared, [Match(0, 8, "rewritten")], "a.fresh()")

    assert [found.kind for found in faults] == ["no match"]


def test_the_places_that_the_tool_gives_are_those_of_the_compiler(parser_for):
    text = "x = 1\r\ny = 'é😀', ms(a + ms(b))\r\n"
    prepared = prepare(parser_for("python"), "python", SCALE, text)

    outcome = run_tool(BIN / "git-astedit", SCALE, LANGUAGES["python"], {"a.py": text})["a.py"]

    assert [match.status for match in outcome.matches] == ["rewritten", "rewritten"]
    assert find_faults(*prepared, outcome.matches, outcome.output) == []
