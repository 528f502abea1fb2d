"""Each name keeps what it refers to."""

from tests.rewrite.rule_text import rule, with_rewriter
from tests.rewrite.tables import Held, Rewritten, c, each, go, java, op, rust

CAUGHT = {
    "through-a-transform-js": Held(
        "a.js",
        "{language: js, rule: {pattern: 'drop($X)'}, transform: {Y: {replace: {source: $X, replace: ^old_, by: ''}}}, fix: 'l.filter(n => n !== $Y)'}",
        before="function f(n) { return drop(n); }\n",
        reason="changes-binding",
    ),
    "but-not-another-name-in-a-transform-js": Rewritten(
        "a.js",
        "{language: js, rule: {pattern: 'drop($X)'}, transform: {Y: {replace: {source: $X, replace: ^old_, by: ''}}}, fix: 'l.filter(n => n !== $Y)'}",
        before="function f(list) { return drop(old_a + list); }\n",
        after="function f(list) { return l.filter(n => n !== a + list); }\n",
    ),
    "in-a-rewriter-js": Held(
        "a.js",
        with_rewriter("n => n + $X"),
        before="""
            let n = 1;
            f(old(n));
        """,
        reason="changes-binding",
    ),
    "but-not-another-name-in-a-rewriter-js": Rewritten(
        "a.js",
        with_rewriter("n => n + $X"),
        before="""
            let n = 1;
            f(n, old(m));
        """,
        after="""
            let n = 1;
            g(n, n => n + m);
        """,
    ),
    "handler-js": Held(
        "a.js",
        op("guard($A, $B);", "try { $A; } catch (e) { report($B); }"),
        before="guard(a(), e);\n",
        reason="changes-binding",
    ),
    "parameter-js": Held(
        "a.js",
        op("drop($L, $V)", "$L.filter(n => n !== $V)"),
        before="""
            const n = 2;
            drop(list, n);
        """,
        reason="changes-binding",
        says="`n` would refer to another variable",
    ),
    "parameter-and-a-global-js": Held(
        "a.js",
        op("drop($L, $V)", "$L.filter(n => n !== $V)"),
        before="drop(list, n + 1);\n",
        reason="changes-binding",
    ),
    "but-not-a-member-or-an-inner-one-js": Rewritten(
        "a.js",
        op("drop($L, $V)", "$L.filter(n => n !== $V)"),
        before="""
            drop(n, a.n);
            drop(list, n => n);
        """,
        after="""
            n.filter(n => n !== a.n);
            list.filter(n => n !== (n => n));
        """,
    ),
    "later-code-js": Held(
        "a.js",
        op("run($F);", "const t = now();\n$F(t);"),
        before="""
            function g() {
              run(f);
              use(t);
            }
        """,
        reason="changes-binding",
    ),
    "comprehension-py": Held(
        "a.py",
        op("list(map($F, $L))", "[$F(v) for v in $L]"),
        before="""
            def g(v):
                return list(map(v.get, keys))
        """,
        reason="changes-binding",
    ),
    "but-not-its-iterable-py": Rewritten(
        "a.py",
        op("list(map($F, $L))", "[$F(v) for v in $L]"),
        before="""
            def g(v):
                return list(map(str, v))
        """,
        after="""
            def g(v):
                return [str(v) for v in v]
        """,
    ),
    "function-of-the-module-py": Held(
        "a.py",
        op("$X = slurp($P)", "with open($P) as f:\n    $X = f.read()"),
        before="""
            def f(): pass
            def g():
                a = slurp(p)
                f()
        """,
        reason="changes-binding",
    ),
    "inner-block-go": Held(
        "a.go",
        op("must($X)", "v, err := $X\ncheck(v, err)"),
        before=go("\terr := g()\n\tif a {\n\t\tmust(h())\n\t\terr = nil\n\t}\n\tuse(err)"),
        reason="changes-binding",
    ),
    "but-not-from-a-header-go": Rewritten(
        "a.go",
        op("must($X)", "if err := $X; err != nil {\n\treturn\n}"),
        before=go("\terr := g()\n\tmust(h(err))\n\tuse(err)"),
        after=go("\terr := g()\n\tif err := h(err); err != nil {\n\t\treturn\n\t}\n\tuse(err)"),
    ),
    "but-a-parameter-may-be-supplied-go": Rewritten(
        "a.go",
        op("func f() { $$$B }", "func f(ctx C) {\n\t$$$B\n}"),
        before="package p\n\nfunc f() {\n\tquery(ctx)\n}\n",
        after="package p\n\nfunc f(ctx C) {\n\tquery(ctx)\n}\n",
    ),
    "closure-rs": Held(
        "a.rs",
        op("has($V, $E)", "$V.iter().any(|n| *n == $E)"),
        before=rust("for n in m { has(v, n); }"),
        reason="changes-binding",
    ),
    "but-not-in-its-own-value-rs": Rewritten(
        "a.rs",
        op("sq($X);", "let t = $X;\nuse_it(t * t);"),
        before=rust("let t = 1;\nsq(t + 1);"),
        after=rust("let t = 1;\nlet t = t + 1;\nuse_it(t * t);"),
    ),
    "lambda-java": Held(
        "A.java",
        op("$L.remove($V)", "$L.removeIf(e -> e.equals($V))"),
        before=java("l.remove(e);"),
        reason="changes-binding",
    ),
    "temporary-c": Held(
        "a.c",
        op("swap($A, $B);", "{ int t = $A; $A = $B; $B = t; }"),
        before=c("int t, u;\nswap(t, u);"),
        reason="changes-binding",
    ),
    "lambda-cs": Held(
        "a.cs",
        op("$L.Has($V)", "$L.Any(x => x == $V)"),
        before="class A { bool F(int x) => l.Has(x); }\n",
        reason="changes-binding",
    ),
    "block-rb": Held(
        "a.rb",
        op("has($L, $V)", "$L.any? { |x| x == $V }"),
        before="""
            def f(x)
              has(l, x)
            end
        """,
        reason="changes-binding",
    ),
}


