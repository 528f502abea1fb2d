"""The invariants, against each language's specified precedence and against Python's own parser."""

import ast
import itertools
import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.rewrite.precedence import EXACT, LEVELS, needs_parentheses, operators, program
from tests.support import reasons, rewrite


def spell(path, tree, lowered, outer=None, side=None):
    """An expression with the fewest parentheses. `lowered` writes each `op(a, b)` as `a OP b`."""
    if isinstance(tree, str):
        return tree
    operator, is_call, left, right = tree
    if is_call and not lowered:
        return f"op({spell(path, left, lowered)}, {spell(path, right, lowered)})"
    text = f"{spell(path, left, lowered, operator, 'left')} {operator} {spell(path, right, lowered, operator, 'right')}"
    return f"({text})" if outer and needs_parentheses(path, operator, outer, side) else text


@pytest.mark.parametrize("path", [*EXACT, "a.ts"])
@settings(max_examples=60)
@given(data=st.data())
def test_nested_rewrites_get_exactly_the_parentheses_that_they_need(path, data):
    # These two are misread in the source itself, and so are held.
    misread = {"a.py": "^", "a.ts": "<"}.get(path)
    names = st.sampled_from([name for name in operators(path) if name != misread])
    target = data.draw(names)
    trees = st.recursive(
        st.sampled_from("abc"),
        lambda inner: (
            st.tuples(st.just(target), st.just(True), inner, inner) | st.tuples(names, st.just(False), inner, inner)
        ),
        max_leaves=8,
    )
    forest = data.draw(st.lists(trees, min_size=1, max_size=3))
    before, after = (program(path, [spell(path, tree, lowered) for tree in forest]) for lowered in (False, True))

    assert rewrite([("op($A, $B)", f"$A {target} $B")], path, before)[0] == after


@pytest.mark.parametrize("path", LEVELS)
def test_every_pair_of_operators(path):
    # Swift's grammar reads `z + id(x)` as a call of `z + id`, so there is no match on the right.
    sides = ["left"] if path == "a.swift" else ["left", "right"]
    rows = list(itertools.product(operators(path), operators(path), sides))
    expressions = [
        f"id(x {inner} y) {outer} z" if side == "left" else f"z {outer} id(x {inner} y)" for inner, outer, side in rows
    ]
    result, outcome = rewrite([("id($X)", "$X")], path, program(path, expressions))

    assert reasons(outcome) == []
    lines = [line.partition("r = ")[2].rstrip(";") for line in result.splitlines() if "r = " in line]
    for row, expression, line in zip(rows, expressions, lines, strict=True):
        wrapped = expression.replace("id(", "(")
        bare = wrapped.replace("(", "").replace(")", "")
        if needs_parentheses(path, *row):
            assert line == wrapped
        elif path in EXACT and {*row[:2]} != {"&", "^"}:
            assert line == bare
        else:
            assert line in (bare, wrapped)


PYTHON = [
    "@ + b", "a ** @", "-@", "not @", "@ if a else b", "a if b else @", "lambda: @", "@.x", "@[1]", "@(1)", "f(*@)",
    "[*@]", "[i for i in @]", "a < @", "await @", "f'{@}'", "{@: 1}", "a & @", "@ ^ b",
]  # fmt: skip


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@settings(max_examples=300)
@given(st.lists(st.sampled_from(PYTHON), min_size=3, max_size=3), st.sampled_from(["p", "1", "p := 1", "yield"]))
def test_python_reads_the_result_as_if_every_part_were_in_parentheses(forms, atom):
    around, template, inner = forms
    captured = inner.replace("@", f"({atom})")

    def function(expression):
        return f"async def f():\n    r = {around.replace('@', expression)}\n"

    wanted = function(f"({template.replace('@', f'({captured})')})")
    assume(compiles(wanted) and compiles(function(f"T({captured})")))
    # Whether one format string may stand in another depends on the release.
    assume(wanted.count("f'") < 2)
    # In a lambda, a `yield` or an `await` would have another owner, and the target of `:=` another scope.
    assume(not (template.startswith("lambda") and re.search("yield|await|:=", captured)))

    result, outcome = rewrite([("T($X)", template.replace("@", "$X"))], "a.py", function(f"T({captured})"))

    assert reasons(outcome) == []
    assert ast.dump(ast.parse(result)) == ast.dump(ast.parse(wanted))


def compiles(text):
    try:
        compile(text, "", "exec")
    except SyntaxError:
        return False
    return True
