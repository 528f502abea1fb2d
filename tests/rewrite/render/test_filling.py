"""A template is filled in as it is spelt, but for the spaces and separators that its place needs."""

import pytest

from tests.rewrite.rule_text import rule
from tests.rewrite.tables import Rewritten, c, each, go, java, op, rust
from tests.support import reasons, rewrite

LITERAL_TEXT = {
    "fix-pipe-newline-python": Rewritten(
        "a.py",
        """
            id: r
            language: python
            rule:
              pattern: old($X)
            fix: |
              new($X)
        """,
        before="v = old(1) + 2\n",
        after="v = new(1) + 2\n",
        why="The newline that YAML's | adds to the fix would split the statement in two.",
    ),
    "js-template-in-fix": Rewritten(
        "a.js",
        rule("javascript", pattern="greet($N)", fix="`hi ${$N}`"),
        before="s = greet(name);\n",
        after="s = `hi ${name}`;\n",
        why="A dollar-brace in the fix is literal text.",
    ),
    "php-lowercase-var-in-fix": Rewritten(
        "a.php",
        rule("php", pattern="db_query($Q)", fix="$this->db->query($Q)"),
        before="""
            <?php
            $r = db_query($sql);
        """,
        after="""
            <?php
            $r = $this->db->query($sql);
        """,
        why="A lower-case PHP variable in the fix is literal text.",
    ),
}


@each(LITERAL_TEXT)
def test_what_is_no_variable_is_written_as_it_is_meant(case):
    case.check()


TOKENS = {
    "glued-to-keyword-python": Rewritten(
        "a.py",
        rule("python", pattern="($X)", fix="$X"),
        before="""
            def f(v):
                return(v)
        """,
        after="""
            def f(v):
                return v
        """,
        why="Removing the brackets must not fuse the keyword and the name.",
    ),
    "two-minuses-stay-apart-js": Rewritten(
        "a.js",
        op("neg($X)", "-$X"),
        before="y = a-neg(b); z = neg(-b);",
        after="y = a- -b; z = - -b;",
    ),
    "slash-and-star-open-no-comment-c": Rewritten(
        "a.c",
        op("at($P)", "*$P"),
        before=c("x = a/at(p);"),
        after=c("x = a/ *p;"),
    ),
    "keyword-and-name-stay-apart-js": Rewritten(
        "a.js",
        op("($X)", "$X"),
        before="x = typeof(a);",
        after="x = typeof a;",
    ),
    "template-joins-a-name-python": Rewritten(
        "a.py",
        op("make($N)", "Base$N()"),
        before="make(Job)",
        after="BaseJob()",
    ),
    "capture-inside-a-string-js": Rewritten(
        "a.js",
        op("load($N)", "require('./$N')"),
        before="load(a + b);",
        after="require('./a + b');",
    ),
    "call-after-a-dot-js": Rewritten(
        "a.js",
        op("call($F)", "this.$F"),
        before="call(g(1));",
        after="this.g(1);",
    ),
    "capture-inside-a-comment-python": Rewritten(
        "a.py",
        op("old($X)", "new()  # was $X"),
        before="old(a + b)\n",
        after="new()  # was a + b\n",
    ),
    "symbol-in-the-fix-ruby": Rewritten(
        "a.rb",
        op("$L.select { |$V| $V.even? }", "$L.select(&:even?)"),
        before="y = a.select { |v| v.even? }\n",
        after="y = a.select(&:even?)\n",
    ),
    "capture-becomes-a-symbol-ruby": Rewritten(
        "a.rb",
        op("$L.map { |$V| $V.$M }", "$L.map(&:$M)"),
        before="y = a.map { |v| v.even? }\n",
        after="y = a.map(&:even?)\n",
    ),
    "capture-becomes-an-instance-variable-ruby": Rewritten(
        "a.rb",
        op("self.$N", "@$N"),
        before="y = self.name\n",
        after="y = @name\n",
    ),
}


@each(TOKENS)
def test_tokens_do_not_fuse_unless_the_template_joins_them(case):
    case.check()


