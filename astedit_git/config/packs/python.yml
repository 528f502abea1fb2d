# Rewrites for Python 3 that keep behaviour. Each rule is followed by its tests.
#
# A rule about a builtin matches only where nothing hides that name. It leaves a whole file alone
# that has `import *`, or that imports the name from `builtins`, as code that also runs on Python 2 does.
- id: python-empty-dict
  language: python
  message: Write an empty dict as {}.
  metadata: &names {astedit: {given: []}}
  utils: &builtins
    in-doubtful-file:
      inside:
        stopBy: end
        all:
          - kind: module
          # This only spares most files the search below.
          - regex: 'import[\s\\]*\*|from[\s\\]+builtins\b'
          - has:
              stopBy: end
              any:
                - kind: wildcard_import
                - kind: import_from_statement
                  regex: ^from[\s\\]+builtins\b
                  has: {stopBy: end, pattern: $NAME}
    # Code says `builtins.open` where the plain name means something else.
    qualified: {regex: '^\w+\s*\.'}
    # `f"{dict()=}"` prints its own source text.
    quoted: {inside: {kind: interpolation, stopBy: end}}
  rule:
    all:
      - pattern: dict()
      - &named {has: {field: function, pattern: $NAME}}
      - &builtin {not: {any: [{matches: in-doubtful-file}, {matches: qualified}, {matches: quoted}]}}
  fix: "{}"
- id: python-empty-dict
  valid: ["dict(a=1)", "dict = OrderedDict\nx = dict()", "def f(dict):\n    return dict()", "from m import *\ndict()"]
  cases:
    - {before: "x = dict()", after: "x = {}"}
    - {before: "from builtins import str\ndict()", after: "from builtins import str\n{}"}
    - {before: "f(dict=dict())", after: "f(dict={})"}
    - {before: "def f(dict): ...\nx = dict()", after: "def f(dict): ...\nx = {}"}

- id: python-empty-list
  language: python
  message: Write an empty list as [].
  metadata: *names
  utils: *builtins
  rule:
    all: [{pattern: list()}, *named, *builtin]
  fix: "[]"
- id: python-empty-list
  valid: ["list(x)", "x.list()", "from m import list\nlist()", "for list in x:\n    list()", "def list(): ...\nlist()"]
  cases: [{before: "x = list()", after: "x = []"}]

- id: python-empty-tuple
  language: python
  message: Write an empty tuple as ().
  metadata: *names
  utils: *builtins
  rule:
    all:
      - pattern: tuple()
      - *named
      - *builtin
      - not: {inside: {kind: comparison_operator}}
  fix: ()
- id: python-empty-tuple
  valid: ["tuple(x)", "with f() as (tuple, b):\n    tuple()", "x is tuple()"]
  cases: [{before: "f(tuple())", after: "f(())"}]

- id: python-set-literal
  language: python
  message: Write a set of constants as a literal.
  metadata: *names
  utils: *builtins
  rule:
    all:
      - pattern: set([$$$ITEMS])
      - *named
      - has:
          field: arguments
          has:
            kind: list
            all:
              - has: {pattern: $_FIRST}
              # The compiler may build a literal of numbers in another order, which shows when it is iterated.
              - not: {has: {pattern: $_ITEM, not: {kind: string}}}
      - *builtin
  fix: "{$$$ITEMS}"
- id: python-set-literal
  valid: ["set([])", "set([8, 0, 16])", "set([f(), g()])", "import m as set\nset(['a'])"]
  cases: [{before: "x = set(['a', 'b'])", after: "x = {'a', 'b'}"}]

- id: python-os-error
  language: python
  message: $NAME is another name for OSError.
  metadata: *names
  utils: *builtins
  rule:
    all:
      - any: [{pattern: IOError}, {pattern: EnvironmentError}]
      - pattern: $NAME
      - any:
          - inside: {any: [{kind: except_clause}, {kind: raise_statement}]}
          - inside: {kind: as_pattern, inside: {kind: except_clause}}
          - inside: {kind: call, field: function}
      - *builtin
      # The file has an `OSError` that is not the builtin.
      - not:
          inside:
            stopBy: end
            all:
              - kind: module
              - regex: \bOSError\b
              - has:
                  stopBy: end
                  kind: identifier
                  regex: ^OSError$
                  not: {any: [{pattern: OSError}, {inside: {kind: attribute, field: attribute}}]}
  fix: OSError
