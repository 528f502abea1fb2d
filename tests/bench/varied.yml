# Fixes of many shapes, some of them unwise, to compare the shortcuts with the full check. They are not timed.
{id: py-unwrap, language: python, rule: {pattern: "abs($X)"}, fix: "$X"}
---
{id: py-conditional, language: python, rule: {pattern: "getattr($O, $K, $D)"}, fix: "$O[$K] if $K in $O else $D"}
---
{id: py-power, language: python, rule: {pattern: "Pow($A, $B)"}, fix: "$A ** $B"}
---
{id: py-not, language: python, rule: {pattern: "bool($X)"}, fix: "not not $X"}
---
{id: py-append, language: python, rule: {pattern: "$L.extend($X)"}, fix: "$L += $X"}
---
{id: py-list, language: python, rule: {pattern: "sorted($$$A)"}, fix: "list(ordered($$$A, stable=True))"}
---
{id: py-name, language: python, rule: {pattern: "NotImplementedError"}, fix: "Unsupported"}
---
{id: py-in, language: python, rule: {pattern: "hasattr($O, $K)"}, fix: "$K in dir($O)"}
---
{id: py-minus, language: python, rule: {pattern: "$A.pop()"}, fix: "-$A"}
---
{id: py-or, language: python, rule: {pattern: "max($A, $B)"}, fix: "$A or $B"}
---
{id: js-power, language: javascript, rule: {pattern: "Math.pow($A, $B)"}, fix: "$A ** $B"}
---
{id: js-unwrap, language: javascript, rule: {pattern: "Math.abs($X)"}, fix: "$X"}
---
{id: js-or, language: javascript, rule: {pattern: "Math.max($A, $B)"}, fix: "$A ?? $B"}
---
{id: js-new, language: javascript, rule: {pattern: "$A.clone()"}, fix: "new $A.constructor($A)"}
---
{id: js-list, language: javascript, rule: {pattern: "$A.concat($$$B)"}, fix: "[$A].flat($$$B)"}
---
{id: js-test, language: javascript, rule: {pattern: "$R.test($S)"}, fix: "$S.match($R) !== null"}
---
{id: ts-pipe, language: typescript, rule: {pattern: "$A.subscribe($$$B)"}, fix: "watch($A, $$$B)"}
---
{id: ts-unwrap, language: typescript, rule: {pattern: "isFunction($X)"}, fix: "typeof $X === FUNCTION"}
---
{id: ts-next, language: typescript, rule: {pattern: "$A.next($B)"}, fix: "$B && emit($A)"}
