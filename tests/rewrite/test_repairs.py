"""Each kind of repair and hold, across languages. The expected texts are model-labelled."""

import json

import pytest

from tests.rewrite.padding import PADDINGS
from tests.support import reasons, rewrite


def rule(language, fix, **matcher):
    return json.dumps({"id": "r", "language": language, "rule": matcher, "fix": fix})


def java(body):
    return f"class A {{\n    void f() {{\n{body}\n    }}\n}}\n"


def go(body):
    return f"package p\n\nfunc f() {{\n{body}\n}}\n"


def c(body):
    return f"void f() {{\n{body}\n}}\n"


def rust(body):
    return f"fn f() {{\n{body}\n}}\n"


REPAIRED = [
    # Parentheses, and only where they are needed.
    ("a.go", "ms($S)", "$S * 1000", go("\tx := ms(a+b) + ms(c)"), go("\tx := (a+b) * 1000 + c * 1000")),
    ("a.rs", "len($X)", "$X.len()", rust("len(&v); len(a as T); len(v.w);"), rust("(&v).len(); (a as T).len(); v.w.len();")),
    ("a.c", "first($P)", "*$P", c("x = first(p + 1); y = first(p).k;"), c("x = *(p + 1); y = (*p).k;")),
    ("A.java", "str($X)", "$X.toString()", java("s = str((T) a);"), java("s = ((T) a).toString();")),
    ("a.js", "Math.pow($A, $B)", "$A ** $B", "Math.pow(-a, b + 1);", "(-a) ** (b + 1);"),
    ("a.js", "or($A, $B)", "$A ?? $B", "x = or(a || b, c);", "x = (a || b) ?? c;"),
    ("a.js", "str($X)", "$X.toString()", "x = str(1) + str(1.5);", "x = (1).toString() + 1.5.toString();"),
    ("a.js", "id($X)", "$X", "f = () => id({a: 1}); id({}).x; id(function () {})();", "f = () => ({a: 1}); ({}).x; (function () {})();"),
    ("a.ts", "get($X)", "await $X", "get(p).x; y = get(p);", "(await p).x; y = await p;"),
    ("a.py", "eq($A, $B)", "$A == $B", "x = eq(a < b, c) < d", "x = ((a < b) == c) < d"),
    ("a.py", "return $X", "return f($X)", "def g():\n    return a, b", "def g():\n    return f((a, b))"),
    ("a.py", "pair($A, $B)", "$A, $B", "f(pair(a, b))\nx = pair(a, b)", "f((a, b))\nx = a, b"),
    ("a.py", "list($X)", "[*$X]", "list(a.b); list(a or b)", "[*a.b]; [*(a or b)]"),
    ("a.py", "str($X)", "f'{$X}'", "str({1}); str(a)", "f'{({1})}'; f'{a}'"),
    ("a.py", "List", "t.List", "x: List[int]", "x: t.List[int]"),
    ("a.rs", "pick($A)", "if $A { 1 } else { 2 }", rust("pick(a) + 1; let x = pick(a) + 1;"),
     rust("(if a { 1 } else { 2 }) + 1; let x = if a { 1 } else { 2 } + 1;")),
    ("a.go", "mk()", "T{}", go("if x == mk() { y = mk() }"), go("if x == (T{}) { y = T{} }")),
    ("a.rb", "neg($X)", "-$X", "y = neg(a + b)", "y = -(a + b)"),
    ("a.php", "cat($A, $B)", "$A . $B", "<?php cat($a ?? 1, $b);", "<?php ($a ?? 1) . $b;"),
    # Tokens do not fuse, unless the template joins them.
    ("a.js", "neg($X)", "-$X", "y = a-neg(b); z = neg(-b);", "y = a- -b; z = - -b;"),
    ("a.c", "at($P)", "*$P", c("x = a/at(p);"), c("x = a/ *p;")),
    ("a.js", "($X)", "$X", "x = typeof(a);", "x = typeof a;"),
    ("a.py", "make($N)", "Base$N()", "make(Job)", "BaseJob()"),
    ("a.js", "load($N)", "require('./$N')", "load(a + b);", "require('./a + b');"),
    ("a.js", "call($F)", "this.$F", "call(g(1));", "this.g(1);"),
    ("a.py", "old($X)", "new()  # was $X", "old(a + b)\n", "new()  # was a + b\n"),
    ("a.rb", "$L.select { |$V| $V.even? }", "$L.select(&:even?)", "y = a.select { |v| v.even? }\n", "y = a.select(&:even?)\n"),
    ("a.rb", "$L.map { |$V| $V.$M }", "$L.map(&:$M)", "y = a.map { |v| v.even? }\n", "y = a.map(&:even?)\n"),
    ("a.rb", "self.$N", "@$N", "y = self.name\n", "y = @name\n"),
    # Separators.
    ("a.go", "log.Print($$$A)", "log.Info(ctx, $$$A)", go("log.Print()"), go("log.Info(ctx)")),
    ("a.rs", "f($$$A)", "g($$$A, 1)", rust("f(); f(a,);"), rust("g(1); g(a, 1);")),
    ("A.java", "g($$$A)", "h(1, $$$A, 2)", java("g();"), java("h(1, 2);")),
    ("a.py", "t($$$A)", "($$$A, 1)", "x = t()", "x = (1,)"),
    ("a.ts", "import $N from 'a'", "import $N from 'b'", "import x from 'a';\n", "import x from 'b';\n"),
    ("A.java", "int $N = $V", "var $N = $V", java("int a = 1;"), java("var a = 1;")),
    ("a.js", "old($X)", "new_($X);", "old(1);", "new_(1);"),
    ("a.c", "done($X)", "flush($X);\nclose($X)", c("  done(a);"), c("  flush(a);\n  close(a);")),
    # Indentation and lines.
    ("a.go", "must($E)", "if $E != nil {\n    return\n}", go("\tmust(err)"), go("\tif err != nil {\n\t\treturn\n\t}")),
    ("a.py", "g()", "if a:\n\tb()", "def f():\n  g()\n", "def f():\n  if a:\n    b()\n"),
    ("a.js", "run($Q);", "if (a) {\n  run2($Q);\n}", "run(`a\nb`, );", "if (a) {\n  run2(`a\nb`);\n}"),
    ("a.py", "g()", 'h("""a\nb""")\n\ni()', "if x:\n    g()\n", 'if x:\n    h("""a\nb""")\n\n    i()\n'),
    ("a.py", "f($$$A)", "g($$$A)", "if x:\n    f(\n        a,\n        b,\n    )\n", "if x:\n    g(\n        a,\n        b,\n    )\n"),
    ("a.py", "if $C:\n    $$$B", "with x:\n    if $C:\n        $$$B", "if a:\n    b\nelse:\n    c\n", "with x:\n    if a:\n        b\n    else:\n        c\n"),
    ("a.py", "g()", "a()\nb()", "x = 1\ng()\r\ny = 2\n", "x = 1\na()\r\nb()\r\ny = 2\n"),
    ("a.js", "if ($C) { $$$B }", "try {\n  if ($C) { $$$B }\n} finally {}", "function f() {\n  if (a) {\n    b();\n  }\n}\n",
     "function f() {\n  try {\n    if (a) {\n      b();\n    }\n  } finally {}\n}\n"),
    ("a.py", "f($$$A)", "with x:\n    g($$$A)", "f(\n    a,\n)\n", "with x:\n    g(\n        a,\n    )\n"),
    ("a.js", "if ($C) { $$$B }", "while ($C) { $$$B }", "if (a) { // why\n  b();\n}\n", "while (a) { // why\n  b();\n}\n"),
    # A comment that comes with a capture.
    ("a.js", "return id($$$V);", "return $$$V;", "function f() {\n  return id(// why\n  v);\n}\n", "function f() {\n  return (// why\n  v);\n}\n"),
    ("a.js", "return id($$$V);", "return $$$V;", "function f() {\n  return id(/* a\n  */ v);\n}\n", "function f() {\n  return (/* a\n  */ v);\n}\n"),
    ("a.py", "return id($$$V)", "return $$$V", "def f():\n    return id(# why\n    v)\n", "def f():\n    return (# why\n    v)\n"),
    ("a.js", "id($$$V)", "$$$V", "k = () => id(/* c */ {a: 1});\n", "k = () => (/* c */ {a: 1});\n"),
    ("a.js", "ms($$$V)", "$$$V * 2", "k = ms(/* c */ a + b);\n", "k = (/* c */ a + b) * 2;\n"),
    ("a.rb", "id($$$V)", "return $$$V", "def f\n  id(# why\n  v)\nend\n", "def f\n  return (# why\n  v)\nend\n"),
    ("a.go", "id($$$V)", "$$$V", go("defer id(// why\ng())"), go("defer // why\ng()")),
    ("A.java", "return id($$$V);", "return $$$V;", java("return id(// why\nv);"), java("return // why\nv;")),
    # Deletions.
    ("a.go", "trace()", "", go("\ttrace()\n\trun()"), go("\trun()")),
    ("a.rs", "trace()", "", rust("    trace();\n    run();"), rust("    run();")),
    ("A.java", "trace()", "", java("a(); trace(); b();"), java("a(); b();")),
    ("a.py", "t()", "", "if a:\n    t()\n    # why\n    t()\nb\n", "if a:\n    pass\n    # why\nb\n"),
    ("a.py", "t()", "", "if a: t(); t()\nb; t()\nt()  # why\nt()", "if a: pass\nb\n# why"),
    ("a.sh", "trace $A", "", "if a; then\n  trace 1\nfi\n", "if a; then\n  :\nfi\n"),
    ("a.c", "gone", "", c("g(gone, a, gone, gone); g(gone);"), c("g(a); g();")),
    ("a.py", "gone", "", "x = (a, gone)\ny = gone, a\n", "x = (a,)\ny = a,\n"),
    ("a.js", "gone", "", "x = [\n  a,\n  gone,\n  b, // keep\n  gone\n];", "x = [\n  a,\n  b // keep\n];"),
    # Nesting.
    ("a.js", "swap($A, $B)", "swap($B, $A)", "swap(swap(a, b), c);", "swap(c, swap(b, a));"),
    ("a.py", "twice($X)", "$X + $X", "y = twice(twice(a))", "y = a + a + (a + a)"),
    ("a.py", "old($X)", "new($X)", "def f(:\n    pass\n\nold(1)\n", "def f(:\n    pass\n\nnew(1)\n"),
    ("a.js", "old($X)", "fresh($X)", "old(1);\nfunction f() { let = = 2; }\n", "fresh(1);\nfunction f() { let = = 2; }\n"),
]  # fmt: skip

