"""Code stays code and text stays text."""

from tests.rewrite.rule_text import rule
from tests.rewrite.tables import Held, Rewritten, c, each, op, rust

JSX = {
    "plain-words-as-a-child-tsx": Rewritten(
        "a.tsx",
        op("<Old />", "N/A"),
        before="x = <p><Old /></p>;\n",
        after="x = <p>N/A</p>;\n",
    ),
    "variable-as-a-child-tsx": Rewritten(
        "a.tsx",
        op("<Old />", "label"),
        before="x = (label) => <p><Old /></p>;\n",
        after="x = (label) => <p>{label}</p>;\n",
    ),
    "text-into-a-string-tsx": Rewritten(
        "a.tsx",
        op("<b>$X</b>", '<b>{t("$X")}</b>'),
        before="x = <b>Save it</b>;\n",
        after='x = <b>{t("Save it")}</b>;\n',
    ),
    "code-into-a-string-tsx": Held(
        "a.tsx",
        op("<b>$X</b>", 't("$X")'),
        before="x = <b>{a}</b>;\n",
        reason="changes-structure",
    ),
    "variable-as-a-tag-tsx": Held(
        "a.tsx",
        op("h($C)", "<$C />"),
        before="x = h(comp);\n",
        reason="changes-structure",
    ),
    "but-a-capital-is-a-variable-tsx": Rewritten(
        "a.tsx",
        op("h($C)", "<$C />"),
        before="x = h(Comp);\n",
        after="x = <Comp />;\n",
    ),
    "attributes-keep-their-lines-tsx": Rewritten(
        "a.tsx",
        op("<Old $$$P />", '<New $$$P size="s" />'),
        before="""
            x = (
              <Old
                a={1}
                b="x"
              />
            );
        """,
        after="""
            x = (
              <New
                a={1}
                b="x"
                size="s"
              />
            );
        """,
    ),
    "child-and-value-jsx": Rewritten(
        "a.jsx",
        op("link($U, $T)", "<a href=$U>$T</a>"),
        before='x = link(u, t);\nx = link("u", "t");\nx = link("a\\n", <b />);\n',
        after='x = <a href={u}>{t}</a>;\nx = <a href="u">{"t"}</a>;\nx = <a href={"a\\n"}><b /></a>;\n',
    ),
    "result-as-a-child-tsx": Rewritten(
        "a.tsx",
        op("<If c={$C}>$X</If>", "$C && $X"),
        before="x = <p><If c={a || b}>{d}</If></p>;\n",
        after="x = <p>{(a || b) && d}</p>;\n",
    ),
    "result-as-a-value-tsx": Rewritten(
        "a.tsx",
        op('"old"', "NEW"),
        before='x = <p a="old" />;\n',
        after="x = <p a={NEW} />;\n",
    ),
    "out-of-braces-tsx": Rewritten(
        "a.tsx",
        op("<Plain>$X</Plain>", "$X"),
        before="x = <Plain>{a || b}</Plain>.c;\n",
        after="x = (a || b).c;\n",
    ),
    "from-child-to-child-tsx": Rewritten(
        "a.tsx",
        op("<Plain>$X</Plain>", "$X"),
        before="x = <p><Plain>hi</Plain><Plain>{a}</Plain></p>;\n",
        after="x = <p>hi{a}</p>;\n",
    ),
    "inner-result-first-tsx": Rewritten(
        "a.tsx",
        rule("tsx", id="a", pattern="<T id={$K} />", fix="t($K)")
        + rule("tsx", id="b", pattern="<Plain>$X</Plain>", fix="$X"),
        before="x = <Plain><T id={k} /></Plain>;\n",
        after="x = t(k);\n",
    ),
    "children-keep-their-lines-jsx": Rewritten(
        "a.jsx",
        op("<b>$$$X</b>", "<strong>$$$X</strong>"),
        before="""
            x = <b>
              <i />
              {a}
            </b>;
        """,
        after="""
            x = <strong>
              <i />
              {a}
            </strong>;
        """,
    ),
    "text-as-code-tsx": Held(
        "a.tsx",
        op("<Plain>$X</Plain>", "$X"),
        before="x = <Plain>word</Plain>;\n",
        reason="changes-structure",
        says="the text `word` would be read as code",
    ),
    "text-as-an-operand-tsx": Held(
        "a.tsx",
        op("<If c={$C}>$X</If>", "$C ? $X : null"),
        before="x = <p><If c={a}>word</If></p>;\n",
        reason="changes-structure",
    ),
    "several-values-as-text-jsx": Held(
        "a.jsx",
        op("b($$$C)", "<b>$$$C</b>"),
        before="x = b(c, d);\n",
        reason="changes-structure",
        says="would be read as text",
    ),
}


@each(JSX)
def test_code_in_jsx_has_braces_and_code_outside_has_none(case):
    case.check()


STRINGS = {
    "shown-py": Held(
        "a.py",
        op("old($X)", "new($X)"),
        before='f"{old(1) = }"\n',
        reason="changes-structure",
        says="shows `old(1)` as text",
    ),
    "but-not-in-its-format-py": Rewritten(
        "a.py",
        op("old($X)", "new($X)"),
        before='f"{a=:{old(1)}}"\n',
        after='f"{a=:{new(1)}}"\n',
    ),
    "shown-rs": Held(
        "a.rs",
        op("OLD", "NEW"),
        before=rust("stringify!(OLD);"),
        reason="changes-structure",
    ),
    "gets-braces-php": Rewritten(
        "a.php",
        op("$O->name", "$O->getName()"),
        before="""
            <?php
            echo "a $u->name b {$u->name}";
        """,
        after="""
            <?php
            echo "a {$u->getName()} b {$u->getName()}";
        """,
    ),
    "no-variable-php": Held(
        "a.php",
        op("$O->name", "name($O)"),
        before="""
            <?php
            echo "a {$u->name}";
        """,
        reason="changes-structure",
    ),
    "short-form-rb": Held(
        "a.rb",
        op("@name", "@user.name"),
        before='puts "#@name"\n',
        reason="changes-structure",
    ),
    "long-form-rb": Rewritten(
        "a.rb",
        op("@name", "@user.name"),
        before='puts "#{@name}"\n',
        after='puts "#{@user.name}"\n',
    ),
    "colon-cs": Rewritten(
        "a.cs",
        op("Pick($C)", "$C ? 1 : 2"),
        before='class A { string F() => $"{Pick(c)}"; }\n',
        after='class A { string F() => $"{(c ? 1 : 2)}"; }\n',
    ),
}


@each(STRINGS)
def test_code_in_a_string_stays_code(case):
    case.check()


MACROS = {
    "operand-rs": Rewritten(
        "a.rs",
        op("MAX", "BASE + 1"),
        before=rust("vec![MAX, 2 * MAX, MAX.abs()];"),
        after=rust("vec![BASE + 1, 2 * (BASE + 1), (BASE + 1).abs()];"),
    ),
    "but-a-call-is-one-already-rs": Rewritten(
        "a.rs",
        op("MAX", "limits::max()"),
        before=rust("vec![2 * MAX];"),
        after=rust("vec![2 * limits::max()];"),
    ),
    "comma-c": Rewritten(
        "a.c",
        op("at($A, $B)", "(P){$A, $B}"),
        before=c("x = MOVE(at(1, 2));\nx = move(at(1, 2));"),
        after=c("x = MOVE(((P){1, 2}));\nx = move((P){1, 2});"),
    ),
}


@each(MACROS)
def test_the_argument_of_a_macro_stays_one_value(case):
    case.check()
