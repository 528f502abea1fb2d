"""Each `await`, `return`, `this` and `?.` keeps its owner, and a new one has a legal owner."""

from tests.rewrite.rule_text import with_rewriter
from tests.rewrite.tables import Held, Rewritten, each, go, java, op, rust

MOVED = {
    "but-the-pattern-may-bind-it-js": Rewritten(
        "a.js",
        op("function ($$$P) { $$$B }.bind(this)", "($$$P) => { $$$B }"),
        before="x = function (a) { this.f(a); }.bind(this);\n",
        after="x = (a) => { this.f(a); };\n",
    ),
    "in-a-rewriter-js": Held(
        "a.js",
        with_rewriter("function () { return $X; }"),
        before="f(old(this.a));\n",
        reason="changes-control",
        says="the fix's function expression",
    ),
    "numbered-parameter-rb": Held(
        "a.rb",
        op("debug($X)", "debug { $X }"),
        before="l.each { debug(_1) }\n",
        reason="changes-control",
    ),
    "break-js": Held(
        "a.js",
        op("for (const $V of $L) { $$$B }", "$L.forEach($V => { $$$B });"),
        before="for (const a of l) { if (a) break; }\n",
        reason="changes-control",
        says="`break` in $B",
    ),
    "continue-with-a-label-js": Held(
        "a.js",
        op("for (const $V of $L) { $$$B }", "$L.forEach($V => { $$$B });"),
        before="out: for (;;) for (const a of l) { for (;;) continue out; }\n",
        reason="changes-control",
    ),
    "but-not-one-with-its-own-loop-js": Rewritten(
        "a.js",
        op("for (const $V of $L) { $$$B }", "$L.forEach($V => { $$$B });"),
        before="for (const a of l) { for (;;) break; g(this); }\n",
        after="l.forEach(a => { for (;;) break; g(this); });\n",
    ),
    "but-a-loop-may-become-another-js": Rewritten(
        "a.js",
        op("while ($C) { $$$B }", "for (; $C; ) { $$$B }"),
        before="function f() { while (a()) { if (b) break; return; } }\n",
        after="function f() { for (; a(); ) { if (b) break; return; } }\n",
    ),
    "return-ts": Held(
        "a.ts",
        op("$L.forEach($V => { $$$B });", "for (const $V of $L) { $$$B }"),
        before="function f() { l.forEach(a => { return; }); }\n",
        reason="changes-control",
        says="out of",
    ),
    "this-js": Held(
        "a.js",
        op("($$$P) => $B", "function ($$$P) { return $B; }"),
        before="x = (a) => this.a;\n",
        reason="changes-control",
    ),
    "arguments-js": Held(
        "a.js",
        op("($$$P) => $B", "function ($$$P) { return $B; }"),
        before="x = (a) => arguments;\n",
        reason="changes-control",
    ),
    "but-not-a-member-of-that-name-js": Rewritten(
        "a.js",
        op("($$$P) => $B", "function ($$$P) { return $B; }"),
        before='x = (a) => a.this + "this";\n',
        after='x = function (a) { return a.this + "this"; };\n',
    ),
    "await-py": Held(
        "a.py",
        op("for $V in $L:\n    $R.append($E)", "$R.extend($E for $V in $L)"),
        before="""
            async def g():
                for x in l:
                    r.append(await x)
        """,
        reason="changes-control",
    ),
    "super-py": Held(
        "a.py",
        op("lazy($X)", "lambda: $X"),
        before="""
            class A:
                def f(self):
                    lazy(super().f)
        """,
        reason="changes-control",
    ),
    "break-py": Held(
        "a.py",
        op("if $C:\n    $$$B", "while $C:\n    $$$B"),
        before="""
            for a in b:
                if c:
                    break
        """,
        reason="changes-control",
    ),
    "defer-go": Held(
        "a.go",
        op("if $C { $$$B }", "when($C, func() { $$$B })"),
        before=go("\tif a { defer g() }"),
        reason="changes-control",
    ),
    "return-rs": Held(
        "a.rs",
        op("$O.unwrap_or($D)", "$O.unwrap_or_else(|| $D)"),
        before=rust("o.unwrap_or(return);"),
        reason="changes-control",
    ),
    "this-java": Held(
        "A.java",
        op("run(() -> $B)", "run(new R() { public void run() { $B; } })"),
        before=java("run(() -> this.g());"),
        reason="changes-control",
    ),
    "this-cpp": Held(
        "a.cpp",
        op("later($X)", "later([] { return $X; })"),
        before="void A::f() { x = later(this); }\n",
        reason="changes-control",
    ),
    "next-rb": Held(
        "a.rb",
        op("twice($X)", "2.times { $X }"),
        before="l.each { twice((next)) }\n",
        reason="changes-control",
    ),
    "yield-php": Held(
        "a.php",
        op("later($X)", "later(fn() => $X)"),
        before="""
            <?php
            function f() { later(yield 1); }
        """,
        reason="changes-control",
    ),
}


