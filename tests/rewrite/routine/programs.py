"""Random programs with many alike matches, and fixes for them, to compare the shortcuts with the full check.

`@` is a hole for an expression. Each table has what the shortcuts cover, and what lies just beyond.
"""

from itertools import islice
from typing import NamedTuple

from astedit_git.config.loading import load_rules
from astedit_git.config.wanted import Rules
from astedit_git.languages.catalog import load_language
from astedit_git.rewrite.rewriter import Rewriter, Target
from astedit_git.syntax.tree import Tree
from tests.rewrite.rule_text import named_op
from tests.support import PROJECT

#: It makes a Python file long enough to be rewritten by an excerpt.
PADDING = f"pad = {'1 + ' * 20}1\n" * 80


class Dialect(NamedTuple):
    path: str
    #: Each is followed by a line break.
    statements: list[str]
    forms: list[str]
    atoms: list[str]
    fixes: list[str]
    #: Whole files, with the statements in the hole, and their indentation there.
    frames: list[tuple[str, str]]


def listed(text):
    return [item.strip().replace("\\n", "\n") for line in text.strip().splitlines() for item in line.split(" ¦ ")]


SHARED_FORMS = """
@ + b ¦ a + @ ¦ a - @ ¦ a-@ ¦ @ * b ¦ a*@ ¦ a / @ ¦ @ % b ¦ a ** @ ¦ @ ** b ¦ -@ ¦ +@ ¦ ~@ ¦ @ << b ¦ a | @ ¦ a & @ ¦ @ ^ b
a ^ @ ¦ a < @ ¦ @ == b ¦ @ > b ¦ @.x ¦ @ .x ¦ @[1] ¦ @(1) ¦ a[@] ¦ (@) ¦ [@] ¦ [a, @] ¦ [@, b] ¦ f(@) ¦ f(a, @) ¦ f(@, b)
await @ ¦ @ in b ¦ a in @ ¦ a.b(@).c
"""
SHARED_FIXES = """
new($A, $B) ¦ new($B, $A) ¦ $A ¦ $B ¦ ($A) ¦ $A.size ¦ $A.m($B) ¦ $A[$B] ¦ $A($B) ¦ $A + $B ¦ $A-$B ¦ $A * $B ¦ S($A) / $B
$A ** $B ¦ -$A ¦ $A < $B ¦ $A == $B ¦ $A | $B ¦ $A & $B ¦ $A * $A ¦ new($A, $A) ¦ [$A, $B] ¦ $A, $B ¦ 1 ¦ 1.5 ¦ "s" ¦ S ¦ a.b
$A in $B ¦ new("$A") ¦ old($B, $A) ¦ new($A); new($B) ¦ await $A ¦ len($A) ¦ x$A ¦ $A = $B
"""
PYTHON = Dialect(
    "a.py",
    statements=listed("""
        @ ¦ r = @ ¦ r += @ ¦ r: int = @ ¦ r = @, 1 ¦ return @ ¦ return(@) ¦ assert @ ¦ assert a, @ ¦ raise @ ¦ raise E from @
        if @: pass ¦ if a: @ ¦ if a: pass\\nelif @: pass ¦ while @: pass ¦ for i in @: pass ¦ with @: pass ¦ with a, @: pass
        with @ as w: pass ¦ del a[@] ¦ a[@] = 1 ¦ print(@) ¦ yield @ ¦ r = @  # noqa ¦ a; @ ¦ S = @ ¦ r: @ = 1 ¦ len = 1
        def g(p=@): pass ¦ def g(S): return @ ¦ r = \\\\n    @ ¦ class C: r = @ ¦ "doc"
    """),
    forms=listed(
        SHARED_FORMS
        + """not @ ¦ a and @ ¦ @ and b ¦ a or @ ¦ @ or b ¦ @ if a else b ¦ a if @ else b ¦ a if b else @ ¦ lambda: @ ¦ a is not @
        lambda S: @ ¦ f(k=@) ¦ f(*@) ¦ f(**@) ¦ [*@] ¦ [*a + @] ¦ (a, @) ¦ (@,) ¦ {@: 1} ¦ {1: @} ¦ {@} ¦ a[@:] ¦ a[1:@] ¦ a[@, 1]
        [@ for i in a] ¦ [i for i in @] ¦ [i for i in a if @] ¦ f(@ for S in a) ¦ f'{@}' ¦ (w := @) ¦ a < @ < b ¦ (a +  # c\\n @)
        f(a,\\n @)"""
    ),
    atoms=listed("""a ¦ b ¦ S ¦ 1 ¦ 10 ¦ 0 ¦ 0x1 ¦ 1.5 ¦ 1. ¦ .5 ¦ 1e3 ¦ 1j ¦ "s" ¦ b"s" ¦ "s" "t" ¦ "#" ¦ None ¦ a.b ¦ f() ¦ () ¦ [] ¦ {} ¦ [a] ¦ (a) ¦ [1]
        print ¦ type(a) ¦ match ¦ (yield) ¦ (a\\n.b)"""),
    fixes=listed(
        SHARED_FIXES
        + """not $A ¦ $A and $B ¦ $A or $B ¦ $A if $B else None ¦ $A is $B ¦ lambda: $A ¦ new($A, k=$B) ¦ new(k=$A, $B) ¦ new(*$A)
        {$A: $B} ¦ ($A, $B) ¦ [$A for v in $B] ¦ f"{$A}" ¦ print($A) ¦ type($A) ¦ $A[$B:] ¦ super()"""
    ),
    frames=[("async def f():\n@", "    "), ("from m import S\n\ndef f():\n@", "\t"), ("@", ""), ('print "old"\n@', "")],
)
JAVASCRIPT = Dialect(
    "a.js",
    statements=listed("""
        @; ¦ @ ¦ @ ; ¦ r = @; ¦ r = @ ¦ r += @; ¦ const c = @; ¦ var v = @, w; ¦ let S = @; ¦ return @; ¦ return(@) ¦ throw @;
        if (@) a(); ¦ if (a) @; ¦ if (a) b(); else @ ¦ while (@) {} ¦ do {} while (@); ¦ for (let i = @; ; ) {} ¦ for (; @; ) {}
        for (@;;) {} ¦ for (const k of @) {} ¦ switch (@) {} ¦ switch (a) { case @: b() } ¦ a[@] = 1; ¦ (a)() ¦ [a].m() ¦ a++
        function g(S) { return @; } ¦ "use strict"; ¦ export default @; ¦ r = @; // why ¦ { let len; @; }
    """),
    forms=listed(
        SHARED_FORMS
        + """!@ ¦ a && @ ¦ @ && b ¦ a || @ ¦ @ || b ¦ a ?? @ ¦ @ ?? b ¦ @ ? a : b ¦ a ? @ : b ¦ a ? b : @ ¦ () => @ ¦ S => @
        typeof @ ¦ delete @.x ¦ new @ ¦ new (@)() ¦ new @.X() ¦ new X(@) ¦ f(...@) ¦ (a, @) ¦ (@, b) ¦ ({k: @}) ¦ ({[@]: 1}) ¦ `${@}`
        @`t` ¦ @?.x ¦ a?.[@] ¦ (r = @) ¦ @.x = 1 ¦ (@.x) = 1 ¦ (@.x)++ ¦ @ instanceof B ¦ f(a < b, @, c > (d)) ¦ f(/* c */ @)
        f(function () { return @; }) ¦ f(a,\\n @)"""
    ),
    atoms=listed("""a ¦ b ¦ S ¦ 1 ¦ 10 ¦ 0 ¦ 0x1 ¦ 1.5 ¦ 1. ¦ .5 ¦ 1e3 ¦ 1n ¦ "s" ¦ "//" ¦ `t` ¦ /r/ ¦ /r/g ¦ null ¦ this ¦ a.b ¦ f() ¦ f().b
        [] ¦ {} ¦ {}.b ¦ function () {} ¦ class {} ¦ new X ¦ new X() ¦ a?.b ¦ a++ ¦ --a ¦ async () => a ¦ async ¦ arguments ¦ [a] ¦ (a) ¦ [1] ¦ a`t`.b"""),
    fixes=[fix.replace("new(", "fresh(") for fix in listed(SHARED_FIXES)]
    + listed("""!$A ¦ $A && $B ¦ $A || $B ¦ $A ?? $B ¦ $A ? $B : null ¦ () => $A ¦ new $A($B) ¦ new $A ¦ fresh(...$A) ¦ {k: $A}
        $A?.[$B] ¦ typeof $A ¦ `${$A}` ¦ this.m($A) ¦ $A++ ¦ function () { return $A; } ¦ [$A].m($B) ¦ $A > ($B)"""),
    frames=[("async function f() {\n@}\n", "  "), ('import { S } from "m";\n@', ""), ("@", "")],
)
TYPESCRIPT = JAVASCRIPT._replace(
    path="a.ts",
    statements=[*JAVASCRIPT.statements, *listed("const t: T = @; ¦ enum E { A = @ } ¦ class C { p = @; }")],
    forms=[*JAVASCRIPT.forms, *listed("@! ¦ @!.x ¦ a + b!.c * @ ¦ @ as T ¦ (@ as T).x ¦ f<T>(@) ¦ a ? @ : b => c")],
    atoms=[*JAVASCRIPT.atoms, *listed("a! ¦ a!.b ¦ a as T ¦ f<T>()")],
    fixes=[*JAVASCRIPT.fixes, *listed("$A! ¦ $A as T ¦ fresh<T>($A)")],
)
DIALECTS = {dialect.path: dialect for dialect in (PYTHON, JAVASCRIPT, TYPESCRIPT)}


