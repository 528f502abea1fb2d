# Turns unittest's assert methods into `assert` statements and pytest's helpers.
#
# It assumes that:
# - The tests pass, and from now on run under pytest, without `python -O`. Classes and `setUp` stay as they are.
# - `self.assertEqual` and its kin are unittest's own. A method that the file defines is left alone, but a base class
#   in another file cannot be seen.
# - A message has no side effects, since `assert` evaluates it only on failure.
# - `assertListEqual` and its kin are there to compare. Their check of the operands' types is dropped.
# - `assertAlmostEqual` compares numbers, and a `places` or `delta` that is given is not None.
# - No test needs `assertRaises` to clear the traceback's frames, or `assertWarns` to swallow other warnings.
#
# Every assert method of unittest that stays is reported. Each rule is followed by its tests.
#
# In a fix, `, $$$MESSAGE` comes to nothing where the call has no message. That is why the rules allow
# `unbound-variable`. Method names are spelt out in plain alternatives where they can be, since a file without any of
# those words is then passed over.

# Comparisons. A call that took several lines may need parentheses, so there is a rule for each layout.

- id: pytest-compare
  language: python
  message: Use a plain assert.
  utils: &utils
    statement:
      inside: {kind: expression_statement, not: {has: {regex: '^,$'}}}
    # The file gives $METHOD a meaning of its own. The search goes only into code that has such a definition.
    redefined:
      inside:
        kind: module
        stopBy: end
        regex: &definition 'def\s+(assert[A-Z_]|fail|skipTest)|(assert[A-Z_]|fail|skipTest)\w* *=[^=]'
        has:
          stopBy: {not: {regex: *definition}}
          any:
            - {kind: function_definition, has: {field: name, pattern: $METHOD}}
            - kind: assignment
              has: {field: left, any: [{pattern: $METHOD}, {has: {field: attribute, pattern: $METHOD}}]}
    replaceable:
      all: [{matches: statement}, {not: {matches: redefined}}]

    # What an argument is.
    positional:
      not: {any: [{kind: keyword_argument}, {kind: list_splat}, {kind: dictionary_splat}, {kind: comment}]}
    has-call:
      any: [{kind: call}, {has: {kind: call, stopBy: end}}]
    literal:
      any:
        - {kind: string}
        - {kind: concatenated_string}
        - {kind: integer}
        - {kind: float}
        - {kind: tuple}
        - {any: [{kind: unary_operator}, {kind: parenthesized_expression}], has: {matches: literal}}
    always-true:
      any:
        - {kind: tuple}
        - {kind: generator_expression}
        - {kind: parenthesized_expression, has: {matches: always-true}}
    text:
      any:
        - {kind: string, not: {regex: '^[rR]?[bB]'}}
        - {any: [{kind: concatenated_string}, {kind: parenthesized_expression}], has: {matches: text}}
        - {kind: binary_operator, has: {field: left, matches: text}}
        - {kind: call, has: {field: function, regex: '\.(format|join)$', has: {field: object, matches: text}}}

    # What a call's arguments are.
    first: {nthChild: {position: 1, ofRule: {not: {kind: comment}}}}
    second: {nthChild: {position: 2, ofRule: {not: {kind: comment}}}}
    third: {nthChild: {position: 3, ofRule: {not: {kind: comment}}}}
    last: {nthChild: {position: 1, reverse: true, ofRule: {not: {kind: comment}}}}
    # A message that can wait for a failure: one value, which assigns nothing.
    message:
      matches: last
      any: [{matches: positional}, {kind: keyword_argument, has: {field: name, regex: '^msg$'}}]
      not: {any: [{kind: named_expression}, {has: {kind: named_expression, stopBy: end}}]}
    message-is-second: {has: {field: arguments, has: {all: [{matches: second}, {matches: message}]}}}
    message-is-third: {has: {field: arguments, has: {all: [{matches: third}, {matches: message}]}}}
    # A `$$$` would take a comment or a last comma along, and with that comma a message would be a tuple.
    all-positional: {not: {has: {field: arguments, has: {not: {matches: positional}, pattern: $_}}}}
    last-comma: {regex: ',\s*\)\z'}
    message-by-position: {matches: all-positional, not: {matches: last-comma}}
    message-before-comma: {all: [{matches: all-positional}, {matches: last-comma}]}
    operand: {any: [{matches: first}, {matches: second}]}
    # Python warns of `is` with a literal, and `==` knows nothing of `addTypeEqualityFunc`.
    no-plain-comparison:
      any:
        - regex: '^self\.assertIs(Not)?\b'
          has: {field: arguments, has: {all: [{matches: operand}, {matches: literal}]}}
        - regex: '^self\.(assertEquals?|failUnlessEqual)\b'
          inside: {kind: module, stopBy: end, regex: addTypeEqualityFunc}

    # Layout. `broken` code goes on in the next line, although its first opens no bracket and no long string.
    broken:
      regex: '\A[^\n]*[^\s(\[{][ \t\r]*\n'
      not: {regex: '\A[^\n]*("{3}|''{3})'}
    # These arguments each fit on a line, and were spread over several since together they do not.
    too-long:
      regex: '\n'
      not:
        any:
          - regex: '\A(?:[ \t\r]*\n *|[^\n]){0,76}\z'
          - has: {regex: '\n'}
    wide: {regex: '\A[^\n]{56}'}
    wraps-message:
      has:
        field: arguments
        any:
          - has: {all: [{matches: third}, {matches: broken}]}
          - {matches: too-long, has: {matches: third}}
    wraps-both:
      has:
        field: arguments
        any:
          - has: {all: [{matches: first}, {matches: broken}]}
          - {matches: too-long, has: {all: [{matches: first}, {matches: wide}]}}
          - {matches: too-long, has: {all: [{matches: second}, {matches: last}], regex: '^[(\[{]'}}
    wraps-right:
      has:
        field: arguments
        any:
          - has: {all: [{matches: second}, {matches: broken}]}
          - {matches: too-long, not: {has: {matches: third}}}
    wraps-lone-operand:
      has: {field: arguments, has: {all: [{matches: first}, {matches: broken}]}}
    wraps-lone-message:
      has:
        field: arguments
        any:
          - has: {all: [{matches: second}, {matches: broken}]}
          - {matches: too-long, has: {matches: second}}
  rule:
    all:
      - &two-operands
        any:
          - pattern: self.$METHOD($A, $B)
          - {pattern: 'self.$METHOD($A, $B, msg=$$$MESSAGE)', matches: message-is-third}
          - pattern: 'self.$METHOD($A, $B, $$$MESSAGE)'
            all: [{matches: message-is-third}, {matches: message-by-position}]
          - pattern: 'self.$METHOD($A, $B, $$$MESSAGE,)'
            all: [{matches: message-is-third}, {matches: message-before-comma}]
      - &comparison
        all:
          - regex: ^(self\.assert|self\.fail)
          - regex: |-
              (?x) ^self\.(
                assert(Not)?Equals? | fail(Unless|If)Equal | assert(Dict|List|MultiLine|Set|Tuple)Equal
                | assert(Less|Greater)(Equal)? | assert(Not)?In | assertIs(Not)?
              )\b
          - matches: replaceable
          - not: {matches: no-plain-comparison}
      - not: {any: [{matches: wraps-both}, {matches: wraps-right}, {matches: wraps-message}]}
  constraints: &operands {A: {matches: positional}, B: {matches: positional}}
  # Each step puts one operator in the place of a method's name.
  transform: &operator
    LESS: {replace: {source: $METHOD, replace: assertLess, by: <}}
    GREATER: {replace: {source: $LESS, replace: assertGreater, by: '>'}}
    UNEQUAL: {replace: {source: $GREATER, replace: assertNotEquals?|failIfEqual, by: '!='}}
    EQUAL: {replace: {source: $UNEQUAL, replace: '^\w+Equals?', by: ==}}
    OR_EQUAL: {replace: {source: $EQUAL, replace: Equal, by: =}}
    WORDS: {replace: {source: $OR_EQUAL, replace: 'assert(Not|Is)?(In|Is|Not)', by: $1 $2}}
    TRIMMED: {replace: {source: $WORDS, replace: '^ ', by: ''}}
    OPERATOR: {convert: {source: $TRIMMED, toCase: lowerCase}}
  fix: assert $A $OPERATOR $B, $$$MESSAGE
  metadata: &plain {astedit: {given: [], allow: [unbound-variable]}}