@each(CAUGHT)
def test_a_declaration_of_the_fix_catches_no_other_name(case):
    case.check()


HIDDEN = {
    "own-target-py": Held(
        "a.py",
        op("time.time()", "now()"),
        before="""
            def f():
                now = time.time()
        """,
        reason="changes-binding",
        says="assigned to",
    ),
    "but-not-one-that-has-a-value-py": Rewritten(
        "a.py",
        op("fresh()", "ctx.fresh()"),
        before="""
            def f(ctx):
                ctx = fresh()
        """,
        after="""
            def f(ctx):
                ctx = ctx.fresh()
        """,
    ),
    "builtin-at-the-top-py": Held(
        "a.py",
        op("to_list($X)", "list($X)"),
        before="""
            def list(request): pass
            to_list(a)
        """,
        reason="changes-binding",
        says="top-level name",
    ),
    "but-not-an-import-of-it-py": Rewritten(
        "a.py",
        op("to_list($X)", "list($X)"),
        before="""
            from builtins import list
            to_list(a)
        """,
        after="""
            from builtins import list
            list(a)
        """,
    ),
    "builtin-py": Held(
        "a.py",
        op("to_list($X)", "list($X)"),
        before="""
            def g(list):
                return to_list(list)
        """,
        reason="changes-binding",
        says="`list` in the fix",
    ),
    "builtin-in-a-class-py": Held(
        "a.py",
        op("to_list($X)", "list($X)"),
        before="""
            class A:
                list = 1
                b = to_list(x)
        """,
        reason="changes-binding",
    ),
    "but-not-in-its-method-py": Rewritten(
        "a.py",
        op("to_list($X)", "list($X)"),
        before="""
            class A:
                list = 1
                def f(self):
                    return to_list(x)
        """,
        after="""
            class A:
                list = 1
                def f(self):
                    return list(x)
        """,
    ),
    "but-not-if-the-pattern-names-it-py": Rewritten(
        "a.py",
        op("len(list)", "list.size"),
        before="""
            def g(list):
                return len(list)
        """,
        after="""
            def g(list):
                return list.size
        """,
    ),
    "top-level-name-ts": Held(
        "a.ts",
        op("show($X)", "render($X)"),
        before="""
            function render() {}
            function f(render: string) { return show(1); }
        """,
        reason="changes-binding",
    ),
    "but-a-plain-local-is-meant-js": Rewritten(
        "a.js",
        op("log($X)", "ctx.log($X)"),
        before="function f(ctx) { log(1); }\n",
        after="function f(ctx) { ctx.log(1); }\n",
    ),
    "import-go": Held(
        "a.go",
        op("wrap($X)", "fmt.Errorf($X)"),
        before="""
            package p

            import "fmt"

            var _ = fmt.Sprint

            func f(fmt string) { wrap(fmt) }
        """,
        reason="changes-binding",
    ),
    "field-java": Held(
        "A.java",
        op("say($X)", "log.say($X)"),
        before="class A { Log log; void f(int log) { say(1); } }\n",
        reason="changes-binding",
    ),
}


