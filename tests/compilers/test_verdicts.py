"""Each compiler refuses broken results and accepts sound ones. The samples are model-labelled."""

from dataclasses import dataclass

import pytest

from tests.compilers.catalog import COMPILERS
from tests.compilers.expectations import Expectation
from tests.compilers.languages.data import JSON
from tests.compilers.verdicts import judge
from tests.rewrite.tables import c, go, java, rust


@dataclass(frozen=True)
class Sample:
    """Code with a gap, `@@`, and three ways to fill it."""

    path: str
    code: str
    before: str
    sound: str
    broken: str

    def expectation(self, name, filling):
        return Expectation(name, self.path, self.code.replace("@@", self.before), self.code.replace("@@", filling))


def csharp(body):
    return f"using Missing;\nclass A {{ void F() {{ {body} }} }}\n"


SAMPLES = {
    "bash": {
        "empty-branch": Sample("a.sh", "if a; then\n  @@\nfi\n", "old", ":", ""),
    },
    "c": {
        "macro-arguments": Sample("a.c", '#include "no.h"\n#define M(x) x\n' + c("M(@@);"), "a", "(a, b)", "a, b"),
        "redeclaration": Sample("a.c", c("T t = old(); int a; int @@;"), "b", "d", "a"),
        "operand-of-a-fragment": Sample("a.c", "if (a) f(@@);", "b", "b + 1", "b +"),
    },
    "cpp": {
        "assignment-target": Sample("a.cpp", "#include <utility>\n" + c("int a; @@ = 1;"), "a", "b", "a + 1"),
        "break-in-lambda": Sample("a.cpp", c("for (;;) { @@ }"), "break;", "ns::f(); break;", "[] { break; };"),
    },
    "csharp": {
        "not-a-statement": Sample("a.cs", csharp("@@;"), "Old(a)", "New(a)", "a + 1"),
        "await-outside-async": Sample("a.cs", csharp("var a = @@;"), "Old()", "New()", "await New()"),
        "colon-in-interpolation": Sample("a.cs", 'public string F() => $"{@@}";', "a", "(a ? b : c)", "a ? b : c"),
    },
    "go": {
        "literal-in-header": Sample("a.go", go("if a == @@ {\n}"), "old()", "(T{})", "T{}"),
        "redeclaration": Sample("a.go", 'package p\nimport "x.io/b"\nvar a, @@ = b.F()\n', "c", "d", "a"),
        "unused-value-in-a-fragment": Sample("a.go", "a := 1\n@@", "old(a)", "a++", "a + 1"),
    },
    "html": {
        "second-script": Sample("a.html", "<script>a()</script><script>@@</script>", "old()", "b()", "b("),
    },
    "java": {
        "not-a-statement": Sample("A.java", java("@@;"), "old(a)", "a.next()", "a + 1"),
        "redeclaration": Sample("A.java", "import no.T;\n" + java("int a = T.old(); int @@;"), "b", "d", "a"),
        "operand-of-a-fragment": Sample("A.java", "if (a) f(@@);", "b", "b + 1", "b +"),
    },
    "javascript": {
        "await-outside-async": Sample("a.js", "function f() { @@; }", "old()", "g()", "await g()"),
        "redeclaration": Sample("a.mjs", "import a from 'm';\nlet @@;\nexport { z };", "b", "c", "a"),
        "import-in-commonjs": Sample("a.cjs", "@@;", "old()", "require('m')", "import 'm'"),
        "target-in-a-fragment": Sample("a.js", "yield a; @@ = 1;", "a.b", "a.c", "a?.b"),
    },
    "json": {
        "trailing-comma": Sample("a.json", "[1@@]", ", 2", "", ", "),
    },
    "jsx": {
        "two-roots": Sample("a.jsx", "const a = @@;", "<Old />", "<><A /><B /></>", "<A /><B />"),
        "redeclaration": Sample("a.jsx", "const a = <A />; const @@ = 1;", "b", "c", "a"),
    },
    "lua": {
        "not-a-statement": Sample("a.lua", "@@\n", "old(a)", "new(a)", "a + 1"),
    },
    "php": {
        "positional-after-named": Sample("a.php", "<?php f(@@);", "a: 1", "2, a: 1", "a: 1, 2"),
        "nested-ternary": Sample("a.php", "<?php echo @@ ? 1 : 2;", "$a", "($a ?: $b)", "$a ?: $b"),
    },
    "python": {
        "await-outside-async": Sample("a.py", "def f():\n    @@\n", "old()", "new()", "await new()"),
        "positional-after-named": Sample("a.py", "f(@@)\n", "a=1", "2, a=1", "a=1, 2"),
        "target-in-a-fragment": Sample("a.py", "await a\n@@ = 1\ncontinue\n", "a.b", "a[b]", "a(b)"),
    },
    "ruby": {
        "brace-argument": Sample("a.rb", "same @@, 1\n", "Hash.new", "({})", "{}"),
        "constant-in-a-fragment": Sample("a.rb", "yield\n@@ = 1\n", "a", "b", "B"),
    },
    "rust": {
        "await-outside-async": Sample("a.rs", "use no::g;\n" + rust("@@;"), "old()", "g()", "g().await"),
        "assignment-target": Sample("a.rs", rust("old(); @@ = 1;"), "a", "b.c", "1"),
        "comparison-in-a-fragment": Sample("a.rs", "let a = @@ == c;", "b", "(b < 1)", "b < 1"),
    },
    "typescript": {
        "await-outside-async": Sample("a.ts", "function f(a: T) { @@; }", "old()", "(1).a()", "await g()"),
        "redeclaration": Sample("a.tsx", "import a from 'm';\nconst b = <A />, @@ = 1;", "c", "d", "b"),
        "target-in-a-fragment": Sample("a.ts", "@@ = 1; return;", "a.b", "a!.b", "a?.b"),
        "mixed-operators": Sample("a.ts", "f(@@ || c);", "a", "(a ?? b)", "a ?? b"),
    },
    "yaml": {
        "colon-in-a-value": Sample("a.yml", "a: @@\n", "b", "'b: c'", "b: c"),
    },
}


@pytest.mark.parametrize("compiler", COMPILERS, ids=lambda compiler: compiler.language)
def test_a_compiler_refuses_the_broken_results_and_no_others(compiler):
    samples = SAMPLES[compiler.language]
    sound = [sample.expectation(f"{name}, sound", sample.sound) for name, sample in samples.items()]
    broken = [sample.expectation(f"{name}, broken", sample.broken) for name, sample in samples.items()]

    verdicts = judge(compiler, sound + broken)

    assert [verdict for verdict in verdicts if verdict.about_before] == []
    assert [verdict.expectation for verdict in verdicts if verdict.new_complaints] == broken


def test_a_complaint_that_was_there_before_is_not_new():
    (verdict,) = judge(JSON, [Expectation("moved", "a.json", "[1 2]", "\n[10 2]")])

    assert verdict.about_result != []
    assert verdict.new_complaints == []