- id: pytest-compare
  valid:
    - self.assertEqual(*pair)
    - self.assertEqual(a, *rest)
    - self.assertEqual(a, b, *rest)
    - self.assertEqual(a, b, **options)
    - self.assertEqual(first=a, second=b)
    - self.assertEqual(a, b, c, d)
    - self.assertEqual(a, b, (seen := c))
    - self.assertIs(a, 1)
    - other.assertEqual(a, b)
    - return self.assertEqual(a, b)
    - 'check = lambda: self.assertEqual(a, b)'
    - self.assertEqual(a, b), other()
    - "class T:\n    def assertEqual(self, a, b): ...\n    def test(self):\n        self.assertEqual(a, b)"
    - "self.assertEqual = close_enough\nself.assertEqual(a, b)"
    - "self.addTypeEqualityFunc(Point, same)\nself.assertEqual(a, b)"
  cases:
    - {before: 'self.assertEqual(a, b)', after: assert a == b}
    - {before: 'self.assertEquals(a, b, "why")', after: 'assert a == b, "why"'}
    - {before: 'self.assertNotEqual(a, b, msg="why")', after: 'assert a != b, "why"'}
    - {before: 'self.failIfEqual(a, b)', after: assert a != b}
    - {before: 'self.assertDictEqual(a, b)', after: assert a == b}
    - {before: 'self.assertLess(a, b)', after: assert a < b}
    - {before: 'self.assertGreaterEqual(a, b)', after: assert a >= b}
    - {before: 'self.assertIn(a, b)', after: assert a in b}
    - {before: 'self.assertNotIn(a, b)', after: assert a not in b}
    - {before: 'self.assertIs(a, b)', after: assert a is b}
    - {before: 'self.assertIsNot(a, b)', after: assert a is not b}
    - {before: 'self.assertEqual(a < b, c in d)', after: assert (a < b) == (c in d)}
    - {before: 'self.assertEqual(not a, b or c)', after: assert (not a) == (b or c)}
    - {before: "self.assertEqual(\n    a,\n    b,\n)", after: assert a == b}
    - {before: "self.assertEqual(\n    a,\n    [\n        1,\n    ],\n)", after: "assert a == [\n    1,\n]"}
    - before: "def assertIn(self, a, b): ...\nself.assertEqual(a, b)"
      after: "def assertIn(self, a, b): ...\nassert a == b"

- &wrapped-comparison
  id: pytest-compare-long-right
  language: python
  message: Use a plain assert.
  utils: *utils
  rule:
    all: [*two-operands, *comparison, {matches: wraps-right}, {not: {matches: wraps-both}}]
  constraints: *operands
  transform: *operator
  fix: |-
    assert $A $OPERATOR (
        $B
    ), $$$MESSAGE
  metadata: *plain
- id: pytest-compare-long-right
  valid: ['self.assertEqual(a, b)']
  cases:
    - before: |
        self.assertEqual(a,
                         "one "
                         "two")
      after: |
        assert a == (
            "one "
            "two"
        )

- <<: *wrapped-comparison
  id: pytest-compare-long-left
  rule:
    all: [*two-operands, *comparison, {matches: wraps-both}]
  fix: |-
    assert (
        $A
        $OPERATOR $B
    ), $$$MESSAGE
- id: pytest-compare-long-left
  valid: ['self.assertEqual(a, b)']
  cases:
    - before: |
        self.assertEqual(
            query.first()
            .name,
            b,
        )
      after: |
        assert (
            query.first()
            .name
            == b
        )

