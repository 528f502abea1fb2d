# Rewrites for JavaScript (ES2022) and TypeScript that keep behaviour. Each rule is followed by its tests.
#
# A rule about a global matches only where nothing hides it, and not inside a `with` statement. A rewrite that could
# change what strict TypeScript infers is for JavaScript alone; a rule that starts with `ts-` has its safe part.

# In TypeScript, Object.hasOwn() takes neither `unknown` nor a value that may be null.
- id: js-has-own
  language: javascript
  message: Use Object.hasOwn().
  metadata: &globals {astedit: {given: []}}
  rule:
    all:
      - pattern: Object.prototype.hasOwnProperty.call($OBJECT, $KEY)
      - &outside-with {not: {inside: {kind: with_statement, stopBy: end}}}
      # A file that does more with that name than to call the method may be its polyfill.
      - not: {inside: {kind: program, stopBy: end, regex: '(^|[^.\w$])hasOwn\b|\.hasOwn\b\s*([^\s(]|$)'}}
  constraints:
    OBJECT: &single {not: {kind: spread_element}}
    KEY: *single
  fix: Object.hasOwn($OBJECT, $KEY)
- id: js-has-own
  valid:
    - o.hasOwnProperty(k)
    - function f(Object) { return Object.prototype.hasOwnProperty.call(o, k); }
    - Object.prototype.hasOwnProperty.call(...args, k)
    - with (a) { Object.prototype.hasOwnProperty.call(o, k); }
    - Object.hasOwn ??= (o, k) => Object.prototype.hasOwnProperty.call(o, k);
    - "x = Object.hasOwn ? Object.hasOwn(o, k) : Object.prototype.hasOwnProperty.call(o, k);"
    - "Object.defineProperty(Object, 'hasOwn', {value: (o, k) => Object.prototype.hasOwnProperty.call(o, k)});"
    - Object.assign(Object, { hasOwn(o, k) { return Object.prototype.hasOwnProperty.call(o, k); } });
  cases:
    - {before: "Object.prototype.hasOwnProperty.call(o, k);", after: "Object.hasOwn(o, k);"}
    - before: Object.hasOwn(o, j) && Object.prototype.hasOwnProperty.call(o, k);
      after: Object.hasOwn(o, j) && Object.hasOwn(o, k);

- id: js-empty-array
  language: javascript
  message: Write an empty array as [].
  metadata: *globals
  rule:
    all: [{pattern: new Array()}, *outside-with]
  fix: "[]"
- id: js-empty-array
  valid:
    - new Array(3)
    - import { Array } from 'm'; new Array()
    - "class Array {}\nnew Array()"
    - with (a) new Array()
  cases:
    - {before: "const a = new Array();", after: "const a = [];"}
    - {before: "f((Array) => 1, new Array());", after: "f((Array) => 1, []);"}

# Without a declared type, `new Array()` is an `any[]`, and `[]` may be a `never[]`.
- id: ts-empty-array
  language: &typescript [typescript, tsx]
  message: Write an empty array as [].
  metadata: *globals
  rule:
    all:
      - pattern: new Array()
      - *outside-with
      - &has-a-declared-type
        inside:
          any: [{kind: variable_declarator}, {kind: public_field_definition}]
          field: value
          has: {kind: type_annotation}
  fix: "[]"
- id: ts-empty-array
  valid: ["const a = new Array();", "class A { a = new Array(); }", "const a: B = new Array<string>();"]
  cases: [{before: "const a: string[] = new Array();", after: "const a: string[] = [];"}]

- id: js-empty-object
  language: javascript
  message: Write an empty object as {}.
  metadata: *globals
  rule:
    all: [{pattern: new Object()}, *outside-with]
  fix: "{}"
- id: js-empty-object
  valid: ["new Object(x)", "const { Object } = m; new Object()", "with (a) new Object()"]
  cases: [{before: "f = () => new Object();", after: "f = () => ({});"}]

- id: ts-empty-object
  language: *typescript
  message: Write an empty object as {}.
  metadata: *globals
  rule:
    all: [{pattern: new Object()}, *outside-with, *has-a-declared-type]
  fix: "{}"
- id: ts-empty-object
  valid: ["const a = new Object();"]
  cases: [{before: "const a: object = new Object();", after: "const a: object = {};"}]

