"""A pattern matches the code that it spells, whatever tree the grammar makes of it there."""

from tests.rewrite.rule_text import rule
from tests.rewrite.tables import Rewritten, each, op

SHAPES = {
    "in-annotations": Rewritten(
        "a.py",
        op("Optional[$A]", "$A | None"),
        before="def f(a: Optional[list[Optional[x]]]) -> Optional[a.b]: return Optional[c]\n",
        after="def f(a: list[x | None] | None) -> a.b | None: return c | None\n",
    ),
    "a-type-becomes-generic-around-a-match": Rewritten(
        "a.py",
        op("t.List", "list"),
        before="x: t.List[t.List[a]]\n",
        after="x: list[list[a]]\n",
    ),
    "a-lone-generator": Rewritten(
        "a.py", op("f($X)", "g($X)"), before="f(x for x in y if z)\nf(a, b)\n", after="g(x for x in y if z)\nf(a, b)\n"
    ),
    "a-generator-that-gets-company": Rewritten(
        "a.py", op("f($$$X)", "g($$$X, 1)"), before="f(x for x in y)\n", after="g((x for x in y), 1)\n"
    ),
    "a-generator-stays-one-in-a-list": Rewritten(
        "a.py", op("f($X)", "[$X]"), before="f(x for x in y)\n", after="[(x for x in y)]\n"
    ),
    "a-generator-keeps-its-lines": Rewritten(
        "a.py",
        op("f($X)", "g($X)"),
        before="f(  # why\n    x\n    for x in y\n)\n",
        after="g(  # why\n    x\n    for x in y\n)\n",
    ),
    "after-a-star": Rewritten(
        "a.py",
        op("old($X)", "new($X)"),
        before="x = [*old(a)]\ny = *old(b), 1\nz = {*old(c).d}\n",
        after="x = [*new(a)]\ny = *new(b), 1\nz = {*new(c).d}\n",
    ),
    "a-loose-result-after-a-star": Rewritten(
        "a.py",
        op("old($X)", "$X or ()"),
        before="x = [*old(a)]\nz = {*old(c).d}\n",
        after="x = [*(a or ())]\nz = {*(c or ()).d}\n",
    ),
    "the-star-is-not-captured": Rewritten(
        "a.py",
        op("$A.keys()", "list($A)"),
        before="x = [*d.keys()]\ny = *d.e.keys(), 1\n",
        after="x = [*list(d)]\ny = *list(d.e), 1\n",
    ),
    "a-plain-yaml-rule-matches-as-in-ast-grep": Rewritten(
        "a.py",
        rule("py", pattern="Optional[$A]", fix="$A | None"),
        before="a: Optional[int]\n",
        after="a: Optional[int]\n",
    ),
}


@each(SHAPES)
def test_a_pattern_matches_wherever_its_code_stands(case):
    case.check()