@each(HIDDEN)
def test_a_name_of_the_fix_falls_on_no_local_that_hides_the_usual_one(case):
    case.check()


LOST = {
    "but-a-later-op-may-see-to-it-py": Rewritten(
        "a.py",
        [("def old($$$P):\n    $$$B", "def new($$$P):\n    $$$B"), ("old($$$A)", "new($$$A)")],
        before="""
            def old(a):
                return old(a)
            old(1)
        """,
        after="""
            def new(a):
                return new(a)
            new(1)
        """,
    ),
    "parameter-that-the-rule-spells-js": Held(
        "a.js",
        op("$L.forEach(x => { $$$B });", "for (const y of $L) { $$$B }"),
        before="l.forEach(x => { g(x); });\n",
        reason="changes-binding",
    ),
    "falls-on-an-outer-one-go": Held(
        "a.go",
        op("$A, err := old()", "$A := fresh()"),
        before=go("\terr := g()\n\t{\n\t\ta, err := old()\n\t\tuse(a, err)\n\t}"),
        reason="changes-binding",
    ),
    "but-a-callback-had-one-for-each-round-js": Rewritten(
        "a.js",
        op("$L.forEach($V => { $$$B });", "for (const $V of $L) { $$$B }"),
        before="l.forEach(x => { let n; g(() => x + n); });\n",
        after="for (const x of l) { let n; g(() => x + n); }\n",
    ),
    "added-to-from-inside-py": Held(
        "a.py",
        op("$L.append($E)", "$L += [$E]"),
        before="""
            l = []
            def f():
                l.append(1)
        """,
        reason="changes-binding",
    ),
    "but-not-in-its-own-scope-py": Rewritten(
        "a.py",
        op("$L.append($E)", "$L += [$E]"),
        before="""
            def f(l):
                l.append(1)
                return l
        """,
        after="""
            def f(l):
                l += [1]
                return l
        """,
    ),
    "assigned-later-in-a-class-py": Held(
        "a.py",
        op("emit($X)", "t = $X\nsend(t)"),
        before="""
            def f(t):
                class A:
                    b = t
                    emit(1)
        """,
        reason="changes-binding",
    ),
    "walrus-that-reads-itself-py": Held(
        "a.py",
        op("lazy($X)", "lambda: $X"),
        before="""
            def f(y):
                lazy((y := y))
        """,
        reason="changes-binding",
    ),
    "shared-by-two-loops-js": Held(
        "a.js",
        op("var $A = $B", "let $A = $B"),
        before="for (var i = 0; i < 2; i++) { for (var i = 0; i < 2; i++) g(); }\n",
        reason="changes-binding",
        says="two variables",
        matches=2,
    ),
    "but-not-by-one-after-the-other-js": Rewritten(
        "a.js",
        op("var $A = $B", "let $A = $B"),
        before="""
            for (var i = 0; i < 2; i++) g(i);
            for (var i = 0; i < 2; i++) h(i);
        """,
        after="""
            for (let i = 0; i < 2; i++) g(i);
            for (let i = 0; i < 2; i++) h(i);
        """,
    ),
    "read-by-an-inner-function-py": Held(
        "a.py",
        op("for $V in $L:\n    $R.append($E)", "$R.extend($E for $V in $L)"),
        before="""
            def f(x):
                def g():
                    for x in l:
                        r.append(x)
                    return lambda: x
        """,
        reason="changes-binding",
    ),
    "called-at-once-js": Held(
        "a.js",
        op("var $A = $B", "let $A = $B"),
        before="""
            l.forEach(() => g(t));
            var t = 1;
        """,
        reason="changes-binding",
    ),
    "empty-in-each-round-js": Held(
        "a.js",
        op("var $A;", "let $A;"),
        before="for (;;) { var x; if (a) x = 1; g(x); }\n",
        reason="changes-binding",
    ),
    "assignment-becomes-a-declaration-go": Held(
        "a.go",
        op("$A = $B", "$A := $B"),
        before=go("\tx := 1\n\tif c {\n\t\tx = 2\n\t}\n\tg(x)"),
        reason="changes-binding",
        says="declared anew",
    ),
    "out-of-a-block-js": Held(
        "a.js",
        op("var $A = $B", "let $A = $B"),
        before="""
            function f() {
              if (x) { var a = 1; }
              return a;
            }
        """,
        reason="changes-binding",
        says="no longer refer",
    ),
    "but-not-inside-it-js": Rewritten(
        "a.js",
        op("var $A = $B", "let $A = $B"),
        before="""
            function f() {
              var a = 1;
              return () => a;
            }
        """,
        after="""
            function f() {
              let a = 1;
              return () => a;
            }
        """,
    ),
    "one-for-each-round-js": Held(
        "a.js",
        op("var $A = $B", "let $A = $B"),
        before="for (var i = 0; i < 2; i++) later(() => i);\n",
        reason="changes-binding",
        says="each round",
    ),
    "dropped-parameter-js": Held(
        "a.js",
        op("try { $$$B } catch ($E) { $$$H }", "try { $$$B } catch { $$$H }"),
        before="try { a(); } catch (e) { log(e); }\n",
        reason="changes-binding",
    ),
    "but-not-an-unused-one-js": Rewritten(
        "a.js",
        op("try { $$$B } catch ($E) { $$$H }", "try { $$$B } catch { $$$H }"),
        before="try { a(); } catch (e) { log(); }\n",
        after="try { a(); } catch { log(); }\n",
    ),
    "but-an-import-may-change-its-form-mjs": Rewritten(
        "a.mjs",
        op("import $A from 'old'", "import * as $A from 'new'"),
        before="""
            import a from 'old';
            a.x();
        """,
        after="""
            import * as a from 'new';
            a.x();
        """,
    ),
    "loop-variable-py": Held(
        "a.py",
        op("for $V in $L:\n    $R.append($E)", "$R.extend($E for $V in $L)"),
        before="""
            def g():
                for x in l:
                    r.append(x)
                return x
        """,
        reason="changes-binding",
    ),
    "but-not-if-it-is-assigned-again-py": Rewritten(
        "a.py",
        op("for $V in $L:\n    $R.append($E)", "$R.extend($E for $V in $L)"),
        before="""
            def g():
                for x in l():
                    r.append(f(x))
                for x in m:
                    print(x)
        """,
        after="""
            def g():
                r.extend(f(x) for x in l())
                for x in m:
                    print(x)
        """,
    ),
    "name-of-a-class-py": Held(
        "a.py",
        op("list(map($F, $L))", "[$F(v) for v in $L]"),
        before="""
            class A:
                conv = str
                names = list(map(conv, keys))
        """,
        reason="changes-binding",
    ),
    "walrus-py": Held(
        "a.py",
        op("lazy($X)", "lambda: $X"),
        before="""
            def f():
                lazy((y := 1))
                return y
        """,
        reason="changes-binding",
    ),
    "but-a-rule-may-replace-a-name-that-it-spells-py": Rewritten(
        "a.py",
        op("import old", "import new"),
        before="""
            import old
            old.x()
        """,
        after="""
            import new
            old.x()
        """,
    ),
    "but-a-local-may-have-the-name-of-a-package-go": Rewritten(
        "a.go",
        op("func f() { $$$B }", "func f() {\n\tstart()\n\t$$$B\n}"),
        before='package p\n\nimport "hash"\n\nvar _ hash.Hash\n\nfunc f() {\n\thash := 1\n\tuse(hash)\n}\n',
        after='package p\n\nimport "hash"\n\nvar _ hash.Hash\n\nfunc f() {\n\tstart()\n\thash := 1\n\tuse(hash)\n}\n',
    ),
    "lambda-without-captures-cpp": Held(
        "a.cpp",
        op("later($X)", "later([] { return $X; })"),
        before="void f(int a) { x = later(a); }\n",
        reason="changes-binding",
    ),
    "but-not-with-them-cpp": Rewritten(
        "a.cpp",
        op("later($X)", "later([&] { return $X; })"),
        before="void f(int a) { x = later(a); }\n",
        after="void f(int a) { x = later([&] { return a; }); }\n",
    ),
    "closure-php": Held(
        "a.php",
        op("later($X)", "later(function () { return $X; })"),
        before="""
            <?php
            function f($a) { later($a); }
        """,
        reason="changes-binding",
    ),
    "but-not-an-arrow-php": Rewritten(
        "a.php",
        op("later($X)", "later(fn() => $X)"),
        before="""
            <?php
            function f($a) { later($a); }
        """,
        after="""
            <?php
            function f($a) { later(fn() => $a); }
        """,
    ),
}


