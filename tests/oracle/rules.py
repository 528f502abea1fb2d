"""The rules that the check runs: common shapes of migration, over names that the corpus uses.

They were chosen without a look at what the tool holds. Do not change one to lower the held share.
"""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Rule:
    name: str
    pattern: str
    fix: str
    #: For each name that the fix declares, the variables that stand in its scope.
    binds: dict[str, tuple[str, ...]] = field(default_factory=dict)
    #: For some variables, a regular expression for the whole name that they capture. It needs `as_yaml`.
    where: dict[str, str] = field(default_factory=dict)
    as_yaml: bool = False
    #: A regular expression that picks the files to sample, where the fixed words of the pattern are in nearly all.
    hint: str = ""


PYTHON = (
    Rule("rename-call", "Symbol($$$A)", "make_symbol($$$A)"),
    Rule("rename-method", "$O.append($X)", "$O.add($X)"),
    Rule("first-argument", "$O.filter($$$A)", "$O.filter(visible, $$$A)"),
    Rule("last-argument", "$O.get($K)", "$O.get($K, None)"),
    Rule("keyword-argument", "super().__init__($$$A)", "super().__init__($$$A, validate=True)"),
    Rule("swap-arguments", "isinstance($A, $B)", "is_a($B, $A)"),
    Rule("swap-operands", "max($A, $B)", "larger($B, $A)"),
    Rule("drop-argument", "getattr($O, $N, $D)", "lookup($O, $N)"),
    Rule("method-to-function", "$S.join($X)", "join_with($S, $X)"),
    Rule("function-to-method", "len($X)", "$X.size()"),
    Rule("call-to-operator", "Rational($A, $B)", "$A / $B"),
    Rule("call-to-comparison", "Eq($A, $B)", "$A == $B"),
    Rule("operator-to-call", "$A ** $B", "power($A, $B)"),
    Rule("format-to-call", "$A % $B", "interpolate($A, $B)", as_yaml=True),
    Rule("unwrap", "sympify($X)", "$X"),
    Rule("wrap", "zip($$$A)", "list(zip($$$A))"),
    Rule("wrap-in-lambda", "simplify($X)", "deferred(lambda: $X)"),
    Rule("to-comprehension", "map($F, $S)", "($F(item) for item in $S)", binds={"item": ("F",)}),
    Rule("wrap-return", "return $X", "return checked($X)"),
    Rule("one-to-two", "raise ValueError($$$A)", "count_failure()\nraise ValueError($$$A)", as_yaml=True),
    Rule("assert-to-call", "assert $A == $B", "assert_equal($A, $B)"),
    Rule(
        "delete-logging",
        "$O.$M($$$A)",
        "",
        where={"O": "logger|warnings", "M": "debug|info|warning|warn"},
        as_yaml=True,
    ),
    Rule("duplicate", "abs($X)", "$X if $X >= 0 else -$X"),
    Rule("merge", "$A = $A + $B", "$A += $B", hint=r"\b(\w+) = \1 \+"),
    Rule("first-statement", "def $F($$$P):\n    $$$B", "def $F($$$P):\n    trace_call()\n    $$$B", as_yaml=True),
)