@each(MOVED)
def test_a_captured_word_keeps_its_owner(case):
    case.check()


NEW = {
    "super-in-a-generator-py": Held(
        "a.py",
        op("super($C, self)", "super()"),
        before="""
            class A:
                def f(self):
                    return any(super(A, self).g(x) for x in y)
        """,
        reason="changes-control",
    ),
    "super-in-a-method-py": Rewritten(
        "a.py",
        op("super($C, self)", "super()"),
        before="""
            class A:
                @cache
                def f(self):
                    return super(A, self).f()
        """,
        after="""
            class A:
                @cache
                def f(self):
                    return super().f()
        """,
    ),
    "await-in-a-generator-py": Held(
        "a.py",
        op("get($X)", "await get($X)"),
        before="""
            async def f(z):
                return sum(get(i) for i in z)
        """,
        reason="changes-control",
        says="a generator",
    ),
    "await-in-a-list-py": Rewritten(
        "a.py",
        op("get($X)", "await get($X)"),
        before="""
            async def f(z):
                return [get(i) for i in z], sum(i for i in get(z))
        """,
        after="""
            async def f(z):
                return [await get(i) for i in z], sum(i for i in await get(z))
        """,
    ),
    "yield-in-a-lambda-py": Held(
        "a.py",
        op("emit($X)", "(yield $X)"),
        before="f = lambda: emit(1)\n",
        reason="changes-control",
    ),
    "await-in-a-lock-cs": Held(
        "a.cs",
        op("Get($X)", "await GetAsync($X)"),
        before="class A { async Task F() { lock (a) { Get(1); } } }\n",
        reason="changes-control",
    ),
    "await-in-a-callback-ts": Held(
        "a.ts",
        op("get($X)", "await get($X)"),
        before="async function f() { return l.map((a) => get(a)); }\n",
        reason="changes-control",
        says="outside an async function",
    ),
    "await-in-a-field-js": Held(
        "a.js",
        op("get($X)", "await get($X)"),
        before="class A { x = get(1); }\n",
        reason="changes-control",
    ),
    "await-in-a-default-js": Held(
        "a.js",
        op("get($X)", "await get($X)"),
        before="async function f(a = get(1)) {}\n",
        reason="changes-control",
    ),
    "await-in-a-method-called-async-js": Held(
        "a.js",
        op("get($X)", "await get($X)"),
        before="class A { async() { get(1); } }\n",
        reason="changes-control",
    ),
    "await-at-the-top-cjs": Held(
        "a.cjs",
        op("get($X)", "await get($X)"),
        before="get(1);\n",
        reason="changes-control",
    ),
    "await-at-the-top-mjs": Rewritten(
        "a.mjs",
        op("get($X)", "await get($X)"),
        before="get(1);\n",
        after="await get(1);\n",
    ),
    "await-in-async-code-js": Rewritten(
        "a.js",
        op("get($X)", "await get($X)"),
        before="x = { async *m() { get(1); }, n: async (a) => get(a) };\n",
        after="x = { async *m() { await get(1); }, n: async (a) => await get(a) };\n",
    ),
    "await-before-its-async-js": Rewritten(
        "a.js",
        [("get($X)", "await get($X)"), ("function f() { $$$B }", "async function f() { $$$B }")],
        before="function f() { get(1); }\n",
        after="async function f() { await get(1); }\n",
    ),
    "async-taken-away-py": Held(
        "a.py",
        op("async def f():\n    $$$B", "def f():\n    $$$B"),
        before="""
            async def f():
                await g()
        """,
        reason="changes-control",
    ),
    "yield-js": Held(
        "a.js",
        op("emit($X)", "yield $X"),
        before="function f() { emit(1); }\n",
        reason="changes-control",
        says="a generator",
    ),
    "break-go": Held(
        "a.go",
        op("stop()", "break"),
        before=go("\tstop()"),
        reason="changes-control",
        says="its loop",
    ),
    "question-mark-rs": Held(
        "a.rs",
        op("$X.unwrap()", "$X?"),
        before=rust("g().unwrap();"),
        reason="changes-control",
    ),
    "question-mark-with-a-result-rs": Rewritten(
        "a.rs",
        op("$X.unwrap()", "$X?"),
        before="fn f() -> Result<(), E> { g().unwrap(); Ok(()) }\n",
        after="fn f() -> Result<(), E> { g()?; Ok(()) }\n",
    ),
    "await-cs": Held(
        "a.cs",
        op("Get($X)", "await GetAsync($X)"),
        before="class A { async Task F() { Run(() => Get(1)); } }\n",
        reason="changes-control",
    ),
}