- <<: *wrapped-comparison
  id: pytest-compare-long-message
  rule:
    all: [*two-operands, *comparison, {matches: wraps-message}]
    not: {any: [{matches: wraps-both}, {matches: wraps-right}]}
  fix: |-
    assert $A $OPERATOR $B, (
        $$$MESSAGE
    )
- id: pytest-compare-long-message
  valid: ['self.assertEqual(a, b, "why")']
  cases:
    - before: |
        self.assertEqual(a, b,
                         "one "
                         "two")
      after: |
        assert a == b, (
            "one "
            "two"
        )

# Truth. A tuple or a generator is true whatever it holds, so such a test is reported and not rewritten.

- &one-operand-rule
  id: pytest-true
  language: python
  message: Use a plain assert.
  utils: *utils
  rule:
    all:
      - &one-operand
        any:
          - pattern: self.$METHOD($A)
          - {pattern: 'self.$METHOD($A, msg=$$$MESSAGE)', matches: message-is-second}
          - pattern: 'self.$METHOD($A, $$$MESSAGE)'
            all: [{matches: message-is-second}, {matches: message-by-position}]
          - pattern: 'self.$METHOD($A, $$$MESSAGE,)'
            all: [{matches: message-is-second}, {matches: message-before-comma}]
      - &is-true {regex: '^(self\.assertTrue\(|self\.assert_\(|self\.failUnless\()', matches: replaceable}
      - not: {any: [{matches: wraps-lone-operand}, {matches: wraps-lone-message}]}
  constraints:
    A: {matches: positional, not: {matches: always-true}}
  fix: assert $A, $$$MESSAGE
  metadata: *plain
- id: pytest-true
  valid: ['self.assertTrue((a, b))', self.assertTrue(x for x in xs), self.assertTrue(*args), self.assertTrue(expr=a)]
  cases:
    - {before: self.assertTrue(a), after: assert a}
    - {before: 'self.assert_(a < b, "why")', after: 'assert a < b, "why"'}
    - {before: 'self.failUnless(a, msg=why)', after: 'assert a, why'}
    - {before: 'self.assertTrue(a := f())', after: 'assert (a := f())'}

- <<: *one-operand-rule
  id: pytest-true-long
  rule:
    all: [*one-operand, *is-true, {matches: wraps-lone-operand}]
  fix: |-
    assert (
        $A
    ), $$$MESSAGE
- id: pytest-true-long
  valid: [self.assertTrue(a)]
  cases: [{before: "self.assertTrue(\n    a\n    or b\n)", after: "assert (\n    a\n    or b\n)"}]

- <<: *one-operand-rule
  id: pytest-true-long-message
  rule:
    all: [*one-operand, *is-true, {matches: wraps-lone-message}, {not: {matches: wraps-lone-operand}}]
  fix: |-
    assert $A, (
        $$$MESSAGE
    )
- id: pytest-true-long-message
  valid: ['self.assertTrue(a, "why")']
  cases: [{before: "self.assertTrue(\n    a,\n    'b'\n    'c',\n)", after: "assert a, (\n    'b'\n    'c'\n)"}]

- <<: *one-operand-rule
  id: pytest-false
  rule:
    all:
      - *one-operand
      - &is-false {regex: '^(self\.assertFalse\(|self\.failIf\()', matches: replaceable}
      - not: &of-a-comparison {has: {field: arguments, has: {matches: first, kind: comparison_operator}}}
      - not: {any: [{matches: wraps-lone-operand}, {matches: wraps-lone-message}]}
  fix: assert not $A, $$$MESSAGE
- id: pytest-false
  valid: ['self.assertFalse((a, b))', self.assertFalse(x for x in xs)]
  cases:
    - {before: self.assertFalse(a), after: assert not a}
    - {before: 'self.failIf(a or b, "why")', after: 'assert not (a or b), "why"'}

- <<: *one-operand-rule
  id: pytest-false-long
  rule:
    all: [*one-operand, *is-false, {matches: wraps-lone-operand}]
  fix: |-
    assert not (
        $A
    ), $$$MESSAGE
- id: pytest-false-long
  valid: [self.assertFalse(a)]
  cases: [{before: "self.assertFalse(\n    a\n    or b\n)", after: "assert not (\n    a\n    or b\n)"}]

- <<: *one-operand-rule
  id: pytest-false-long-message
  rule:
    all: [*one-operand, *is-false, {matches: wraps-lone-message}]
    not: {any: [*of-a-comparison, {matches: wraps-lone-operand}]}
  fix: |-
    assert not $A, (
        $$$MESSAGE
    )
- id: pytest-false-long-message
  valid: ['self.assertFalse(a, "why")']
  cases: [{before: "self.failIf(\n    a,\n    'b'\n    'c',\n)", after: "assert not a, (\n    'b'\n    'c'\n)"}]

# `not (a == b)` is not `a != b`, which calls another method.
- <<: *one-operand-rule
  id: pytest-false-comparison
  rule:
    all: [*one-operand, *is-false, *of-a-comparison]
    not:
      any:
        - matches: wraps-lone-operand
        - &of-membership
          has: {field: arguments, has: {matches: first, pattern: $ITEM in $ITEMS, not: {has: {nthChild: 3}}}}
  fix: assert not ($A), $$$MESSAGE
- id: pytest-false-comparison
  valid: [self.assertFalse(a), self.assertFalse(a in b)]
  cases:
    - {before: self.assertFalse(a == b), after: assert not (a == b)}
    - {before: self.assertFalse(a in b in c), after: assert not (a in b in c)}

- <<: *one-operand-rule
  id: pytest-false-membership
  rule:
    all: [*one-operand, *is-false, *of-membership, {not: {matches: wraps-lone-operand}}]
  fix: assert $ITEM not in $ITEMS, $$$MESSAGE
- id: pytest-false-membership
  valid: [self.assertFalse(a not in b), self.assertFalse(a in b in c)]
  cases: [{before: self.assertFalse(a in b), after: assert a not in b}]