def expression(random, dialect, core, most):
    for _ in range(random.randint(0, most)):
        core = random.choice(dialect.forms).replace("@", core)
    return core


def program(random, dialect, spellings):
    """Some statements, each with a match."""
    lines = []
    for _ in range(random.randint(2, 6)):
        first, second = (expression(random, dialect, random.choice(dialect.atoms), 1) for _ in range(2))
        match = random.choice(spellings).replace("$A", first).replace("$B", second)
        lines += random.choice(dialect.statements).replace("@", expression(random, dialect, match, 2)).split("\n")
    frame, indent = random.choice(dialect.frames)
    return frame.replace("@", "".join(f"{indent}{line}\n" for line in lines))


def narrowed(random, dialect):
    """A dialect with few choices, so that its programs have the same outlines again and again."""
    some = random.sample
    return dialect._replace(
        statements=some(dialect.statements, 3), forms=some(dialect.forms, 4), atoms=some(dialect.atoms, 4)
    )


def rules_for(random, dialect):
    """Rules, and the code that they match."""
    fix = random.choice(dialect.fixes)
    pattern, fix, spellings = random.choice(
        [
            ("old($A, $B)", fix, ["old($A, $B)"]),
            ("old($A, $B)", fix, ["old($A, $B)", "old($A,$B,)", "old(old($A, $B), a)"]),
            ("$A.old($B)", fix, ["$A.old($B)"]),
            (
                "old($$$A)",
                fix.replace("$A", "$$$A").replace("$B", "k"),
                ["old($A, $B)", "old($A)", "old()", "old($A,)"],
            ),
            ("old", fix.replace("$A", "a").replace("$B", "b"), ["old", "old($A)"]),
            ("old([$$$A])", fix.replace("$A", "$$$A").replace("$B", "k"), ["old([$A, $B])", "old([$A])"]),
            ("0", fix.replace("$A", "a").replace("$B", "b"), ["0", "10"]),
            ("a.old", fix.replace("$A", "a").replace("$B", "b"), ["a.old"]),
        ]
    )
    return [(pattern, fix), *random.choice([[], [], [], [("f(a, $X)", "g($X)")]])], spellings