@each(NEW)
def test_a_new_word_has_a_legal_owner(case):
    case.check()


CHAINS = {
    "constructed-js": Held(
        "a.js",
        op("$A.b", "$A?.b"),
        before="new x.b.C();\n",
        reason="changes-control",
    ),
    "super-js": Held(
        "a.js",
        op("$A.b", "$A?.b"),
        before="class A { m() { super.b; } }\n",
        reason="changes-control",
    ),
    "cut-js": Held(
        "a.js",
        op("$A.size()", "sizeOf($A)"),
        before="a?.b.size();\n",
        reason="changes-control",
        says="`a?.b.size()` would be cut",
    ),
    "cut-from-its-rest-js": Held(
        "a.js",
        op("$A?.size()", "sizeOf($A)"),
        before="a?.size().c;\n",
        reason="changes-control",
    ),
    "cut-by-an-await-mjs": Held(
        "a.mjs",
        op("$A.size()", "await $A.count()"),
        before="a?.b.size().c;\n",
        reason="changes-control",
    ),
    "compared-no-more-ts": Held(
        "a.ts",
        op("$A.indexOf($B) !== -1", "$A.includes($B)"),
        before="x = a?.b.indexOf(1) !== -1;\n",
        reason="changes-control",
    ),
    "renamed-js": Rewritten(
        "a.js",
        op("$A.size()", "$A.count()"),
        before="a?.b.size().c;\n",
        after="a?.b.count().c;\n",
    ),
    "wrapped-whole-mjs": Rewritten(
        "a.mjs",
        op("$A.size()", "await $A.count()"),
        before="a?.b.size();\n",
        after="await a?.b.count();\n",
    ),
    "not-lengthened-js": Rewritten(
        "a.js",
        op("len($X)", "$X.length"),
        before="len(a?.b);\n",
        after="(a?.b).length;\n",
    ),
    "not-joined-to-the-rest-js": Rewritten(
        "a.js",
        op("wrap($X)", "$X"),
        before="x = wrap(a?.b).c + wrap(a?.b)?.c;\n",
        after="x = (a?.b).c + a?.b?.c;\n",
    ),
    "made-longer-by-the-rule-js": Rewritten(
        "a.js",
        op("$A && $A.b", "$A?.b"),
        before="x?.y && x?.y.b;\n",
        after="x?.y?.b;\n",
    ),
    "made-plain-by-the-rule-js": Rewritten(
        "a.js",
        op("$A?.b", "$A.b"),
        before="x?.b.c;\n",
        after="x.b.c;\n",
    ),
    "incremented-js": Held(
        "a.js",
        op("$A.b", "$A?.b"),
        before="x.b++;\n",
        reason="changes-control",
        says="assigned to",
    ),
    "destructured-js": Held(
        "a.js",
        op("$A.b", "$A?.b"),
        before="({ k: x.b } = y);\n",
        reason="changes-control",
    ),
    "tag-js": Held(
        "a.js",
        op("$A.b", "$A?.b"),
        before="x.b`a`;\n",
        reason="changes-control",
    ),
    "cut-cs": Held(
        "a.cs",
        op("$A.Size()", "SizeOf($A)"),
        before="class A { int F() => a?.b.Size(); }\n",
        reason="changes-control",
    ),
    "cut-php": Held(
        "a.php",
        op("$A->size()", "size($A)"),
        before="""
            <?php
            $a?->b->size();
        """,
        reason="changes-control",
    ),
}


@each(CHAINS)
def test_an_optional_chain_keeps_its_extent(case):
    case.check()