- <<: *one-operand-rule
  id: pytest-none
  rule:
    all:
      - *one-operand
      - {regex: '^(self\.assertIsNone\(|self\.assertIsNotNone\()', matches: replaceable}
  constraints:
    A: {matches: positional, not: {any: [{matches: literal}, {matches: always-true}]}}
  transform:
    NEGATED: {replace: {source: $METHOD, replace: assertIsNotNone, by: is not}}
    OPERATOR: {replace: {source: $NEGATED, replace: assertIsNone, by: is}}
  fix: assert $A $OPERATOR None, $$$MESSAGE
- id: pytest-none
  valid: [self.assertIsNotNone("a")]
  cases:
    - {before: self.assertIsNone(a), after: assert a is None}
    - {before: 'self.assertIsNotNone(a or b, "why")', after: 'assert (a or b) is not None, "why"'}

# Assertions that become a call.

- &two-operand-rule
  id: pytest-isinstance
  language: python
  message: Use a plain assert.
  utils: *utils
  rule:
    all:
      - *two-operands
      - &is-instance {regex: '^(self\.assertIsInstance\(|self\.assertNotIsInstance\()', matches: replaceable}
      - not: {matches: wraps-message}
  constraints: *operands
  transform: &negation
    NEGATED: {replace: {source: $METHOD, replace: '^assertNot\w+', by: assert not}}
    ASSERT: {replace: {source: $NEGATED, replace: '^assert\w+', by: assert}}
  fix: $ASSERT isinstance($A, $B), $$$MESSAGE
  metadata: *plain
- id: pytest-isinstance
  valid: ['self.assertIsInstance(a, cls=B)']
  cases:
    - {before: 'self.assertIsInstance(a, (B, C))', after: 'assert isinstance(a, (B, C))'}
    - {before: 'self.assertNotIsInstance(a, B, "why")', after: 'assert not isinstance(a, B), "why"'}

- <<: *two-operand-rule
  id: pytest-isinstance-long-message
  rule:
    all: [*two-operands, *is-instance, {matches: wraps-message}]
  fix: |-
    $ASSERT isinstance($A, $B), (
        $$$MESSAGE
    )
- id: pytest-isinstance-long-message
  valid: ['self.assertIsInstance(a, B, "why")']
  cases:
    - before: "self.assertIsInstance(\n    a, B,\n    'c'\n    'd'\n)"
      after: "assert isinstance(a, B), (\n    'c'\n    'd'\n)"

- <<: *two-operand-rule
  id: pytest-sequence
  rule:
    all: [*two-operands, {regex: '^self\.assertSequenceEqual\(', matches: replaceable}]
  transform: {}
  fix: assert list($A) == list($B), $$$MESSAGE
- id: pytest-sequence
  valid: ['self.assertSequenceEqual(a, b, seq_type=list)']
  cases: [{before: 'self.assertSequenceEqual(a, b)', after: assert list(a) == list(b)}]

# `re.search` takes the pattern first. So one of the two operands has to be free of effects.
- <<: *two-operand-rule
  id: pytest-regex
  rule:
    all:
      - *two-operands
      - regex: Regex
      - {regex: '^self\.assert(Not)?Regex(pMatches)?\b', matches: replaceable}
      - has:
          field: arguments
          has:
            matches: operand
            any: [{not: {matches: has-call}}, {regex: '^re\.(compile|escape)\([^(]*\z'}]
  fix: $ASSERT re.search($B, $A), $$$MESSAGE
  metadata: {astedit: {given: [import re], allow: [unbound-variable]}}
- id: pytest-regex
  valid: ['self.assertRegex(lines.pop(), lines.pop())']
  cases:
    - {before: 'self.assertRegex(f(), "a+")', after: "import re\n\nassert re.search(\"a+\", f())"}
    - {before: "import re\nself.assertNotRegex(a, b)", after: "import re\nassert not re.search(b, a)"}

# Closeness. A difference rounds to zero at 7 places when it is at most 0.5e-7.

- &approx-rule
  id: pytest-approx
  language: python
  message: Use pytest.approx.
  utils: *utils
  rule:
    all:
      - any:
          - pattern: self.$METHOD($A, $B)
          - {pattern: 'self.$METHOD($A, $B, msg=$$$MESSAGE)', matches: message-is-third}
      - &almost
        regex: AlmostEqual
        has: {field: function, regex: '^self\.(assert(Not)?AlmostEquals?|fail(Unless|If)AlmostEqual)$'}
        matches: replaceable
  constraints:
    A: &number {matches: positional, not: {any: [{kind: list}, {kind: tuple}, {kind: dictionary}, {kind: set}]}}
    B: *number
  transform: &closeness
    UNEQUAL: {replace: {source: $METHOD, replace: '^(assertNot|failIf)\w+', by: '!='}}
    OPERATOR: {replace: {source: $UNEQUAL, replace: '^\w+', by: ==}}
  fix: assert $A $OPERATOR pytest.approx($B, abs=0.5e-7), $$$MESSAGE
  metadata: &with-pytest {astedit: {given: [], imports: [import pytest], allow: [unbound-variable]}}
- id: pytest-approx
  valid: ['self.assertAlmostEqual(a, [[1]])', 'self.assertAlmostEqual(a, b, 2)']
  cases:
    - {before: 'self.assertAlmostEqual(a, b)', after: "import pytest\n\nassert a == pytest.approx(b, abs=0.5e-7)"}
    - before: 'self.assertNotAlmostEqual(a, b, msg=why)'
      after: "import pytest\n\nassert a != pytest.approx(b, abs=0.5e-7), why"