- id: python-os-error
  valid: ["raise m.IOError()", "class IOError(Exception): ...\nraise IOError()", "OSError = 1\nraise IOError"]
  cases:
    - before: "try:\n    f()\nexcept IOError as e:\n    raise EnvironmentError(e)"
      after: "try:\n    f()\nexcept OSError as e:\n    raise OSError(e)"

- id: python-range-from-zero
  language: python
  message: range() starts from 0 by itself.
  metadata: *names
  utils: *builtins
  rule:
    all: [{pattern: "range(0, $STOP)"}, *named, *builtin]
  constraints:
    STOP: {not: {any: [{kind: list_splat}, {kind: dictionary_splat}, {kind: keyword_argument}]}}
  fix: range($STOP)
- id: python-range-from-zero
  valid: ["range(0, n, 2)", "range(1, n)", "range(0, *rest)", "range = arange\nrange(0, n)"]
  cases: [{before: "range(0, len(x))", after: "range(len(x))"}]

- id: python-open-for-reading
  language: python
  message: open() reads text by default.
  metadata: *names
  utils: *builtins
  rule:
    all: [{pattern: "open($FILE, $MODE)"}, *named, *builtin]
  constraints:
    FILE: {not: {any: [{kind: list_splat}, {kind: dictionary_splat}]}}
    MODE: {kind: string, regex: "^[\"']r[\"']$"}
  fix: open($FILE)
- id: python-open-for-reading
  valid: ["open(p, 'rb')", "gzip.open(p, 'r')", "from gzip import open\nopen(p, 'r')", "open(*a, 'r')",
          "import builtins\ndef open(p):\n    return builtins.open(p, 'r')"]
  cases: [{before: "open(p, 'r')", after: "open(p)"}]

- id: python-object-base
  language: python
  message: Every class inherits from object.
  metadata: *names
  utils: *builtins
  rule:
    all:
      - kind: argument_list
      - regex: ^\(\s*object\s*\)$
      - inside: {kind: class_definition}
      - has: {all: [{pattern: object}, {pattern: $NAME}]}
      - *builtin
  fix: ""
- id: python-object-base
  valid: ["class A(B, object): ...", "f(object)", "from builtins import object\nclass A(object): ..."]
  cases: [{before: "class A(object):\n    x = 1", after: "class A:\n    x = 1"}]

- id: python-not-in
  language: python
  message: Use `not in`.
  rule:
    pattern: not $A in $B
    not: &chained
      any:
        - has: {kind: comparison_operator, has: {nthChild: 3}}
        - has: {kind: comparison_operator, has: {nthChild: 2, kind: not_operator}}
        - inside: {kind: interpolation, stopBy: end}
  fix: $A not in $B
- id: python-not-in
  valid: ["not a in b in c", "(not a) in b", "a not in b"]
  cases: [{before: "if not k in d: f()", after: "if k not in d: f()"}]

- id: python-is-not
  language: python
  message: Use `is not`.
  rule:
    pattern: not $A is $B
    not: *chained
  fix: $A is not $B
- id: python-is-not
  valid: ["not a is b is c", "not a is not b"]
  cases: [{before: "x = not a is None", after: "x = a is not None"}]

- id: python-unicode-prefix
  language: python
  message: The u prefix means nothing in Python 3.
  rule:
    kind: string_start
    regex: "^[uU][\"']"
    pattern: $START
    not: {inside: {kind: interpolation, stopBy: end}}
  transform:
    QUOTE: {substring: {source: $START, startChar: 1}}
  fix: $QUOTE
- id: python-unicode-prefix
  valid: ["b'x'", "'u'"]
  cases: [{before: "x = u'a' + U\"\"\"b\"\"\"", after: "x = 'a' + \"\"\"b\"\"\""}]
