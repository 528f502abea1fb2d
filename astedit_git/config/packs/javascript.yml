# Rewrites for JavaScript (ES2022) and TypeScript that keep behaviour. Each rule is followed by its tests.
#
# A rule about a global leaves the whole file alone if anything in it declares, imports or assigns that
# name, or if it has a `with` statement.
- id: js-has-own
  language: &languages [javascript, typescript, tsx]
  message: Use Object.hasOwn().
  utils: &globals
    # Any use of a name that is not a plain read.
    binding:
      any: [{kind: identifier}, {kind: shorthand_property_identifier_pattern}]
      not:
        any:
          - inside:
              any: [{kind: member_expression}, {kind: subscript_expression}, {kind: call_expression},
                    {kind: new_expression}, {kind: arguments}, {kind: binary_expression}, {kind: return_statement},
                    {kind: ternary_expression}, {kind: array}, {kind: pair}, {kind: unary_expression}]
          - inside: {kind: variable_declarator, field: value}
          - inside: {any: [{kind: assignment_expression}, {kind: assignment_pattern}], field: right}
    redefined:
      inside:
        kind: program
        stopBy: end
        has:
          stopBy: end
          any:
            - kind: with_statement
            - {pattern: $NAME, matches: binding}
            # In TypeScript a class's name is a node of another kind, which $NAME does not equal.
            - {regex: "^(Object|Array)$", inside: {regex: '^(abstract\s+)?class\b', field: name}}
  rule:
    all:
      - pattern: $NAME.prototype.hasOwnProperty.call($OBJECT, $KEY)
      - regex: ^Object\b
      - &global {not: {matches: redefined}}
  constraints:
    NAME: {regex: ^Object$}
    OBJECT: &single {not: {kind: spread_element}}
    KEY: *single
  fix: Object.hasOwn($OBJECT, $KEY)
- id: js-has-own
  valid:
    - o.hasOwnProperty(k)
    - function f(Object) { return Object.prototype.hasOwnProperty.call(o, k); }
    - Object.prototype.hasOwnProperty.call(...args, k)
  cases: [{before: "Object.prototype.hasOwnProperty.call(o, k);", after: "Object.hasOwn(o, k);"}]

- id: js-empty-array
  language: *languages
  message: Write an empty array as [].
  utils: *globals
  rule:
    all: [{pattern: new Array()}, {has: {field: constructor, pattern: $NAME}}, *global]
  fix: "[]"
- id: js-empty-array
  valid: ["new Array(3)", "import { Array } from 'm'; new Array()", "class Array {}\nnew Array()"]
  cases: [{before: "const a = new Array();", after: "const a = [];"}]

- id: js-empty-object
  language: *languages
  message: Write an empty object as {}.
  utils: *globals
  rule:
    all: [{pattern: new Object()}, {has: {field: constructor, pattern: $NAME}}, *global]
  fix: "{}"
- id: js-empty-object
  valid: ["new Object(x)", "const { Object } = m; new Object()"]
  cases: [{before: "f = () => new Object();", after: "f = () => ({});"}]

- id: js-shorthand-property
  language: *languages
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
  language: *languages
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

- id: js-double-negation
  language: *languages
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