def with_names(random, pairs):
    """The rules as YAML, where `old` is a builtin or an import; what `old` is spelt as; and the lines for a file's top."""
    if random.random() < 0.5:
        given, name = [], "abs"
        tops = ["", "", "", "abs = f\n", "from m import *\n", "import builtins\n", "def g(abs, len): pass\n"]
    else:
        given, name = ["from m import old"], "old"
        tops = ["from m import old\n", "from m import (a,\n  old)\n", "if a: from m import old\n", "import m\n"]
    return "".join(named_op(pattern.replace("old", name), fix, given) for pattern, fix in pairs), name, tops


def rewriters_for(pairs, path):
    """A rewriter with shortcuts, one without, and the target for both."""
    rules = load_rules(Rules(yaml=pairs) if isinstance(pairs, str) else Rules(pairs), str(PROJECT / "tests"), ".").rules
    target = Target(rules.language_of(path), tuple(range(len(rules.rules))), named=True, path=path)
    return Rewriter(rules), Rewriter(rules, shortcuts=False), target


def disagreements(random, dialect, files, has_names=False):
    """The programs of one rule set on which the two ways differ. All go through one rewriter, which learns."""
    dialect = narrowed(random, dialect)
    pairs, spellings = rules_for(random, dialect)
    tops = [""]
    if has_names:
        pairs, name, tops = with_names(random, pairs)
        spellings = [spelling.replace("old", name) for spelling in spellings]
    quick, full, target = rewriters_for(pairs, dialect.path)
    grammar = load_language(target.language).grammar
    programs = (random.choice(tops) + program(random, dialect, spellings) for _ in range(10 * files))
    sound = islice((text for text in programs if not Tree(text, grammar).errors), files)
    paddings = ["", PADDING] if load_language(target.language).has_parts else [""]
    texts = [(text + random.choice(paddings)).encode() for text in sound]
    return [(pairs, text) for text in texts if quick.rewrite(text, target) != full.rewrite(text, target)]