SEPARATORS = {
    "empty-args-leading-comma-python": Rewritten(
        "a.py",
        rule("python", pattern="fetch($$$ARGS)", fix="fetch_v2($$$ARGS, retries=2)"),
        before="""
            a = fetch()
            b = fetch(url)
        """,
        after="""
            a = fetch_v2(retries=2)
            b = fetch_v2(url, retries=2)
        """,
        why="An empty $$$ capture takes its separator with it.",
    ),
    "empty-leading-args-python": Rewritten(
        "a.py",
        rule("python", pattern="connect($$$A, tls=False, $$$B)", fix="connect($$$A, tls=True, $$$B)"),
        before="""
            connect(host, tls=False, port=1)
            connect(tls=False, port=1)
        """,
        after="""
            connect(host, tls=True, port=1)
            connect(tls=True, port=1)
        """,
        why="The pattern matches with $$$A empty, so the comma after it must go.",
    ),
    "trailing-comma-doubled-js": Rewritten(
        "a.js",
        rule("javascript", pattern="setup({ $$$P })", fix="setupStrict({ $$$P, strict: true })"),
        before="setup({ port: 80, });\n",
        after="setupStrict({ port: 80, strict: true });\n",
        why="A $$$ capture that ends in a comma must not get a second comma from the template.",
    ),
    "semicolon-statement-pattern-js": Rewritten(
        "a.js",
        rule("javascript", pattern="var $N = $V", fix="let $N = $V"),
        before="""
            var a = 1;
            [a].forEach(use);
        """,
        after="""
            let a = 1;
            [a].forEach(use);
        """,
        why="Dropping the semicolon that the pattern does not mention joins the next line onto this statement.",
    ),
    "semicolon-let-rust": Rewritten(
        "a.rs",
        rule("rust", pattern="let mut $N = $V", fix="let $N = $V"),
        before="""
            pub fn f() -> i32 {
                let mut a = 1;
                a
            }
        """,
        after="""
            pub fn f() -> i32 {
                let a = 1;
                a
            }
        """,
        why="A semicolon that neither pattern nor fix mentions is kept exactly once.",
    ),
    "empty-last-list-go": Rewritten(
        "a.go",
        op("log.Print($$$A)", "log.Info(ctx, $$$A)"),
        before=go("log.Print()"),
        after=go("log.Info(ctx)"),
    ),
    "empty-or-comma-ended-first-list-rust": Rewritten(
        "a.rs",
        op("f($$$A)", "g($$$A, 1)"),
        before=rust("f(); f(a,);"),
        after=rust("g(1); g(a, 1);"),
    ),
    "empty-middle-list-java": Rewritten(
        "A.java",
        op("g($$$A)", "h(1, $$$A, 2)"),
        before=java("g();"),
        after=java("h(1, 2);"),
    ),
    "tuple-of-one-keeps-its-comma-python": Rewritten(
        "a.py",
        op("t($$$A)", "($$$A, 1)"),
        before="x = t()",
        after="x = (1,)",
    ),
    "import-keeps-its-semicolon-ts": Rewritten(
        "a.ts",
        op("import $N from 'a'", "import $N from 'b'"),
        before="import x from 'a';\n",
        after="import x from 'b';\n",
    ),
    "declaration-keeps-its-semicolon-java": Rewritten(
        "A.java",
        op("int $N = $V", "var $N = $V"),
        before=java("int a = 1;"),
        after=java("var a = 1;"),
    ),
    "semicolon-is-not-doubled-js": Rewritten(
        "a.js",
        op("old($X)", "new_($X);"),
        before="old(1);",
        after="new_(1);",
    ),
    "last-of-two-statements-gets-the-semicolon-c": Rewritten(
        "a.c",
        op("done($X)", "flush($X);\nclose($X)"),
        before=c("  done(a);"),
        after=c("  flush(a);\n  close(a);"),
    ),
}


@each(SEPARATORS)
def test_a_separator_is_neither_lost_doubled_nor_left_over(case):
    case.check()


@each(
    {
        "in-a-string": Rewritten(
            "a.js", op("f($$$R)", 'log("a, $$$R; b", $$$R)'), before="f();\n", after='log("a, ; b");\n'
        )
    }
)
def test_an_empty_list_takes_no_comma_from_a_text(case):
    case.check()


@pytest.mark.parametrize(("path", "text"), [("a.rs", "fn f() {\nold(a);\n}\n"), ("a.js", "old(a);\n")])
@pytest.mark.parametrize("comment", ["// was old();", "// {}"])
def test_a_comment_does_not_stand_in_for_the_semicolon_after_a_fix(path, text, comment):
    result, outcome = rewrite([("old($A)", f"fresh($A) {comment}")], path, text)

    assert result == text
    assert reasons(outcome) == ["code-in-comment"]


@pytest.mark.parametrize("fix", ["// old($A);", "fresh($A); // done;", "fresh($A); // done"])
def test_a_fix_that_ends_in_a_comment_may_have_its_own_semicolon(fix):
    assert rewrite([("old($A)", fix)], "a.js", "old(a);\nb();\n")[0] == f"{fix.replace('$A', 'a')}\nb();\n"