- <<: *approx-rule
  id: pytest-approx-places
  rule:
    all:
      - &with-places
        any:
          - pattern: self.$METHOD($A, $B, places=$PLACES)
          - pattern: self.$METHOD($A, $B, places=$PLACES, msg=$$$MESSAGE)
          - pattern: self.$METHOD($A, $B, $PLACES)
          - pattern: self.$METHOD($A, $B, $PLACES, msg=$$$MESSAGE)
          - pattern: self.$METHOD($A, $B, $PLACES, $$$MESSAGE)
            matches: message-by-position
            not: {has: {field: arguments, has: {nthChild: 5}}}
        has: {field: arguments, has: {matches: last, any: [{matches: third}, {matches: message}]}}
      - *almost
  constraints: {A: *number, B: *number, PLACES: {kind: integer, regex: '^\d+$'}}
  transform:
    <<: *closeness
    TOLERANCE: {replace: {source: $PLACES, replace: ^, by: 0.5e-}}
  fix: assert $A $OPERATOR pytest.approx($B, abs=$TOLERANCE), $$$MESSAGE
- id: pytest-approx-places
  valid: ['self.assertAlmostEqual(a, b, None, None, 0.1)', 'self.assertAlmostEqual(a, b, places=2, delta=c)']
  cases:
    - {before: 'self.assertAlmostEqual(a, b, 2)', after: "import pytest\n\nassert a == pytest.approx(b, abs=0.5e-2)"}
    - before: 'self.assertAlmostEqual(a, b, places=2, msg=why)'
      after: "import pytest\n\nassert a == pytest.approx(b, abs=0.5e-2), why"

- <<: *approx-rule
  id: pytest-approx-named-places
  rule:
    all: [*with-places, *almost]
  constraints:
    A: *number
    B: *number
    PLACES: {any: [{kind: identifier}, {kind: attribute}]}
  fix: assert $A $OPERATOR pytest.approx($B, abs=0.5 * 10**-$PLACES), $$$MESSAGE
- id: pytest-approx-named-places
  valid: ['self.assertAlmostEqual(a, b, None)']
  cases:
    - before: 'self.assertAlmostEqual(a, b, n)'
      after: "import pytest\n\nassert a == pytest.approx(b, abs=0.5 * 10**-n)"

- <<: *approx-rule
  id: pytest-approx-delta
  rule:
    all:
      - &with-delta
        any:
          - pattern: self.$METHOD($A, $B, delta=$DELTA)
          - pattern: self.$METHOD($A, $B, delta=$DELTA, msg=$$$MESSAGE)
        has: {field: arguments, has: {matches: last, any: [{matches: third}, {matches: message}]}}
      - *almost
  constraints: {A: *number, B: *number, DELTA: {any: [{kind: integer}, {kind: float}]}}
  fix: assert $A $OPERATOR pytest.approx($B, abs=$DELTA), $$$MESSAGE
- id: pytest-approx-delta
  valid: ['self.assertAlmostEqual(a, b, delta=timedelta(1))']
  cases:
    - before: 'self.assertAlmostEqual(a, b, delta=0.1)'
      after: "import pytest\n\nassert a == pytest.approx(b, abs=0.1)"

# Any other delta may be a span of time, which `approx` does not take.
- <<: *approx-rule
  id: pytest-within-delta
  message: Use a plain assert.
  rule:
    all: [*with-delta, *almost]
  constraints:
    A: &finite {all: [*number, {not: {regex: '(?i)\binf(inity)?\b'}}]}
    B: *finite
    DELTA: {not: {any: [{kind: integer}, {kind: float}, {kind: none}]}}
  transform:
    FAR: {replace: {source: $METHOD, replace: '^(assertNot|failIf)\w+', by: '>'}}
    OPERATOR: {replace: {source: $FAR, replace: '^\w+', by: <=}}
  fix: assert abs($A - $B) $OPERATOR $DELTA, $$$MESSAGE
  metadata: *plain
- id: pytest-within-delta
  valid: ['self.assertAlmostEqual(a, math.inf, delta=d)', 'self.assertAlmostEqual(a, b, delta=None)']
  cases: [{before: 'self.assertAlmostEqual(a, b + c, delta=d)', after: assert abs(a - (b + c)) <= d}]

# Exceptions and warnings.

- &raises-rule
  id: pytest-raises
  language: python
  message: Use pytest.raises or pytest.warns.
  utils: &raises-utils
    <<: *utils
    # pytest's failures are no AssertionError, and no Exception either.
    failure-is-caught:
      inside:
        stopBy: {kind: function_definition}
        any:
          - {kind: with_statement, has: {kind: with_clause, regex: &failure 'AssertionError|failureException'}}
          - kind: block
            inside:
              kind: try_statement
              has: {kind: except_clause, regex: '^except[^:]*\b(Exception|AssertionError|failureException)\b'}
    raises-block:
      kind: call
      any:
        - regex: '^self\.assertRaises\('
          has: {field: arguments, has: {all: [{matches: first}, {matches: last}]}}
        - regex: '^self\.assertRaisesRegexp?\('
          has: {field: arguments, has: {all: [{matches: second}, {matches: last}], not: {matches: empty-string}}}
      matches: all-positional
      not: {matches: failure-is-caught}
    empty-string: {kind: string, not: {has: {any: [{kind: string_content}, {kind: interpolation}]}}}
    # In the outermost function around here, $CONTEXT is only bound by `assertRaises` and only read for `.exception`.
    # So the blocks and the reads change together, or not at all.
    context-can-change:
      inside:
        kind: function_definition
        stopBy: end
        all:
          - not: {inside: {kind: function_definition, stopBy: end}}
          # Nothing may keep a block from changing: a suppression, a syntax error, or another meaning of `pytest`.
          - not: {any: [{regex: ast-grep-ignore}, {has: {kind: ERROR, stopBy: end}}]}
          - not:
              inside:
                kind: module
                stopBy: end
                regex: '(?m)\bpytest *[,)=:(]|(as|def|class|for|,|\S +import) +pytest\b[^.]|^ +pytest$'
          - not: {inside: {kind: module, stopBy: end, regex: 'def\s+assertRaises(Regexp?)?\b'}}
          - not: {inside: {kind: module, stopBy: end, regex: 'assertRaises(Regexp?)? *=[^=]'}}
          - has: {stopBy: end, kind: identifier, pattern: $CONTEXT, matches: bound-by-raises}
          - not:
              has:
                stopBy: end
                kind: identifier
                pattern: $CONTEXT
                not: {any: [{matches: bound-by-raises}, {matches: read-for-exception}]}
    bound-by-raises:
      inside: {kind: as_pattern_target, inside: {has: {matches: raises-block}, inside: {kind: with_item}}}
    read-for-exception:
      inside:
        kind: attribute
        field: object
        has: {field: attribute, regex: '^exception$'}
        not: {any: [{inside: {kind: assignment, field: left}}, {inside: {kind: delete_statement}}]}
  rule:
    all:
      - pattern: self.$METHOD($$$ERROR)
      - regex: '^(self\.assertRaises\(|self\.assertWarns\()'
      - not: {has: {field: arguments, has: {any: [{matches: second}, {not: {matches: positional}}]}}}
      - has: {field: arguments, has: {matches: first}}
      - &opens-a-block
        any:
          - inside: {kind: with_item}
          - all:
              - matches: raises-block
              - inside: {has: {field: alias, has: {kind: identifier, pattern: $CONTEXT}}, inside: {kind: with_item}}
              - matches: context-can-change
        not: {any: [{matches: redefined}, {matches: failure-is-caught}]}
  transform: &helper
    WORD: {replace: {source: $METHOD, replace: '^\w*(Raises|Warns)\w*', by: $1}}
    HELPER: {convert: {source: $WORD, toCase: lowerCase}}
  fix: pytest.$HELPER($$$ERROR)
  metadata: &only-pytest {astedit: {given: [], imports: [import pytest]}}
