"""The invariants, against each language's specified precedence and against Python's own parser."""

import ast
import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rewrite.precedence import LEVELS, needs_parentheses, operators, program
from tests.support import reasons, rewrite

#: Their grammars know every operator's place, so no parentheses are ever added without need.
EXACT = ("a.py", "a.js", "a.go", "a.rs", "a.java", "a.c")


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
    rows = list(itertools.product(operators(path), operators(path), ("left", "right")))
    expressions = [
        f"id(x {inner} y) {outer} z" if side == "left" else f"z {outer} id(x {inner} y)" for inner, outer, side in rows
    ]
    result, _ = rewrite([("id($X)", "$X")], path, program(path, expressions))

    lines = [line for line in result.splitlines() if "r = " in line]
    for row, line in zip(rows, lines, strict=True):
        if needs_parentheses(path, *row):
            assert "(" in line
        elif path in EXACT and {*row[:2]} != {"&", "^"}:
            assert "(" not in line


PYTHON = [
    "@ + b", "a ** @", "-@", "not @", "@ if a else b", "a if b else @", "lambda: @", "@.x", "@[1]", "@(1)", "f(*@)",
    "[*@]", "[i for i in @]", "a < @", "await @", "f'{@}'", "{@: 1}", "a & @", "@ ^ b",
]  # fmt: skip


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PYTHON), min_size=3, max_size=3), st.sampled_from(["p", "1", "p := 1", "yield"]))
def test_python_reads_the_result_as_if_every_part_were_in_parentheses(forms, atom):
    around, template, inner = forms
    captured = inner.replace("@", f"({atom})")

    def function(expression):
        return f"async def f():\n    r = {around.replace('@', expression)}\n"

    try:
        compile(wanted := function(f"({template.replace('@', f'({captured})')})"), "", "exec")
    except SyntaxError:
        return
    result, outcome = rewrite([("T($X)", template.replace("@", "$X"))], "a.py", function(f"T({captured})"))

    assert (
        "T(" in result
        if reasons(outcome) or not outcome.matches
        else ast.dump(ast.parse(result)) == ast.dump(ast.parse(wanted))
    )


@pytest.mark.parametrize("path", [*EXACT, "a.ts"])
@settings(max_examples=30)
@given(st.lists(st.lists(st.sampled_from(["gone", "a", "b"]), max_size=5), min_size=1, max_size=30))
def test_deleting_arguments_leaves_exactly_the_others(path, calls):
    def calling(keep):
        return program(path, [f"g({', '.join(name for name in call if keep(name))})" for call in calls])

    assert rewrite([("gone", "")], path, calling(bool))[0] == calling(lambda name: name != "gone")


@settings(max_examples=60)
@given(
    st.lists(st.binary(max_size=12), min_size=2, max_size=5), st.sampled_from([b"\n", b"\r\n", b"\r"]), st.booleans()
)
def test_every_byte_outside_an_edit_survives(comments, newline, bom):
    def file(call):
        lines = (call + b" # " + bytes(b for b in comment if b not in b"\0\r\n") for comment in comments)
        return b"\xef\xbb\xbf" * bom + newline.join(lines)

    assert rewrite([("old($X)", "new($X)")], "a.py", file(b"old(1)"))[0] == file(b"new(1)")