@each(LOST)
def test_a_use_keeps_its_declaration(case):
    case.check()


CLASHES = {
    "overwritten-unless-a-branch-is-taken-py": Held(
        "a.py",
        op("$X = slurp($P)", "with open($P) as f:\n    $X = f.read()"),
        before="""
            def g(f):
                a = slurp(p)
                if a:
                    f = 1
                return f
        """,
        reason="changes-binding",
    ),
    "in-another-case-js": Held(
        "a.js",
        op("var $A = $B", "let $A = $B"),
        before="switch (a) { case 1: var x = 1; break; case 2: x = 2; }\n",
        reason="changes-binding",
    ),
    "in-a-function-called-before-js": Held(
        "a.js",
        op("var $A = $B", "let $A = $B"),
        before="""
            g();
            var x = 1;
            function g() { return x; }
        """,
        reason="changes-binding",
    ),
    "overload-ts": Held(
        "a.ts",
        op("function $F($$$P) { $$$B }", "const $F = ($$$P) => { $$$B };"),
        before="""
            function f(a: 1);
            function f(a) { g(); }
        """,
        reason="changes-binding",
    ),
    "constructed-arrow-js": Held(
        "a.js",
        op("function $F() { $$$B }", "const $F = () => { $$$B };"),
        before="""
            function F() { g(); }
            new F();
        """,
        reason="changes-binding",
    ),
    "overwritten-by-a-handler-py": Held(
        "a.py",
        op("safe($A, $B)", "try:\n    $A()\nexcept ValueError as e:\n    print($B)"),
        before="""
            def f(e):
                safe(boom, e)
        """,
        reason="changes-binding",
    ),
    "overwritten-for-a-closure-py": Held(
        "a.py",
        op("$X = slurp($P)", "with open($P) as f:\n    $X = f.read()"),
        before="""
            def g(f):
                h = lambda: f
                t = slurp(p)
                return h
        """,
        reason="changes-binding",
    ),
    "pattern-variable-java": Held(
        "A.java",
        op("log($X);", "String m = $X;\nout(m);"),
        before=java("if (o instanceof String m) { log(1); }"),
        reason="changes-binding",
    ),
    "not-effectively-final-java": Held(
        "A.java",
        op("debug($M)", "debug(() -> $M)"),
        before=java('for (int i = 0; i < 3; i++) debug("n" + i);'),
        reason="changes-binding",
        says="effectively final",
    ),
    "but-a-final-one-is-seen-java": Rewritten(
        "A.java",
        op("debug($M)", "debug(() -> $M)"),
        before=java('int i = 0;\ndebug("n" + i);'),
        after=java('int i = 0;\ndebug(() -> "n" + i);'),
    ),
    "twice-js": Held(
        "a.js",
        op("var $A = $B", "let $A = $B"),
        before="""
            function f() {
              var a = 1;
              var a = 2;
            }
        """,
        reason="changes-binding",
        says="declared twice",
        matches=2,
    ),
    "parameter-js": Held(
        "a.js",
        op("var $A = $B", "let $A = $B"),
        before="""
            function f(a) {
              var a = 1;
            }
        """,
        reason="changes-binding",
    ),
    "parameter-of-a-catch-js": Held(
        "a.js",
        op("var $A = $B", "let $A = $B"),
        before="try {} catch (e) { var e = 1; }\n",
        reason="changes-binding",
    ),
    "used-before-js": Held(
        "a.js",
        op("var $A = $B", "let $A = $B"),
        before="""
            f(a);
            var a = 1;
        """,
        reason="changes-binding",
        says="used before",
    ),
    "but-not-in-a-function-js": Rewritten(
        "a.js",
        op("var $A = $B", "let $A = $B"),
        before="""
            function g() { return a; }
            var a = 1;
        """,
        after="""
            function g() { return a; }
            let a = 1;
        """,
    ),
    "assigned-constant-ts": Held(
        "a.ts",
        op("let $A = $B", "const $A = $B"),
        before="""
            let a = 1;
            a++;
        """,
        reason="changes-binding",
        says="constant",
    ),
    "definition-py": Held(
        "a.py",
        op("def old():\n    $$$B", "def new():\n    $$$B"),
        before="""
            def old():
                pass
            def new():
                pass
        """,
        reason="changes-binding",
    ),
    "overwritten-py": Held(
        "a.py",
        op("$X = slurp($P)", "with open($P) as f:\n    $X = f.read()"),
        before="""
            def g(f):
                a = slurp(p)
                return f(a)
        """,
        reason="changes-binding",
        says="overwrite `f`",
    ),
    "overwritten-for-the-next-round-py": Held(
        "a.py",
        op("$X = slurp($P)", "with open($P) as f:\n    $X = f.read()"),
        before="""
            def g(f):
                for p in ps:
                    f(p)
                    a = slurp(p)
        """,
        reason="changes-binding",
    ),
    "but-not-if-it-is-assigned-again-py": Rewritten(
        "a.py",
        op("$X = slurp($P)", "with open($P) as f:\n    $X = f.read()"),
        before="""
            def g():
                a = slurp(p)
                b = slurp(q)
                with x as f:
                    f.y()
        """,
        after="""
            def g():
                with open(p) as f:
                    a = f.read()
                with open(q) as f:
                    b = f.read()
                with x as f:
                    f.y()
        """,
    ),
    "nothing-new-go": Held(
        "a.go",
        op("must($X)", "v, err := $X\ncheck(v, err)"),
        before=go("\tmust(g())\n\tmust(h())"),
        reason="changes-binding",
        matches=2,
    ),
    "overwritten-go": Held(
        "a.go",
        op("must($X)", "v, err := $X\ncheck(v, err)"),
        before=go("\terr := g()\n\tmust(h())\n\tuse(err)"),
        reason="changes-binding",
    ),
    "local-around-a-lambda-java": Held(
        "A.java",
        op("$L.remove($V)", "$L.removeIf(e -> e.equals($V))"),
        before=java("int e;\nl.remove(k);"),
        reason="changes-binding",
    ),
    "but-not-a-later-one-java": Rewritten(
        "A.java",
        op("$L.remove($V)", "$L.removeIf(e -> e.equals($V))"),
        before=java("l.remove(k);\nint e;"),
        after=java("l.removeIf(e -> e.equals(k));\nint e;"),
    ),
    "twice-c": Held(
        "a.c",
        op("emit($X);", "int ev = $X; send(ev);"),
        before=c("emit(1);\nemit(2);"),
        reason="changes-binding",
        matches=2,
    ),
    "but-not-in-a-block-c": Rewritten(
        "a.c",
        op("emit($X);", "int ev = $X; send(ev);"),
        before=c("int ev;\n{ emit(1); }"),
        after=c("int ev;\n{ int ev = 1; send(ev); }"),
    ),
}