HELD = [
    ("a.go", "old($X)", "fresh($X", go("old(1)"), "syntax-error"),
    ("a.py", "f($$$A)", "f($$$A, k=2)", "f(k=1)", "syntax-error"),
    ("a.py", "g()", "if a:\n        b()\n    c()", "g()\n", "syntax-error"),
    ("a.js", "$A.value", "get($A)", "a.value = 1;", "syntax-error"),
    ("a.go", "count", "count()", go("count++"), "syntax-error"),
    ("a.c", "set($A, $B)", "$A = $B", c("set(f(), 1);"), "syntax-error"),
    ("a.js", "var $A = $B", "let $A = $B", "if (x) var b = 2;", "syntax-error"),
    ("a.py", "g()", "if a:\n        b()\n    c()", "print 'python 2'\ng()\n", "syntax-error"),
    ("a.py", "id($X)", "$X", "y = id(k=1)", "changes-structure"),
    ("a.js", "trace()", "", "function f() { return trace(); }", "changes-structure"),
    ("a.js", "return id($$$V);", "return $$$V;", "function f() {\n  return id(\n    // why\n    v, w\n  );\n}\n", "changes-structure"),
    ("a.js", "emit($$$V)", "yield $$$V", "function* f() {\n  emit( // why\n    v, w);\n}\n", "changes-structure"),
    ("a.js", "trace()", "", "trace() + 1;", "changes-structure"),
    ("a.js", "list($X)", "[$X].sort()", "a = 1\nlist(b)\n", "changes-structure"),
    ("a.rs", "let $A = $B", "let mut $A = $B", rust("let Some(a) = b else { return };"), "drops-code"),
    ("A.java", "if ($C) a();", "b($C);", java("if (x) a(); else c();"), "drops-code"),
    ("a.go", "if $C { a() }", "b($C)", go("if x { a() } else { c() }"), "drops-code"),
    ("a.py", "for $A in $B:\n    $$$C", "each($B)", "async def f():\n    async for a in b:\n        c\n", "drops-code"),
    ("a.c", "mv($A, $B)", "go($A, $B)", c("mv(a, /* why */ b);"), "drops-comment"),
    ("a.rs", "f($$$A)", "g($$$A, 1)", rust("f(a // why\n);"), "code-in-comment"),
    ("a.js", "old($X)", "fresh($X) // new", "old(1); more();", "code-in-comment"),
    ("a.py", "old($X)", "# was $X", "old([\n1])\n", "code-in-comment"),
    ("a.c", "trace()", "", c("if (a) trace();\nb();"), "braceless-body"),
    ("A.java", "done()", "a();\nb()", java("while (x) done();"), "braceless-body"),
    ("a.js", "g();", "if (b) c();", "if (a) g(); else d();", "braceless-body"),
    ("a.py", "g()", "a()\nb()", "if x: g()\n", "changes-structure"),
    ("a.js", "old($X)", "fresh($X)", "x = old(1) + * ;", "unparsed-code"),
    ("a.py", "$A & $B", "both($A, $B)", "x = a ^ b & c", "unclear-precedence"),
    ("a.html", "old()", "'</script>'", "<script>old()</script>", "syntax-error"),
]  # fmt: skip