ECMASCRIPT = (
    Rule("rename-call", "new Error($$$A)", "new AppError($$$A)"),
    Rule("rename-method", "$O.push($$$A)", "$O.append($$$A)"),
    Rule("first-argument", "$O.set($$$A)", "$O.set(owner, $$$A)"),
    Rule("last-argument", "$O.push($X)", "$O.push($X, true)"),
    Rule("options-argument", "$O.get($$$A)", "$O.get($$$A, { strict: true })"),
    Rule("swap-arguments", "Math.max($A, $B)", "larger($B, $A)"),
    Rule("method-to-function", "$O.map($F)", "mapItems($O, $F)"),
    Rule("function-to-method", "Object.keys($X)", "$X.keys()"),
    Rule("call-to-operator", "Array.isArray($X)", "$X instanceof Array"),
    Rule("call-to-spread", "Array.from($X)", "[...$X]"),
    Rule("operator-to-call", "$A === $B", "Object.is($A, $B)"),
    Rule("property-to-call", "$O.length", "sizeOf($O)", as_yaml=True),
    Rule("unwrap", "Math.$F($X)", "$X", where={"F": "floor|round|ceil|abs"}, as_yaml=True),
    Rule("wrap", "$O.filter($F)", "Object.freeze($O.filter($F))"),
    Rule("wrap-in-arrow", "$O.add($X)", "$O.addLazy(() => $X)"),
    Rule("to-callback", "$O.includes($X)", "$O.some((item) => item === $X)", binds={"item": ("X",)}),
    Rule("or-to-nullish", "$A || $B", "$A ?? $B"),
    Rule("and-to-chain", "$A && $A.$B", "$A?.$B", hint=r"\b([\w.]+) &&\s+\1\."),
    Rule("wrap-await", "await $X", "await withTimeout($X)"),
    Rule("wrap-return", "return $X", "return checked($X)"),
    Rule("one-to-two", "throw $E", "countFailure();\nthrow $E", as_yaml=True),
    Rule(
        "name-result",
        "return new $C($$$A)",
        "const created = new $C($$$A);\nreturn created;",
        binds={"created": ("C", "A")},
    ),
    Rule("delete-logging", "console.$M($$$A)", ""),
    Rule("function-to-arrow", "function ($$$P) { $$$B }", "($$$P) => { $$$B }"),
    Rule("duplicate", "$O.pop()", "$O[$O.length - 1]"),
    Rule(
        "first-statement", "function $F($$$P) { $$$B }", "function $F($$$P) {\n  traceCall();\n  $$$B\n}", as_yaml=True
    ),
)

TYPESCRIPT = (
    *ECMASCRIPT,
    Rule("non-null-to-call", "$X!", "defined($X)"),
    Rule("drop-cast", "$X as any", "$X"),
    Rule("cast-to-call", "$X as $T", "cast<$T>($X)", as_yaml=True),
    Rule("nullish-to-call", "$A ?? $B", "orElse($A, () => $B)"),
    Rule("name-fragment", "<>$$$C</>", "<Fragment>$$$C</Fragment>"),
    Rule("choice-to-and", "$C ? $X : null", "$C && $X"),
)

GO = (
    Rule("rename-call", "fmt.Errorf($$$A)", "xerrors.Errorf($$$A)"),
    Rule("rename-method", "$O.WriteString($X)", "$O.AppendString($X)"),
    Rule("first-argument", "fmt.Sprintf($$$A)", "i18n.Sprintf(locale, $$$A)"),
    Rule("last-argument", "$O.Write($X)", "$O.Write($X, nil)"),
    Rule("swap-arguments", "strings.HasPrefix($A, $B)", "text.Starts($B, $A)"),
    Rule("function-to-method", "append($S, $X)", "$S.Append($X)"),
    Rule("length-to-method", "len($X)", "$X.Len()"),
    Rule("method-to-function", "$O.String()", "fmt.Sprint($O)"),
    Rule("call-to-operator", "bytes.Equal($A, $B)", "$A == $B"),
    Rule("call-to-comparison", "strings.Contains($A, $B)", "strings.Index($A, $B) >= 0"),
    Rule("operator-to-call", "$A << $B", "shiftLeft($A, $B)"),
    Rule("compare-errors", "$E == io.EOF", "errors.Is($E, io.EOF)"),
    Rule("unwrap", "uint64($X)", "$X"),
    Rule("wrap", "errors.New($X)", "withStack(errors.New($X))"),
    Rule("wrap-in-function", "defer $O.Close()", "defer func() { _ = $O.Close() }()"),
    Rule("wrap-return", "return $A, err", "return $A, wrapError(err)"),
    Rule("one-to-two", "panic($X)", "flushLogs()\npanic($X)", as_yaml=True),
    Rule("delete-logging", "t.Logf($$$A)", ""),
    Rule("duplicate", "copy($A, $B)", "copy($A[:len($B)], $B)"),
    Rule("merge", "$S = append($S, $X)", "push(&$S, $X)"),
    Rule("to-range", "for $I := 0; $I < $N; $I++ { $$$B }", "for $I := range $N { $$$B }"),
    Rule(
        "first-statement",
        "func $F(t *testing.T) { $$$B }",
        "func $F(t *testing.T) {\n\tt.Parallel()\n\t$$$B\n}",
        as_yaml=True,
    ),
)

RULES = {"python": PYTHON, "javascript": ECMASCRIPT, "typescript": TYPESCRIPT, "go": GO}