- id: js-shorthand-property
  language: &languages [javascript, typescript, tsx]
  message: Use the shorthand for $KEY.
  rule:
    kind: pair
    all:
      - has: {field: value, kind: identifier, pattern: $KEY}
      - has: {field: key, kind: property_identifier, pattern: $KEY, not: {regex: ^__proto__$}}
  fix: $KEY
- id: js-shorthand-property
  valid: ["x = {a: b}", "x = {__proto__: __proto__}", "x = {[a]: a}"]
  cases: [{before: "x = {a: a, b: 1};", after: "x = {a, b: 1};"}]

- id: js-negated-equality
  language: *languages
  message: Use !== in place of a negated ===.
  rule: {pattern: "!($A === $B)"}
  fix: $A !== $B
- id: js-negated-equality
  valid: ["!(a < b)", "!a === b"]
  cases: [{before: "x = 1 + !(a === b);", after: "x = 1 + (a !== b);"}]

- id: js-negated-inequality
  language: *languages
  message: Use === in place of a negated !==.
  rule: {pattern: "!($A !== $B)"}
  fix: $A === $B
- id: js-negated-inequality
  valid: ["!(a >= b)"]
  cases: [{before: "if (!(a !== b)) f();", after: "if (a === b) f();"}]

- id: js-strict-typeof
  language: *languages
  message: typeof always gives a string, so compare it strictly.
  rule:
    any: [{regex: ^==$}, {regex: ^!=$}]
    pattern: $$OPERATOR
    inside:
      kind: binary_expression
      all:
        - has: {field: left, kind: unary_expression, regex: ^typeof\b}
        - has: {field: right, kind: string}
  transform:
    STRICT: {replace: {source: $OPERATOR, replace: "=$", by: "=="}}
  fix: $STRICT
- id: js-strict-typeof
  valid: ["typeof a == b", "a == 'string'", "typeof a === 'string'"]
  cases: [{before: "x = typeof a != 'string';", after: "x = typeof a !== 'string';"}]

- id: js-boolean-ternary
  language: javascript
  message: The comparison is a boolean already.
  rule: {pattern: "$TEST ? true : false"}
  constraints:
    TEST:
      kind: binary_expression
      has: {field: operator, regex: "^([=!]==?|[<>]=?|in|instanceof)$"}
  fix: $TEST
- id: js-boolean-ternary
  valid: ["a ? true : false", "a && b ? true : false", "a < b ? false : true"]
  cases: [{before: "x = a < b ? true : false;", after: "x = a < b;"}]

# The other comparisons narrow types, which the ternary keeps them from doing.
- id: ts-boolean-ternary
  language: *typescript
  message: The comparison is a boolean already.
  rule: {pattern: "$TEST ? true : false"}
  constraints:
    TEST:
      kind: binary_expression
      has: {field: operator, regex: "^[<>]=?$"}
  fix: $TEST
- id: ts-boolean-ternary
  valid: ["a.filter((b) => (b !== null ? true : false))"]
  cases: [{before: "x = a < b ? true : false;", after: "x = a < b;"}]

# TypeScript refuses a function or a promise as a condition, unless it has the `!!`.
- id: js-double-negation
  language: javascript
  message: A condition is converted to a boolean anyway.
  rule:
    pattern: "!!$VALUE"
    inside:
      kind: parenthesized_expression
      inside: {any: [{kind: if_statement}, {kind: while_statement}, {kind: do_statement}], field: condition}
  fix: $VALUE
- id: js-double-negation
  valid: ["x = !!a", "if (!!a === b) f()", "switch (!!a) {}"]
  cases: [{before: "if (!!a.b) f();", after: "if (a.b) f();"}]

- id: js-same-name-import
  language: *languages
  message: $NAME is renamed to itself.
  rule:
    kind: import_specifier
    not: {regex: ^type\s}
    all:
      - has: {field: name, kind: identifier, pattern: $NAME}
      - has: {field: alias, pattern: $NAME}
  fix: $NAME
- id: js-same-name-import
  valid: ["import { a as b } from 'm'"]
  cases: [{before: "import { a as a, b } from 'm';", after: "import { a, b } from 'm';"}]