@pytest.mark.parametrize("pad", PADDINGS)
@pytest.mark.parametrize(("path", "pattern", "fix", "before", "after"), REPAIRED)
def test_repair(path, pattern, fix, before, after, pad):
    result, outcome = rewrite([(pattern, fix)], path, pad(path, before))
    assert (result, reasons(outcome)) == (pad(path, after), [])


@pytest.mark.parametrize(
    ("path", "pattern", "fix", "before", "after"), [row for row in REPAIRED if "\n" in row[3] and "\r" not in row[3]]
)
def test_a_file_saved_on_windows_gives_the_same_result(path, pattern, fix, before, after):
    def saved(text):
        return "\ufeff" + text.replace("\n", "\r\n")

    assert rewrite([(pattern, fix)], path, saved(before))[0] == saved(after)


@pytest.mark.parametrize("pad", PADDINGS)
@pytest.mark.parametrize(("path", "pattern", "fix", "before", "reason"), HELD)
def test_hold_and_allow(path, pattern, fix, before, reason, pad):
    before = pad(path, before)
    result, outcome = rewrite([(pattern, fix)], path, before)
    assert (result, reasons(outcome)) == (before, [reason])
    if path != "a.html":
        assert rewrite([(pattern, fix)], path, before, allow=[reason, "syntax-error"])[0] != before


