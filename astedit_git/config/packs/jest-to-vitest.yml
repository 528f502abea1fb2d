# Moves tests from Jest to Vitest: `jest` becomes `vi`, and the test globals and mock types are imported from `vitest`.
#
# It assumes Vitest 3 or later, and that an unbound `describe`, `it`, `test` or `expect` is Jest's: name the paths if
# another runner has tests here too. The types of a global `jest` are taken to be those of @types/jest. The
# configuration, the snapshots and package.json are left to you. Testing Library cleans up only with `globals: true`.
#
# What has no safe equivalent is reported. CommonJS files are held, since vitest cannot be required. Three differences
# do not show in a test's text: a reset gives a mock its first implementation back, where Jest leaves it none; reading
# an export that a mock factory left out throws; and a package's mock in `__mocks__` needs a call of vi.mock().

# The `jest` object

- id: vitest-vi
  language: &languages [javascript, typescript, tsx]
  message: Use vi in place of jest.
  metadata: &vi
    astedit:
      given: &given ["import * as globals from '@jest/globals';"]
      imports: ["import { vi } from 'vitest';"]
  utils: &utils
    function: {any: [{kind: arrow_function}, {kind: function_expression}, {kind: method_definition}]}
    # Code that asks whether Jest is running also runs without it, where vitest may not be installed.
    guarded:
      inside:
        stopBy: end
        any: [{kind: if_statement}, {kind: ternary_expression}, {kind: binary_expression}]
        regex: ^[^{;]*\btypeof\s+jest\b[^.]
    # Each of these three is about the member expression, such as `jest.fn`.
    same-method:
      has:
        field: property
        regex: >-
          (?x) ^( fn | spyOn | mocked | isMockFunction | (clear|reset|restore)AllMocks | resetModules
          | useRealTimers | setSystemTime | getRealSystemTime | getTimerCount | clearAllTimers | runAllTicks
          | (advanceTimersByTime|runAllTimers|runOnlyPendingTimers)(Async)? | advanceTimersToNextFrame )$
      not:
        any:
          - inside: {kind: call_expression, field: function, has: {regex: ^<, has: {nthChild: 3}}}
          # As a callback, `jest.fn` takes any argument, and `vi.fn` throws unless it is a function.
          - regex: \bfn$
            inside: {any: [{kind: arguments}, {kind: pair}, {kind: variable_declarator}, {regex: '^\{jest\.fn\}$'}]}
    same-without-arguments:
      has: {field: property, regex: "^(useFakeTimers|advanceTimersToNextTimer(Async)?)$"}
      inside: {kind: call_expression, field: function, has: {field: arguments, regex: '^\(\s*\)$'}}
    # vi.mock() is moved to the top of the file, and jest.mock() only to the top of its block.
    same-module-mock:
      has: {field: property, regex: ^(un)?mock$}
      inside:
        kind: call_expression
        inside: {kind: expression_statement, inside: {kind: program}}
        has:
          field: arguments
          not: {has: {nthChild: 3}}
          any: [{not: {has: {nthChild: 2}}}, {has: {nthChild: 2, matches: same-factory}}]
    # It returns an object of exports, and needs nothing of the file, which has not run yet when Vitest calls it.
    same-factory:
      kind: arrow_function
      has:
        field: body
        any:
          - {kind: parenthesized_expression, has: {matches: exports}}
          - {kind: statement_block, has: {nthChild: 1, kind: return_statement, has: {matches: exports}}}
        not:
          has:
            stopBy: {matches: function}
            any: [{kind: identifier}, {kind: shorthand_property_identifier}, {kind: spread_element}]
            not: {regex: ^(jest|Promise|Error)$}
      not: {regex: '\brequire(Actual|Mock)?\b'}
    # Without `__esModule`, Jest gives a default import the whole object.
    exports:
      kind: object
      any:
        - has: {regex: '^__esModule\s*:\s*true$'}
        - not: {any: [{has: {regex: '^.?default\b'}}, {matches: of-a-default-import}]}
    of-a-default-import:
      inside:
        kind: arguments
        stopBy: end
        has: {nthChild: 1, has: {kind: string_fragment, pattern: $MODULE}}
        inside:
          kind: program
          stopBy: end
          has:
            kind: import_statement
            all:
              - has: {field: source, has: {kind: string_fragment, pattern: $MODULE}}
              - has: {kind: import_clause, has: {kind: identifier}}
    # `jest.fn` itself as a listener, which nobody asks for the mock that it makes.
    listener:
      regex: \.fn$
      inside:
        any:
          - {regex: '^\{jest\.fn\}$', inside: {regex: '^on[A-Z]\w*='}}
          - {kind: pair, has: {field: key, regex: '^on[A-Z]'}}
          - kind: arguments
            inside:
              kind: call_expression
              has: {field: function, regex: '\b(subscribe|schedule|listen|add\w*Listener|on|once|on[A-Z]\w*)$'}
    same: {any: [{matches: same-method}, {matches: same-without-arguments}, {matches: same-module-mock}]}
  rule:
    all:
      - &jest {any: [{pattern: jest}, {pattern: globals.jest}]}
      - inside: {kind: member_expression, field: object, matches: same}
      - not: {matches: guarded}
  fix: vi
- id: vitest-vi
  valid:
    - function f(jest) { jest.fn(); }
    - if (typeof jest !== 'undefined') jest.runAllTimers();
    - "jest.useFakeTimers({ doNotFake: ['nextTick'] });"
    - jest.advanceTimersToNextTimer(2);
    - subscribe(jest.fn);
    - function f() { jest.mock('./a'); }
    - jest.mock('./a', () => 1);
    - jest.mock('./a', () => () => 1);
    - "jest.mock('./a', () => ({ b: mockB }));"
    - "jest.mock('./a', () => ({ default: 1 }));"
    - "import a from './a'; jest.mock('./a', () => ({ b: 1 }));"
    - "jest.mock('./a', () => ({ ...jest.requireActual('./a') }));"
    - "jest.mock('./a', () => ({}), { virtual: true });"
  cases:
    - before: jest.spyOn(a, 'b');
      after: "import { vi } from 'vitest';\nvi.spyOn(a, 'b');"
    - before: "import { jest } from '@jest/globals';\n\njest.useFakeTimers();"
      after: "import { vi } from 'vitest';\n\nvi.useFakeTimers();"
    - before: "jest.mock('./a', () => ({ b: jest.fn(() => mockB) }));"
      after: "import { vi } from 'vitest';\nvi.mock('./a', () => ({ b: vi.fn(() => mockB) }));"

- id: vitest-modern-timers
  language: *languages
  message: Vitest has only the modern timers.
  metadata: *vi
  utils: *utils
  rule:
    all:
      - &modern-timers
        kind: call_expression
        all:
          - has: {field: function, regex: \.useFakeTimers$, has: {field: object, all: [*jest]}}
          - has: {field: arguments, regex: '^\(.modern.\)$'}
      - not: {matches: guarded}
  fix: vi.useFakeTimers()
- id: vitest-modern-timers
  valid: [jest.useFakeTimers('legacy')]
  cases: [{before: "jest.useFakeTimers('modern');", after: "import { vi } from 'vitest';\nvi.useFakeTimers();"}]

- id: vitest-listener
  language: *languages
  message: vi.fn throws if it is called with an event.
  metadata: *vi
  utils: *utils
  rule:
    kind: member_expression
    all: [{has: {field: object, all: [*jest]}}, {matches: listener}, {not: {matches: guarded}}]
  fix: () => vi.fn()
- id: vitest-listener
  valid: [functions.map(jest.fn), subscribe(jest.fn())]
  cases:
    - {before: "a.subscribe(jest.fn);", after: "import { vi } from 'vitest';\na.subscribe(() => vi.fn());"}
    - {before: "f({ onError: jest.fn });", after: "import { vi } from 'vitest';\nf({ onError: () => vi.fn() });"}

# The test globals

- id: vitest-expect
  language: *languages
  message: Import expect from vitest.
  metadata: {astedit: {given: *given, imports: ["import { expect } from 'vitest';"]}}
  rule:
    all:
      - any: [{pattern: expect}, {pattern: globals.expect}]
      # A global that is only tested for, as in `typeof expect`, is left alone.
      - &used {not: {inside: {kind: unary_expression}}}
  fix: expect
  ignores: &other-runners ["**/cypress/**", "**/*.cy.*"]
- id: vitest-expect
  valid: ["import { expect } from 'chai'; expect(a);", "typeof expect", "a.expect(b)"]
  cases:
    - {before: "expect.any(A);", after: "import { expect } from 'vitest';\nexpect.any(A);"}
    - before: "import { expect as check } from '@jest/globals';\ncheck(a);"
      after: "import { expect } from 'vitest';\nexpect(a);"

- id: vitest-describe
  language: *languages
  message: Import describe from vitest.
  metadata: {astedit: {given: *given, imports: ["import { describe } from 'vitest';"]}}
  rule: {all: [{any: [{pattern: describe}, {pattern: globals.describe}]}, *used]}
  fix: describe
  ignores: *other-runners
- id: vitest-describe
  valid: ["import { describe } from 'other'; describe(a);"]
  cases: [{before: "describe(a);", after: "import { describe } from 'vitest';\ndescribe(a);"}]

- id: vitest-it
  language: *languages
  message: Import it from vitest.
  metadata: {astedit: {given: *given, imports: ["import { it } from 'vitest';"]}}
  rule: {all: [{any: [{pattern: it}, {pattern: globals.it}]}, *used]}
  fix: it
  ignores: *other-runners
- id: vitest-it
  valid: ["import { it } from 'other'; it(a);"]
  cases: [{before: "it(a);", after: "import { it } from 'vitest';\nit(a);"}]

- id: vitest-test
  language: *languages
  message: Import test from vitest.
  metadata: {astedit: {given: *given, imports: ["import { test } from 'vitest';"]}}
  rule: {all: [{any: [{pattern: test}, {pattern: globals.test}]}, *used]}
  fix: test
  ignores: *other-runners
- id: vitest-test
  valid: ["import { test } from 'other'; test(a);"]
  cases: [{before: "test(a);", after: "import { test } from 'vitest';\ntest(a);"}]

- id: vitest-beforeAll
  language: *languages
  message: Import beforeAll from vitest.
  metadata: {astedit: {given: *given, imports: ["import { beforeAll } from 'vitest';"]}}
  rule: {all: [{any: [{pattern: beforeAll}, {pattern: globals.beforeAll}]}, *used]}
  fix: beforeAll
  ignores: *other-runners
- id: vitest-beforeAll
  valid: ["import { beforeAll } from 'other'; beforeAll(a);"]
  cases: [{before: "beforeAll(a);", after: "import { beforeAll } from 'vitest';\nbeforeAll(a);"}]

- id: vitest-beforeEach
  language: *languages
  message: Import beforeEach from vitest.
  metadata: {astedit: {given: *given, imports: ["import { beforeEach } from 'vitest';"]}}
  rule: {all: [{any: [{pattern: beforeEach}, {pattern: globals.beforeEach}]}, *used]}
  fix: beforeEach
  ignores: *other-runners
- id: vitest-beforeEach
  valid: ["import { beforeEach } from 'other'; beforeEach(a);"]
  cases: [{before: "beforeEach(a);", after: "import { beforeEach } from 'vitest';\nbeforeEach(a);"}]

- id: vitest-afterAll
  language: *languages
  message: Import afterAll from vitest.
  metadata: {astedit: {given: *given, imports: ["import { afterAll } from 'vitest';"]}}
  rule: {all: [{any: [{pattern: afterAll}, {pattern: globals.afterAll}]}, *used]}
  fix: afterAll
  ignores: *other-runners
- id: vitest-afterAll
  valid: ["import { afterAll } from 'other'; afterAll(a);"]
  cases: [{before: "afterAll(a);", after: "import { afterAll } from 'vitest';\nafterAll(a);"}]

- id: vitest-afterEach
  language: *languages
  message: Import afterEach from vitest.
  metadata: {astedit: {given: *given, imports: ["import { afterEach } from 'vitest';"]}}
  rule: {all: [{any: [{pattern: afterEach}, {pattern: globals.afterEach}]}, *used]}
  fix: afterEach
  ignores: *other-runners
- id: vitest-afterEach
  valid: ["import { afterEach } from 'other'; afterEach(a);"]
  cases: [{before: "afterEach(a);", after: "import { afterEach } from 'vitest';\nafterEach(a);"}]

- id: vitest-fit
  language: *languages
  message: Use it.only.
  metadata: {astedit: {given: *given, imports: ["import { it } from 'vitest';"]}}
  rule: {all: [{any: [{pattern: fit}, {pattern: globals.fit}]}, *used]}
  fix: it.only
  ignores: *other-runners
- id: vitest-fit
  valid: ["import { fit } from 'other'; fit(a);"]
  cases: [{before: "fit(a);", after: "import { it } from 'vitest';\nit.only(a);"}]

- id: vitest-xit
  language: *languages
  message: Use it.skip.
  metadata: {astedit: {given: *given, imports: ["import { it } from 'vitest';"]}}
  rule: {all: [{any: [{pattern: xit}, {pattern: globals.xit}]}, *used]}
  fix: it.skip
  ignores: *other-runners
- id: vitest-xit
  valid: ["import { xit } from 'other'; xit(a);"]
  cases: [{before: "xit(a);", after: "import { it } from 'vitest';\nit.skip(a);"}]

- id: vitest-xtest
  language: *languages
  message: Use test.skip.
  metadata: {astedit: {given: *given, imports: ["import { test } from 'vitest';"]}}
  rule: {all: [{any: [{pattern: xtest}, {pattern: globals.xtest}]}, *used]}
  fix: test.skip
  ignores: *other-runners
- id: vitest-xtest
  valid: ["import { xtest } from 'other'; xtest(a);"]
  cases: [{before: "xtest(a);", after: "import { test } from 'vitest';\ntest.skip(a);"}]

- id: vitest-fdescribe
  language: *languages
  message: Use describe.only.
  metadata: {astedit: {given: *given, imports: ["import { describe } from 'vitest';"]}}
  rule: {all: [{any: [{pattern: fdescribe}, {pattern: globals.fdescribe}]}, *used]}
  fix: describe.only
  ignores: *other-runners
- id: vitest-fdescribe
  valid: ["import { fdescribe } from 'other'; fdescribe(a);"]
  cases: [{before: "fdescribe(a);", after: "import { describe } from 'vitest';\ndescribe.only(a);"}]

- id: vitest-xdescribe
  language: *languages
  message: Use describe.skip.
  metadata: {astedit: {given: *given, imports: ["import { describe } from 'vitest';"]}}
  rule: {all: [{any: [{pattern: xdescribe}, {pattern: globals.xdescribe}]}, *used]}
  fix: describe.skip
  ignores: *other-runners
- id: vitest-xdescribe
  valid: ["import { xdescribe } from 'other'; xdescribe(a);"]
  cases: [{before: "xdescribe(a);", after: "import { describe } from 'vitest';\ndescribe.skip(a);"}]

- id: vitest-fails
  language: *languages
  message: Vitest calls it `fails`.
  metadata: &names {astedit: {given: *given}}
  utils: &tests
    # `it`, `test.only` and the like, but not `it.each`, whose callback takes a row.
    test:
      any:
        - any: [{pattern: it}, {pattern: test}, {pattern: fit}, {pattern: xit}, {pattern: xtest}]
        - any: [{pattern: globals.it}, {pattern: globals.test}]
        - kind: member_expression
          all:
            - has: {field: object, matches: test}
            - has: {field: property, regex: ^(only|skip|concurrent|failing)$}
    before:
      any: [{pattern: beforeAll}, {pattern: beforeEach}, {pattern: globals.beforeAll}, {pattern: globals.beforeEach}]
    after:
      any: [{pattern: afterAll}, {pattern: afterEach}, {pattern: globals.afterAll}, {pattern: globals.afterEach}]
  rule:
    kind: property_identifier
    regex: ^failing$
    inside: {kind: member_expression, has: {field: object, matches: test}}
  fix: fails
- id: vitest-fails
  valid: [suite.failing(a), "(it) => it.failing"]
  cases: [{before: "test.only.failing('a', f);", after: "test.only.fails('a', f);"}]

# The types. @types/jest describes a mock by its result and its arguments, and Vitest by the type of its function.

- id: vitest-type-mock
  language: &typescript [typescript, tsx]
  message: Use vitest's Mock.
  metadata: &mock {astedit: {given: *given, imports: ["import type { Mock } from 'vitest';"]}}
  rule:
    all:
      - &jest-type {kind: nested_type_identifier, has: {field: module, all: [*jest]}}
      - regex: \.Mock$
      - &has-same-arguments
        any:
          - not: {inside: {kind: generic_type}}
          - has: {field: module, pattern: globals.jest}
          - inside: {kind: generic_type, has: {field: type_arguments, not: {has: {nthChild: 3}}}}
  fix: Mock
- id: vitest-type-mock
  valid: ["let a: other.Mock;", "let a: jest.Mock<A, B, This>;"]
  cases: [{before: "(a as jest.Mock).b;", after: "import type { Mock } from 'vitest';\n(a as Mock).b;"}]

- id: vitest-type-mock-instance
  language: *typescript
  message: Use vitest's MockInstance.
  metadata: {astedit: {given: *given, imports: ["import type { MockInstance } from 'vitest';"]}}
  rule:
    all:
      - *jest-type
      - any:
          - regex: \.SpiedFunction$
          - all: [{regex: '\.(Spy|Mock)Instance$'}, *has-same-arguments]
  fix: MockInstance
- id: vitest-type-mock-instance
  valid: ["let a: other.SpyInstance;"]
  cases:
    - {before: "let a: jest.SpyInstance;", after: "import type { MockInstance } from 'vitest';\nlet a: MockInstance;"}

- id: vitest-type-result
  language: *typescript
  message: Vitest takes the type of the whole function.
  metadata: *names
  rule:
    kind: type_arguments
    all:
      - &of-a-mock-type
        inside:
          kind: generic_type
          has: {field: name, regex: '\.(Mock|MockInstance|SpyInstance)$', has: {field: module, pattern: jest}}
      - has: {nthChild: 1, pattern: $RESULT}
      - not: {has: {nthChild: 2}}
  fix: "<(...args: any[]) => $RESULT>"
- id: vitest-type-result
  valid: ["import { jest } from '@jest/globals'; let a: jest.Mock<() => B>;"]
  cases: [{before: "let a: jest.Mock<B>;", after: "let a: jest.Mock<(...args: any[]) => B>;"}]

- id: vitest-type-signature
  language: *typescript
  message: Vitest takes the type of the whole function.
  metadata: *names
  rule:
    kind: type_arguments
    all:
      - any:
          - *of-a-mock-type
          - inside: {kind: call_expression, has: {field: function, regex: \.fn$, has: {field: object, all: [*jest]}}}
      - has: {nthChild: 1, pattern: $RESULT}
      - has: {nthChild: 2, pattern: $ARGUMENTS}
      - not: {has: {nthChild: 3}}
  fix: "<(...args: $ARGUMENTS) => $RESULT>"
- id: vitest-type-signature
  valid: ["let a: other.Mock<B, [C]>;", "jest.fn<() => B>();"]
  cases:
    - {before: "let a: jest.Mock<B, [C]>;", after: "let a: jest.Mock<(...args: [C]) => B>;"}
    - {before: "jest.fn<B, []>();", after: "jest.fn<(...args: []) => B>();"}

- id: vitest-type-mocked
  language: *typescript
  message: Use vitest's Mocked.
  metadata: {astedit: {given: *given, imports: ["import type { Mocked } from 'vitest';"]}}
  rule: {all: [*jest-type, {regex: '\.Mocked$'}]}
  fix: Mocked
- id: vitest-type-mocked
  valid: ["let a: other.Mocked<B>;"]
  cases: [{before: "let a: jest.Mocked<B>;", after: "import type { Mocked } from 'vitest';\nlet a: Mocked<B>;"}]

- id: vitest-type-mocked-function
  language: *typescript
  message: Use vitest's MockedFunction.
  metadata: {astedit: {given: *given, imports: ["import type { MockedFunction } from 'vitest';"]}}
  rule: {all: [*jest-type, {regex: '\.MockedFunction$'}]}
  fix: MockedFunction
- id: vitest-type-mocked-function
  valid: ["let a: other.MockedFunction<B>;"]
  cases: [{before: "let a: jest.MockedFunction<B>;", after: "import type { MockedFunction } from 'vitest';\nlet a: MockedFunction<B>;"}]

- id: vitest-type-mocked-class
  language: *typescript
  message: Use vitest's MockedClass.
  metadata: {astedit: {given: *given, imports: ["import type { MockedClass } from 'vitest';"]}}
  rule: {all: [*jest-type, {regex: '\.MockedClass$'}]}
  fix: MockedClass
- id: vitest-type-mocked-class
  valid: ["let a: other.MockedClass<B>;"]
  cases: [{before: "let a: jest.MockedClass<B>;", after: "import type { MockedClass } from 'vitest';\nlet a: MockedClass<B>;"}]

- id: vitest-type-mocked-object
  language: *typescript
  message: Use vitest's MockedObject.
  metadata: {astedit: {given: *given, imports: ["import type { MockedObject } from 'vitest';"]}}
  rule: {all: [*jest-type, {regex: '\.MockedObject$'}]}
  fix: MockedObject
- id: vitest-type-mocked-object
  valid: ["let a: other.MockedObject<B>;"]
  cases: [{before: "let a: jest.MockedObject<B>;", after: "import type { MockedObject } from 'vitest';\nlet a: MockedObject<B>;"}]

# What has to be moved by hand

- id: jest-require-actual
  language: *languages
  message: Use `await vi.importActual()` or `await vi.importMock()`, in an async function.
  metadata: *names
  rule:
    all: [*jest, {inside: {kind: member_expression, has: {field: property, regex: ^require(Actual|Mock)$}}}]
- id: jest-require-actual
  valid: [other.requireActual('a')]
  invalid: [jest.requireActual('a')]

- id: jest-module-mock
  language: *languages
  message: >-
    vi.mock() runs before the rest of the file. Its factory must return an object of exports, with any default as
    `default`, and takes variables from vi.hoisted(). Inside a function, use vi.doMock() and then import().
  metadata: *names
  utils: *utils
  rule:
    all:
      - *jest
      - inside:
          kind: member_expression
          has: {field: property, regex: ^(mock|unmock|doMock|dontMock)$}
          not: {matches: same}
- id: jest-module-mock
  valid: [jest.mock('./a')]
  invalid: ["jest.mock('./a', () => 1)", jest.doMock('./a')]

- id: jest-set-timeout
  language: *languages
  message: "Use vi.setConfig({ testTimeout, hookTimeout }); Jest's one limit is for both tests and hooks."
  metadata: *names
  rule:
    all: [*jest, {inside: {kind: member_expression, has: {field: property, regex: ^setTimeout$}}}]
- id: jest-set-timeout
  valid: ["setTimeout(f, 1)"]
  invalid: [jest.setTimeout(1000)]

- id: jest-other
  language: *languages
  message: Vitest has nothing that is sure to do the same as this use of jest.
  metadata: *names
  utils: *utils
  rule:
    all:
      - *jest
      - any:
          - matches: guarded
          - not:
              any:
                - inside: {kind: member_expression, field: object, matches: same}
                - inside: {kind: member_expression, any: [{inside: *modern-timers}, {matches: listener}]}
                - inside:
                    kind: member_expression
                    has: {field: property, regex: ^(require(Actual|Mock)|mock|unmock|doMock|dontMock|setTimeout)$}
                # A type, which the next rule is about.
                - inside: {regex: '^\w+\.[A-Z]\w*$'}
- id: jest-other
  valid: [jest.fn(), jest.useFakeTimers('modern'), jest.setTimeout(1)]
  invalid: [jest.isolateModules(f), jest.useFakeTimers('legacy'), typeof jest, f(jest)]

- id: jest-other-type
  language: *typescript
  message: Vitest has no type that is sure to mean the same.
  metadata: *names
  rule:
    all:
      - *jest-type
      - not:
          any:
            - regex: \.(SpiedFunction|Mocked(Function|Class|Object)?)$
            - all: [{regex: '\.(Mock|MockInstance|SpyInstance)$'}, *has-same-arguments]
- id: jest-other-type
  valid: ["let a: jest.Mock<B>;"]
  invalid: ["let a: jest.DoneCallback;", "let a: jest.Mock<A, B, This>;"]

- id: jest-namespace
  language: *typescript
  message: Declare the types of custom matchers in `declare module 'vitest'`.
  rule: {kind: internal_module, has: {field: name, regex: ^jest$}}
- id: jest-namespace
  valid: ["namespace other {}"]
  invalid: ["declare global { namespace jest { interface Matchers<R> {} } }"]

- id: jest-done-callback
  language: *languages
  message: Vitest passes a context here, not a `done` callback. Return a promise.
  metadata: *names
  utils: *tests
  rule:
    any: [{kind: arrow_function}, {kind: function_expression}]
    has:
      any:
        - {kind: identifier, inside: {kind: arrow_function, field: parameter}}
        - {kind: formal_parameters, has: {regex: '^[\w$]', not: {regex: ^this\b}}}
    inside:
      kind: arguments
      inside:
        kind: call_expression
        has: {field: function, any: [{matches: test}, {matches: before}, {matches: after}]}
  ignores: *other-runners
- id: jest-done-callback
  valid: ["it('a', () => b)", "it.each(rows)('a', (row) => {})", "it('a', ({ expect }) => {})"]
  invalid: ["it('a', (done) => {})", "test.only('a', done => {})", "afterAll(function (done) {})"]

- id: jest-hook-result
  language: *languages
  message: Vitest calls a function that this hook returns, and a mock is one. Return nothing.
  metadata: *names
  utils: *tests
  rule:
    kind: arrow_function
    has:
      field: body
      any:
        - {not: {kind: statement_block}, regex: &makes-a-mock '\.(fn|spyOn|mock[A-Z]\w*)\('}
        - has: {kind: return_statement, regex: *makes-a-mock}
    inside: {kind: arguments, inside: {kind: call_expression, has: {field: function, matches: before}}}
- id: jest-hook-result
  valid: ["beforeEach(() => { a.mockClear(); })", "afterEach(() => a.mockClear())"]
  invalid: [beforeEach(() => a.mockClear()), "beforeEach(() => { return a.mockClear(); })"]

- id: vitest-empty-implementation
  language: *languages
  message: Without an implementation, a spy of Vitest calls the real function.
  rule: {pattern: $MOCK.mockImplementation()}
  fix: $MOCK.mockImplementation(() => {})
- id: vitest-empty-implementation
  valid: [spy.mockImplementation(f)]
  cases: [{before: "spy.mockImplementation();", after: "spy.mockImplementation(() => {});"}]

- id: jest-require
  language: *languages
  message: Under Vitest, require() neither compiles a file nor sees its mocks. Use import.
  metadata: *names
  rule: {pattern: require($MODULE)}
  constraints:
    MODULE: {regex: '^.\.'}
  files: ["**/*.{test,spec}.*", "**/__tests__/**"]
- id: jest-require
  valid: [require('fs')]
  invalid: [require('./a')]

- id: jest-dom
  language: *languages
  message: This extends a global expect. Import '@testing-library/jest-dom/vitest' (from version 6), or set `globals`.
  rule:
    kind: import_statement
    regex: ^import\s*.@testing-library/jest-dom(/extend-expect|/jest-globals)?['"]
- id: jest-dom
  valid: ["import '@testing-library/jest-dom/vitest';"]
  invalid: ["import '@testing-library/jest-dom';"]