- id: pytest-raises
  valid:
    - "with self.assertRaises(E, msg='why'): f()"
    - "with self.assertRaises(*errors): f()"
    - "with self.assertRaises(E) as self.caught: f()"
    - "def test(self):\n    with self.assertRaises(E) as cm: f()\n    check(cm)"
    - "def test(self):\n    with self.assertWarns(W) as cm: f()\n    check(cm.warning)"
  cases:
    - {before: "with self.assertRaises(E): f()", after: "import pytest\n\nwith pytest.raises(E): f()"}
    - {before: "with a, self.assertWarns(W): f()", after: "import pytest\n\nwith a, pytest.warns(W): f()"}

- <<: *raises-rule
  id: pytest-raises-match
  rule:
    all:
      - pattern: self.$METHOD($ERROR, $REGEX)
      - regex: '^(self\.assertRaisesRegex\(|self\.assertRaisesRegexp\(|self\.assertWarnsRegex\()'
      - *opens-a-block
      - not: &spread-out {has: {field: arguments, any: [{matches: too-long}, {has: {matches: broken}}]}}
  constraints: &error-and-regex
    ERROR: {matches: positional}
    REGEX: &regex {matches: positional, not: {matches: empty-string}}
  fix: pytest.$HELPER($ERROR, match=$REGEX)
- id: pytest-raises-match
  valid: ["with self.assertRaisesRegex(E, ''): f()", "with self.assertRaisesRegex(E, expected_regex=r): f()"]
  cases:
    - {before: "with self.assertRaisesRegex(E, r): f()", after: "import pytest\n\nwith pytest.raises(E, match=r): f()"}

- <<: *raises-rule
  id: pytest-raises-long-match
  rule:
    all:
      - pattern: self.$METHOD($ERROR, $REGEX)
      - regex: '^(self\.assertRaisesRegex\(|self\.assertRaisesRegexp\(|self\.assertWarnsRegex\()'
      - *opens-a-block
      - *spread-out
  constraints: *error-and-regex
  fix: |-
    pytest.$HELPER(
        $ERROR,
        match=$REGEX,
    )
- id: pytest-raises-long-match
  valid: ["with self.assertRaisesRegex(E, r): f()"]
  cases:
    - before: "with self.assertRaisesRegex(\n    E,\n    'a'\n    'b'\n): f()"
      after: "import pytest\n\nwith pytest.raises(\n    E,\n    match='a'\n    'b',\n): f()"

- id: pytest-exception-value
  language: python
  message: pytest.raises keeps the exception in `.value`.
  utils: *raises-utils
  rule:
    all: [{pattern: $CONTEXT.exception}, {has: {field: object, kind: identifier}}, {matches: context-can-change}]
  fix: $CONTEXT.value
- id: pytest-exception-value
  valid:
    - "def test(self):\n    log.exception('a')"
    - "def test(self):\n    with self.assertRaises(E, msg='why') as cm: f()\n    cm.exception"
    - "def test(self):\n    with self.assertRaises(E) as cm: f()\n    with other() as cm: cm.exception"
  cases:
    - before: "def test(self):\n    with self.assertRaises(E) as cm: f()\n    cm.exception"
      after: "def test(self):\n    with self.assertRaises(E) as cm: f()\n    cm.value"

# A call with a callable becomes a block only if its arguments call nothing. Inside the block, an exception from an
# argument would pass the test.
- <<: *raises-rule
  id: pytest-raises-callable
  rule:
    all:
      - &function-and-arguments
        any:
          - pattern: self.$METHOD($ERROR, $FUNCTION)
          - {pattern: 'self.$METHOD($ERROR, $FUNCTION, $$$ARGUMENTS)', not: {matches: last-comma}}
          - {pattern: 'self.$METHOD($ERROR, $FUNCTION, $$$ARGUMENTS,)', matches: last-comma}
      - &calls-back
        regex: '^(self\.assertRaises\(|self\.failUnlessRaises\(|self\.assertWarns\()'
        matches: replaceable
        not: {matches: failure-is-caught}
      - &calls-nothing {not: {has: {field: arguments, has: {not: {matches: first}, matches: has-call}}}}
      - not: &spread-arguments
          has: {field: arguments, has: {matches: third, precedes: {stopBy: end, pattern: $_}}, matches: too-long}
  constraints: &error-and-function
    ERROR: {matches: positional}
    FUNCTION: {matches: positional, not: {any: [{kind: lambda}, {kind: none}]}}
  fix: |-
    with pytest.$HELPER($ERROR):
        $FUNCTION($$$ARGUMENTS)
  metadata: *with-pytest