@each(CLASHES)
def test_no_declaration_clashes_or_overwrites(case):
    case.check()


CASES = {
    "dotted-name-py": Held(
        "a.py",
        op("Color.RED", "RED"),
        before="""
            match a:
                case Color.RED:
                    pass
        """,
        reason="changes-binding",
    ),
    "but-another-dotted-name-is-compared-py": Rewritten(
        "a.py",
        op("Color.RED", "Hue.RED"),
        before="""
            match a:
                case Color.RED | 1:
                    pass
        """,
        after="""
            match a:
                case Hue.RED | 1:
                    pass
        """,
    ),
    "call-py": Held(
        "a.py",
        op("200", "ok()"),
        before="""
            match a:
                case 200:
                    pass
        """,
        reason="syntax-error",
    ),
    "literal-py": Held(
        "a.py",
        op("200", "OK"),
        before="""
            match a:
                case 200:
                    pass
        """,
        reason="changes-binding",
        says="be a new name",
    ),
    "but-a-dotted-name-is-compared-py": Rewritten(
        "a.py",
        op("200", "http.OK"),
        before="""
            match a:
                case 200:
                    pass
        """,
        after="""
            match a:
                case http.OK:
                    pass
        """,
    ),
    "capture-py": Held(
        "a.py",
        op("if a == $V:\n    $$$B", "match a:\n    case $V:\n        $$$B"),
        before="""
            if a == RED:
                pass
        """,
        reason="changes-binding",
    ),
    "literal-rs": Held(
        "a.rs",
        op("200", "ok"),
        before=rust("match a { 200 => 1, _ => 2 };"),
        reason="changes-binding",
    ),
    "but-a-constant-is-compared-rs": Rewritten(
        "a.rs",
        op("200", "OK"),
        before=rust("match a { 200 => 1, _ => 2 };"),
        after=rust("match a { OK => 1, _ => 2 };"),
    ),
}