def test_a_held_match_leaves_the_others_and_frees_those_inside_it():
    rules = (
        rule("python", "(", pattern="outer($X)")
        + "\n---\n"
        + rule("python", "new()", pattern="old()").replace('"r"', '"s"')
    )
    result, outcome = rewrite(rules, "a.py", "outer(old())\nold()\n")
    assert (result, reasons(outcome)) == ("outer(new())\nnew()\n", ["syntax-error"])


def test_types_get_parentheses_too():
    rules = rule("ts", "$T[]", pattern={"context": "let a: Array<$T>", "selector": "generic_type"})
    before = "let a: Array<A | B>, b: Array<() => void>, c: Array<Array<x>>;"
    assert rewrite(rules, "a.ts", before)[0] == "let a: (A | B)[], b: (() => void)[], c: x[][];"


def test_a_rule_can_accept_a_risk():
    rules = "{id: r, language: js, rule: {pattern: 'var $A = $B'}, fix: 'let $A = $B', metadata: {astedit: {allow: [drops-code]}}}"
    assert rewrite(rules, "a.js", "var a = 1, b = 2;")[0] == "let a = 1;"


def test_a_many_variable_of_another_branch_is_unbound():
    rules = rule("python", "h($$$A)", any=[{"pattern": "f($$$A)"}, {"pattern": "g($$$B)"}])
    result, outcome = rewrite(rules, "a.py", "f()\ng(1)\n")
    assert (result, reasons(outcome)) == ("h()\ng(1)\n", ["unbound-variable"])


def test_a_rule_that_names_its_place_may_write_several_items():
    rules = rule("python", "a=1, b=2", kind="keyword_argument", regex="^both")
    assert rewrite(rules, "a.py", "f(both=1, c=3)")[0] == "f(a=1, b=2, c=3)"


def test_bytes_outside_utf8_survive_and_are_not_mixed_with_utf8():
    before = b"s = old('caf\xe9')  # \xfc"
    assert rewrite([("old($X)", "new($X)")], "a.py", before)[0] == b"s = new('caf\xe9')  # \xfc"
    assert reasons(rewrite([("old($X)", "new('\u00e9')")], "a.py", before)[1]) == ["encoding"]


@pytest.mark.parametrize(("name", "held"), [("latin-1", ["encoding"]), ("ascii", ["encoding"]), ("UTF8", [])])
def test_the_encoding_that_a_python_file_declares_counts(name, held):
    text = f"#!/bin/python\n# -*- coding: {name} -*-\nold(1)\n"
    assert reasons(rewrite([("old($X)", "new('\u00e9')")], "a.py", text)[1]) == held


def test_many_matches_with_held_ones_among_them():
    lines = [f"old({'k=' if n % 50 == 0 else ''}{n} + 1)" for n in range(1500)]
    result, outcome = rewrite([("old($X)", "$X * 2")], "a.py", "x = [\n" + ",\n".join(lines) + "]\n")
    assert len(reasons(outcome)) == result.count("old(") == 30
    assert result.count(" + 1) * 2") == 1470