- id: pytest-raises-callable
  valid: ['self.assertRaises(E, f, g())', 'self.assertRaises(E, *call)', 'error = self.assertRaises(E, f)']
  cases:
    - {before: 'self.assertRaises(E, f)', after: "import pytest\n\nwith pytest.raises(E):\n    f()"}
    - {before: 'self.assertWarns(W, f, a, b=1)', after: "import pytest\n\nwith pytest.warns(W):\n    f(a, b=1)"}

- <<: *raises-rule
  id: pytest-raises-long-callable
  rule:
    all: [*function-and-arguments, *calls-back, *calls-nothing, *spread-arguments]
  constraints: *error-and-function
  fix: |-
    with pytest.$HELPER($ERROR):
        $FUNCTION(
            $$$ARGUMENTS
        )
  metadata: *with-pytest
- id: pytest-raises-long-callable
  valid: ['self.assertRaises(E, f, a, b)']
  cases:
    - before: |
        self.assertRaises(
            ErrorWithALongName,
            function_with_a_long_name,
            first_long_argument,
            second_long_argument,
        )
      after: |
        import pytest

        with pytest.raises(ErrorWithALongName):
            function_with_a_long_name(
                first_long_argument,
                second_long_argument
            )

- <<: *raises-rule
  id: pytest-raises-lambda
  rule:
    all:
      - pattern: 'self.$METHOD($ERROR, lambda: $BODY)'
      - *calls-back
      - &no-parameters {not: {has: {field: arguments, has: {kind: lambda, has: {kind: lambda_parameters}}}}}
  constraints: &error-and-body
    ERROR: {matches: positional}
    BODY: {not: {has: {stopBy: end, any: [{kind: named_expression}, {kind: yield}]}}}
  fix: |-
    with pytest.$HELPER($ERROR):
        $BODY
- id: pytest-raises-lambda
  valid: ['self.assertRaises(E, lambda a=1: f(a))', 'self.assertRaises(E, lambda: (a := f()))']
  cases: [{before: 'self.assertRaises(E, lambda: a[0])', after: "import pytest\n\nwith pytest.raises(E):\n    a[0]"}]

- <<: *raises-rule
  id: pytest-raises-call
  rule:
    all:
      - pattern: self.$METHOD($$$ARGUMENTS)
      - *calls-back
      - not: *calls-nothing
      - has: {field: arguments, has: {all: [{matches: second}, {matches: positional}], not: {kind: lambda}}}
      - not: &refused-by-pytest
          any:
            - has: {field: arguments, has: {regex: '^(\*\*|(func|match|expected_(exception|warning))\s*=)'}}
            # The TypeError may be for calling what is not callable, and pytest checks that beforehand.
            - regex: '\A[\w.]+\(\s*(TypeError|Exception),\s*[\w.]+\('
            - regex: not callable
  fix: pytest.$HELPER($$$ARGUMENTS)
- id: pytest-raises-call
  valid: ['self.assertRaises(E, f, a)', 'self.assertRaises(E, f, func=g())', 'self.assertRaises(TypeError, f())']
  cases: [{before: 'self.assertRaises(E, f, g())', after: "import pytest\n\npytest.raises(E, f, g())"}]

- <<: *raises-rule
  id: pytest-raises-match-callable
  rule:
    all:
      - &regex-and-function
        any:
          - pattern: self.$METHOD($ERROR, $REGEX, $FUNCTION)
          - {pattern: 'self.$METHOD($ERROR, $REGEX, $FUNCTION, $$$ARGUMENTS)', not: {matches: last-comma}}
          - {pattern: 'self.$METHOD($ERROR, $REGEX, $FUNCTION, $$$ARGUMENTS,)', matches: last-comma}
      - &matches-and-calls-back
        regex: '^(self\.assertRaisesRegex\(|self\.assertRaisesRegexp\(|self\.assertWarnsRegex\()'
        matches: replaceable
        not: {matches: failure-is-caught}
      - &then-calls-nothing {not: {has: {field: arguments, has: {not: {matches: operand}, matches: has-call}}}}
      - not: &long-regex {has: {field: arguments, has: {matches: second, regex: '\n'}}}
  constraints: {<<: *error-and-function, REGEX: *regex}
  fix: |-
    with pytest.$HELPER($ERROR, match=$REGEX):
        $FUNCTION($$$ARGUMENTS)
  metadata: *with-pytest
- id: pytest-raises-match-callable
  valid: ['self.assertRaisesRegex(E, r, f, g())']
  cases:
    - before: 'self.assertRaisesRegex(E, r, f, a)'
      after: "import pytest\n\nwith pytest.raises(E, match=r):\n    f(a)"

- <<: *raises-rule
  id: pytest-raises-match-lambda
  rule:
    all: [{pattern: 'self.$METHOD($ERROR, $REGEX, lambda: $BODY)'}, *matches-and-calls-back, *no-parameters]
    not: *long-regex
  constraints: {<<: *error-and-body, REGEX: *regex}
  fix: |-
    with pytest.$HELPER($ERROR, match=$REGEX):
        $BODY
- id: pytest-raises-match-lambda
  valid: ['self.assertRaisesRegex(E, r, lambda a: f(a), 1)']
  cases:
    - before: 'self.assertRaisesRegex(E, r, lambda: f(g()))'
      after: "import pytest\n\nwith pytest.raises(E, match=r):\n    f(g())"

- <<: *raises-rule
  id: pytest-raises-long-match-callable
  rule:
    all: [*regex-and-function, *matches-and-calls-back, *then-calls-nothing, *long-regex]
  constraints: {<<: *error-and-function, REGEX: *regex}
  fix: |-
    with pytest.$HELPER(
        $ERROR,
        match=$REGEX,
    ):
        $FUNCTION($$$ARGUMENTS)
  metadata: *with-pytest
