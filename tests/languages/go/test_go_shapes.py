"""A Go pattern matches the code that it spells, wherever that stands."""

import json

import pytest

from tests.support import reasons, rewrite

#: A pattern, its fix, and code in which every `Old` is to become `New`.
PLACES = {
    "call": ("a.Old($X)", "a.New($X)", "a.Old(1); x := a.Old(y); defer a.Old(z); go a.Old(z); f(*a.Old(x)).g()"),
    "call-with-any-arguments": ("a.Old($$$X)", "a.New($$$X)", "a.Old(); a.Old(x); a.Old(x, y...)"),
    "plain-call": ("Old($X)", "New($X)", "Old(x); y = Old(x)"),
    "name": ("a.Old", "a.New", "var x a.Old; f(a.Old, a.Old{}, new(a.Old), x.(a.Old), []a.Old(y), a.Old[int](y))"),
    "name-as-an-argument": ("a.Old", "a.New", "g[a.Old](x); g[a.Old](x, y); m[a.Old] = (*a.Old)(x)"),
    "plain-name": ("Old", "New", "var x Old; var y Old.T; f(Old, Old.V, Old{})"),
    "any-package": ("$P.Old", "$P.New", "var x a.Old = a.Old"),
    "pointer": ("*a.Old", "*a.New", "var x *a.Old = (*a.Old)(y); f(*a.Old)"),
    "slice": ("[]a.Old", "[]a.New", "var x []a.Old = []a.Old{}; f([]a.Old(y), make([]a.Old, 1))"),
    "map": ("map[$K]a.Old", "map[$K]a.New", "var x map[int]a.Old = map[int]a.Old{}"),
    "channel": ("chan a.Old", "chan a.New", "var x chan a.Old = make(chan a.Old)"),
    "function-type": ("func(a.Old) $R", "func(a.New) $R", "var x func(a.Old) error"),
    "generic": ("a.Old[$T]", "a.New[$T]", "var x a.Old[int] = a.Old[int]{}; f(a.Old[0], a.Old[int](y))"),
    "conversion": ("[]a.Old($X)", "[]a.New($X)", "f([]a.Old(y))"),
    "generic-call": ("a.Old[$T]($X)", "a.New[$T]($X)", "a.Old[int](x); y = a.Old[[]b.T](x)"),
    "generic-call-with-two-arguments": ("a.Old[$T]($X, $Y)", "a.New[$T]($X, $Y)", "a.Old[int](x, y)"),
    "literal": ("a.Old{$$$X}", "a.New{$$$X}", "x = &a.Old{K: 1}; f(a.Old{})"),
    "element": ("K: a.Old($X)", "K: a.New($X)", "x = T{K: a.Old(1)}"),
    "assertion": ("$X.(a.Old)", "$X.(a.New)", "y, ok := x.(a.Old)"),
    "assignment": ("$Y = a.Old($X)", "$Y = a.New($X)", "y = a.Old(x); if y = a.Old(x); y {}"),
    "declaration": ("$Y, $E := a.Old($X)", "$Y, $E := a.New($X)", "y, e := a.Old(x)"),
    "variable": ("var $Y a.Old", "var $Y a.New", "var y a.Old"),
    "send": ("$C <- a.Old($X)", "$C <- a.New($X)", "c <- a.Old(x); select { case c <- a.Old(x): }"),
    "receive": ("<-a.Old($X)", "<-a.New($X)", "y = <-a.Old(x); select { case y := <-a.Old(x): }"),
    "defer": ("defer a.Old($X)", "defer a.New($X)", "defer a.Old(x)"),
    "a repeated variable": ("$S = a.Old($S)", "$S = a.New($S)", "x.y = a.Old(x.y)"),
    "return": ("return a.Old($X)", "return a.New($X)", "return a.Old(x)"),
    "if": ("if $C { a.Old($X) }", "if $C { a.New($X) }", "if c { a.Old(x) }"),
}


def with_given(pattern, fix):
    metadata = {"astedit": {"given": ['import "x.io/a"']}}
    return json.dumps({"id": "r", "language": "go", "rule": {"pattern": pattern}, "fix": fix, "metadata": metadata})


def file(code):
    return f'package p\n\nimport "x.io/a"\n\nvar _ = a.Kept\n\nfunc f() {{\n\t{code}\n}}\n'


@pytest.mark.parametrize("pattern, fix, code", PLACES.values(), ids=PLACES)
@pytest.mark.parametrize("rules", [lambda *pair: [pair], with_given], ids=["op", "given"])
def test_a_pattern_matches_in_every_place(rules, pattern, fix, code):
    result, outcome = rewrite(rules(pattern, fix), "a.go", file(code))

    assert reasons(outcome) == []
    assert result == file(code.replace("Old", "New"))


@pytest.mark.parametrize("pattern, fix, code", [place for place in PLACES.values() if "a.Old" in place[0]])
def test_a_local_with_the_name_of_the_package_does_not_match(pattern, fix, code):
    hidden = f"func g(a T) {{\n\t{code}\n}}\n"

    result, _ = rewrite(with_given(pattern, fix), "a.go", file(code) + hidden)

    assert result == file(code.replace("Old", "New")) + hidden