@each(CASES)
def test_the_value_of_a_case_becomes_no_capture(case):
    case.check()


RENAMES = {
    "to-an-html-tag-jsx": Held(
        "a.jsx",
        op("Old", "fresh"),
        before="""
            const Old = () => 1;
            x = <Old />;
        """,
        reason="changes-binding",
        matches=2,
    ),
    "everywhere-js": Rewritten(
        "a.js",
        op("old", "fresh"),
        before="""
            let fresh;
            function f(old) { return { old, k: old }; }
        """,
        after="""
            let fresh;
            function f(fresh) { return { old: fresh, k: fresh }; }
        """,
    ),
    "caught-further-in-js": Held(
        "a.js",
        op("old", "fresh"),
        before="""
            function f(old) {
              use(old);
              return (fresh) => old;
            }
        """,
        reason="changes-binding",
        matches=3,
    ),
    "merged-py": Held(
        "a.py",
        op("old", "new"),
        before="""
            def f():
                old = 1
                new = 2
                return old
        """,
        reason="changes-binding",
        matches=2,
    ),
    "onto-a-builtin-py": Held(
        "a.py",
        op("old", "list"),
        before="""
            def f(old):
                return list(old)
        """,
        reason="changes-binding",
        matches=2,
    ),
    "shorthand-that-the-rule-misses-js": Held(
        "a.js",
        rule("javascript", pattern="old", fix="fresh"),
        before="function f(old) { return { old }; }\n",
        reason="changes-binding",
    ),
    "declaration-that-the-rule-misses-rs": Held(
        "a.rs",
        op("old", "fresh"),
        before=rust("let S { old } = s;\nuse_it(old);"),
        reason="changes-binding",
        says="its declaration",
    ),
    "format-string-rs": Held(
        "a.rs",
        op("old", "fresh"),
        before=rust('let old = 1;\nprintln!("{old}");'),
        reason="changes-binding",
        says="a string",
    ),
    "shorthand-rs": Rewritten(
        "a.rs",
        op("old", "fresh"),
        before=rust("let old = 1;\nuse_it(S { old });"),
        after=rust("let fresh = 1;\nuse_it(S { old: fresh });"),
    ),
    "parameters-php": Held(
        "a.php",
        op("$old", "$fresh"),
        before="""
            <?php
            function f($old, $fresh) {}
        """,
        reason="changes-binding",
    ),
    "member-of-another-object-py": Held(
        "a.py",
        op("old", "a.b"),
        before="x.old\n",
        reason="changes-structure",
    ),
}


@each(RENAMES)
def test_a_variable_is_renamed_everywhere_or_nowhere(case):
    case.check()