- id: pytest-raises-long-match-callable
  valid: ['self.assertRaisesRegex(E, r, f)']
  cases:
    - before: "self.assertRaisesRegex(\n    E,\n    'a'\n    'b',\n    f,\n)"
      after: "import pytest\n\nwith pytest.raises(\n    E,\n    match='a'\n    'b',\n):\n    f()"

- <<: *raises-rule
  id: pytest-raises-long-match-lambda
  rule:
    all:
      - pattern: 'self.$METHOD($ERROR, $REGEX, lambda: $BODY)'
      - *matches-and-calls-back
      - *no-parameters
      - *long-regex
  constraints: {<<: *error-and-body, REGEX: *regex}
  fix: |-
    with pytest.$HELPER(
        $ERROR,
        match=$REGEX,
    ):
        $BODY
- id: pytest-raises-long-match-lambda
  valid: ['self.assertRaisesRegex(E, r, lambda: a[0])']
  cases:
    - before: "self.assertRaisesRegex(\n    E,\n    'a'\n    'b',\n    lambda: a[0],\n)"
      after: "import pytest\n\nwith pytest.raises(\n    E,\n    match='a'\n    'b',\n):\n    a[0]"

- <<: *raises-rule
  id: pytest-raises-match-call
  rule:
    all:
      - *regex-and-function
      - *matches-and-calls-back
      - not: *then-calls-nothing
      - not: {any: [{regex: '^self\.assertWarns'}, *refused-by-pytest]}
  constraints:
    <<: *error-and-function
    REGEX: {any: [{kind: string}, {kind: identifier}], not: {any: [{matches: empty-string}, {matches: has-call}]}}
  transform: {}
  fix: pytest.raises($ERROR, $FUNCTION, $$$ARGUMENTS).match($REGEX)
  metadata: *with-pytest
- id: pytest-raises-match-call
  valid: ['self.assertRaisesRegex(E, r, f, a)', 'self.assertWarnsRegex(W, r, f, g())']
  cases: [{before: 'self.assertRaisesRegex(E, r, f, g())', after: "import pytest\n\npytest.raises(E, f, g()).match(r)"}]

# Failing and skipping. pytest's helpers take only text, and raise other exceptions than unittest's.

- &outcome-rule
  id: pytest-fail-or-skip
  language: python
  message: Use pytest.fail or pytest.skip.
  utils: *raises-utils
  rule:
    all:
      - any:
          - pattern: self.$METHOD($$$REASON)
            has: {field: arguments, not: {has: {pattern: $_, any: [{matches: second}, {not: {matches: text}}]}}}
          - any: [{pattern: self.$METHOD(msg=$$$REASON)}, {pattern: self.$METHOD(reason=$$$REASON)}]
            has: {field: arguments, has: {all: [{matches: last}, {has: {field: value, matches: text}}]}}
      - &ends-the-test
        any:
          - {regex: '^self\.fail\(', not: {inside: {kind: module, stopBy: end, regex: *failure}}}
          - regex: '^self\.skipTest\('
            not: {inside: {kind: module, stopBy: end, regex: '(except|[rR]aises)[^:\n]*SkipTest'}}
        matches: replaceable
        not: {matches: failure-is-caught}
  transform:
    HELPER: {replace: {source: $METHOD, replace: Test, by: ''}}
  fix: pytest.$HELPER($$$REASON)
  metadata: *only-pytest
- id: pytest-fail-or-skip
  valid:
    - self.fail(error)
    - self.fail("invalid", input=value)
    - "try:\n    self.fail('a')\nexcept Exception:\n    pass"
    - "def check(self):\n    self.fail('a')\nself.assertRaises(AssertionError, self.check)"
  cases:
    - {before: self.fail(), after: "import pytest\n\npytest.fail()"}
    - {before: self.fail("no %s" % a), after: "import pytest\n\npytest.fail(\"no %s\" % a)"}
    - {before: self.skipTest("slow"), after: "import pytest\n\npytest.skip(\"slow\")"}

- <<: *outcome-rule
  id: pytest-fail-or-skip-with-value
  rule:
    all:
      - any:
          - pattern: self.$METHOD(msg=$REASON)
          - pattern: self.$METHOD(reason=$REASON)
          - pattern: self.$METHOD($REASON)
      - *ends-the-test
  constraints: {REASON: {matches: positional, not: {matches: text}}}
  fix: pytest.$HELPER(str($REASON))
- id: pytest-fail-or-skip-with-value
  valid: [self.fail("why"), self.fail(*args)]
  cases: [{before: self.fail(error), after: "import pytest\n\npytest.fail(str(error))"}]

# What stays.

- id: pytest-by-hand
  language: python
  message: $METHOD has no safe rewrite here. Convert it by hand, or keep it, since pytest runs it as it is.
  rule:
    pattern: $OBJECT.$METHOD
    any:
      - regex: '^self\.(fail|skipTest)$'
      - has:
          field: attribute
          regex: |-
            (?x) ^(
              assert_ | assert(True|False) | assert(Not)?(Almost)?Equals? | assert(Less|Greater)(Equal)?
              | assert(Count|Dict|Items|List|MultiLine|Sequence|Set|Tuple)Equal | assertDictContainsSubset
              | assertIs(Not)?(None)? | assert(Not)?(In|IsInstance|IsSubclass|HasAttr|StartsWith|EndsWith)
              | assert(Not)?Regex(pMatches)? | assertRaises(Regexp?)? | assertWarns(Regex)? | assert(No)?Logs
              | fail(Unless|If)((Almost)?Equal)? | failUnlessRaises
            )$
- id: pytest-by-hand
  valid: ['self.assertValid(a)', mock.assert_called_once(), task.fail()]
  invalid: ['self.assertCountEqual(a, b)', check = self.assertEqual, 'case.assertIn(a, b)', self.fail()]
