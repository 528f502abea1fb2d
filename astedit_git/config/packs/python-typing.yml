# Replaces the deprecated aliases of `typing` with builtins, their real modules, and `|`.
#
# It assumes that:
# - The code runs on Python 3.10 or later, and whatever reads its annotations knows `list[int]` and `int | None`.
# - A name that another file defines is a type where it stands in a union, and no string or function.
# - No code reads `__origin__` of a union, or `__parameters__` of a class whose generic base is an alias.
# - A union with a quoted member may be quoted whole, so that all of its names are looked up later.
#
# What stays is reported: names in strings and type comments, aliases that code compares or passes around, and unions
# that `|` cannot spell or that have more than 12 members. Each rule is followed by its tests.

# Builtins.

- &alias
  id: typing-list
  language: python
  message: This alias in typing is deprecated. Use the type that it stands for.
  utils: &alias-utils
    annotation: &annotation
      inside:
        kind: type
        stopBy: {any: [{kind: argument_list}, {kind: lambda}, {kind: block}]}
    # The new spelling is another object, and unlike the old one it takes no string after a `|`.
    spelling-matters: &spelling-matters
      inside:
        stopBy: {any: [{kind: argument_list}, {kind: block}]}
        any:
          - kind: comparison_operator
          - any: [{kind: binary_operator}, {kind: union_type}]
            has: {any: [{kind: string}, {kind: type, has: {kind: string}}]}
    # Anywhere else, such as in a table of types, code may tell the alias from its type.
    as-a-type:
      not: {matches: spelling-matters}
      any:
        - matches: annotation
        - inside: {kind: subscript, field: value}
        - inside: {kind: call, field: function}
        - inside: {kind: assignment, field: right, not: {inside: {kind: function_definition, stopBy: end}}}
        - inside: {kind: binary_operator}
        - inside: &takes-types
            any:
              - kind: subscript
                has: {field: value, regex: '(^|\.)(_*[A-Z]\w*[a-z]\w*|dict|frozenset|list|set|tuple|type)$'}
              - {kind: argument_list, inside: {kind: class_definition}}
              - kind: argument_list
                inside: {kind: call, regex: '^(\w+\.)?(cast|isinstance|issubclass|NewType|TypeVar)\('}
        - inside: {any: [{kind: list}, {kind: tuple}, {kind: keyword_argument}], inside: *takes-types}
  rule: {pattern: List, matches: as-a-type}
  fix: list
  metadata:
    astedit:
      # One name for another changes no structure, but in an annotation the grammar reads `t.List[a]` unlike `list[a]`.
      allow: &same-structure [changes-structure]
      given: &given
        - from typing import Dict, FrozenSet, List, Optional, Set, Text, Tuple, Type, Union
        - from typing import ChainMap, Counter, DefaultDict, Deque, OrderedDict
        - from typing import AsyncContextManager, ContextManager, Match, Pattern
        - from typing import AbstractSet, AsyncGenerator, AsyncIterable, AsyncIterator, Awaitable, Callable, Collection
        - from typing import Container, Coroutine, Generator, Hashable, ItemsView, Iterable, Iterator, KeysView, Mapping
        - from typing import MappingView, MutableMapping, MutableSequence, MutableSet, Reversible, Sequence, Sized
        - from typing import ValuesView
- id: typing-list
  valid:
    - "from mine import List\nx: List[int]"
    - "from typing import List\nis_list = origin is List"
    - "from typing import List\nreaders = {List: read_list}"
    - "from typing import List\nx: List[int] | 'Tree'"
  cases:
    - {before: "from typing import List\nx: List[List]", after: "x: list[list]"}
    - {before: "import typing as t\nRow = t.List[t.Any]", after: "import typing as t\nRow = list[t.Any]"}
    - {before: "import typing as t\nx: t.List[t.List[int]]", after: "x: list[list[int]]"}

- {<<: *alias, id: typing-dict, rule: {pattern: Dict, matches: as-a-type}, fix: dict}
- id: typing-dict
  valid: ["x: Dict"]
  cases: [{before: "from typing import Dict\nx: Dict", after: "x: dict"}]

- {<<: *alias, id: typing-set, rule: {pattern: Set, matches: as-a-type}, fix: set}
- id: typing-set
  valid: ["x: Set"]
  cases: [{before: "from typing import Set\nx: Set", after: "x: set"}]

- {<<: *alias, id: typing-frozen-set, rule: {pattern: FrozenSet, matches: as-a-type}, fix: frozenset}
- id: typing-frozen-set
  valid: ["x: FrozenSet"]
  cases: [{before: "from typing import FrozenSet\nx: FrozenSet", after: "x: frozenset"}]

- {<<: *alias, id: typing-tuple, rule: {pattern: Tuple, matches: as-a-type}, fix: tuple}
- id: typing-tuple
  valid: ["x: Tuple"]
  cases: [{before: "from typing import Tuple\nx: Tuple", after: "x: tuple"}]

- {<<: *alias, id: typing-type, rule: {pattern: Type, matches: as-a-type}, fix: type}
- id: typing-type
  valid: ["x: Type"]
  cases: [{before: "from typing import Type\nx: Type", after: "x: type"}]

- {<<: *alias, id: typing-text, rule: {pattern: Text, matches: as-a-type}, fix: str}
- id: typing-text
  valid: ["x: Text"]
  cases: [{before: "from typing import Text\nx: Text", after: "x: str"}]

# Types that live in other modules. Where the name stays the same, only its import changes.

- &moved
  <<: *alias
  id: typing-deque
  rule: {pattern: Deque, matches: as-a-type}
  fix: deque
  metadata:
    astedit:
      allow: *same-structure
      given: *given
      imports:
        - from collections import ChainMap, Counter, OrderedDict, defaultdict, deque
        - from contextlib import AbstractAsyncContextManager, AbstractContextManager
        - from re import Match, Pattern
        - from collections.abc import Set as AbstractSet
        - from collections.abc import AsyncGenerator, AsyncIterable, AsyncIterator, Awaitable, Callable, Collection
        - from collections.abc import Container, Coroutine, Generator, Hashable, ItemsView, Iterable, Iterator, KeysView
        - from collections.abc import Mapping, MappingView, MutableMapping, MutableSequence, MutableSet, Reversible
        - from collections.abc import Sequence, Sized, ValuesView
- id: typing-deque
  valid: ["x: Deque"]
  cases:
    - {before: "from typing import Deque\nx: Deque[int]", after: "from collections import deque\nx: deque[int]"}
    - {before: "import collections, typing\nx: typing.Deque", after: "import collections\nx: collections.deque"}

- {<<: *moved, id: typing-default-dict, rule: {pattern: DefaultDict, matches: as-a-type}, fix: defaultdict}
- id: typing-default-dict
  valid: ["x: DefaultDict"]
  cases:
    - before: "from typing import DefaultDict\nx: DefaultDict"
      after: "from collections import defaultdict\nx: defaultdict"

- {<<: *moved, id: typing-ordered-dict, rule: {pattern: OrderedDict, matches: as-a-type}, fix: OrderedDict}
- id: typing-ordered-dict
  valid: ["x: OrderedDict"]
  cases:
    - before: "from typing import OrderedDict\nx: OrderedDict"
      after: "from collections import OrderedDict\nx: OrderedDict"

- {<<: *moved, id: typing-counter, rule: {pattern: Counter, matches: as-a-type}, fix: Counter}
- id: typing-counter
  valid: ["x: Counter"]
  cases: [{before: "from typing import Counter\nx: Counter", after: "from collections import Counter\nx: Counter"}]

- {<<: *moved, id: typing-chain-map, rule: {pattern: ChainMap, matches: as-a-type}, fix: ChainMap}
- id: typing-chain-map
  valid: ["x: ChainMap"]
  cases: [{before: "from typing import ChainMap\nx: ChainMap", after: "from collections import ChainMap\nx: ChainMap"}]

- {<<: *moved, id: typing-pattern, rule: {pattern: Pattern, matches: as-a-type}, fix: Pattern}
- id: typing-pattern
  valid: ["x: Pattern"]
  cases: [{before: "from typing import Pattern\nx: Pattern", after: "from re import Pattern\nx: Pattern"}]

- {<<: *moved, id: typing-match, rule: {pattern: Match, matches: as-a-type}, fix: Match}
- id: typing-match
  valid: ["x: Match"]
  cases: [{before: "from typing import Match\nx: Match", after: "from re import Match\nx: Match"}]

- <<: *moved
  id: typing-context-manager
  rule: {pattern: ContextManager, matches: as-a-type}
  fix: AbstractContextManager
- id: typing-context-manager
  valid: ["x: ContextManager"]
  cases:
    - before: "from typing import ContextManager\nx: ContextManager"
      after: "from contextlib import AbstractContextManager\nx: AbstractContextManager"

- <<: *moved
  id: typing-async-context-manager
  rule: {pattern: AsyncContextManager, matches: as-a-type}
  fix: AbstractAsyncContextManager
- id: typing-async-context-manager
  valid: ["x: AsyncContextManager"]
  cases:
    - before: "from typing import AsyncContextManager\nx: AsyncContextManager"
      after: "from contextlib import AbstractAsyncContextManager\nx: AbstractAsyncContextManager"

- {<<: *moved, id: typing-async-generator, rule: {pattern: AsyncGenerator, matches: as-a-type}, fix: AsyncGenerator}
- id: typing-async-generator
  valid: ["x: AsyncGenerator"]
  cases:
    - before: "from typing import AsyncGenerator\nx: AsyncGenerator"
      after: "from collections.abc import AsyncGenerator\nx: AsyncGenerator"

- {<<: *moved, id: typing-async-iterable, rule: {pattern: AsyncIterable, matches: as-a-type}, fix: AsyncIterable}
- id: typing-async-iterable
  valid: ["x: AsyncIterable"]
  cases:
    - before: "from typing import AsyncIterable\nx: AsyncIterable"
      after: "from collections.abc import AsyncIterable\nx: AsyncIterable"

- {<<: *moved, id: typing-async-iterator, rule: {pattern: AsyncIterator, matches: as-a-type}, fix: AsyncIterator}
- id: typing-async-iterator
  valid: ["x: AsyncIterator"]
  cases:
    - before: "from typing import AsyncIterator\nx: AsyncIterator"
      after: "from collections.abc import AsyncIterator\nx: AsyncIterator"

- {<<: *moved, id: typing-awaitable, rule: {pattern: Awaitable, matches: as-a-type}, fix: Awaitable}
- id: typing-awaitable
  valid: ["x: Awaitable"]
  cases:
    - before: "from typing import Awaitable\nx: Awaitable"
      after: "from collections.abc import Awaitable\nx: Awaitable"

- {<<: *moved, id: typing-callable, rule: {pattern: Callable, matches: as-a-type}, fix: Callable}
- id: typing-callable
  valid: ["x: Callable"]
  cases:
    - before: "from typing import Callable\nx: Callable"
      after: "from collections.abc import Callable\nx: Callable"

- {<<: *moved, id: typing-collection, rule: {pattern: Collection, matches: as-a-type}, fix: Collection}
- id: typing-collection
  valid: ["x: Collection"]
  cases:
    - before: "from typing import Collection\nx: Collection"
      after: "from collections.abc import Collection\nx: Collection"

- {<<: *moved, id: typing-container, rule: {pattern: Container, matches: as-a-type}, fix: Container}
- id: typing-container
  valid: ["x: Container"]
  cases:
    - before: "from typing import Container\nx: Container"
      after: "from collections.abc import Container\nx: Container"

- {<<: *moved, id: typing-coroutine, rule: {pattern: Coroutine, matches: as-a-type}, fix: Coroutine}
- id: typing-coroutine
  valid: ["x: Coroutine"]
  cases:
    - before: "from typing import Coroutine\nx: Coroutine"
      after: "from collections.abc import Coroutine\nx: Coroutine"

- {<<: *moved, id: typing-generator, rule: {pattern: Generator, matches: as-a-type}, fix: Generator}
- id: typing-generator
  valid: ["x: Generator"]
  cases:
    - before: "from typing import Generator\nx: Generator"
      after: "from collections.abc import Generator\nx: Generator"

- {<<: *moved, id: typing-hashable, rule: {pattern: Hashable, matches: as-a-type}, fix: Hashable}
- id: typing-hashable
  valid: ["x: Hashable"]
  cases:
    - before: "from typing import Hashable\nx: Hashable"
      after: "from collections.abc import Hashable\nx: Hashable"

- {<<: *moved, id: typing-items-view, rule: {pattern: ItemsView, matches: as-a-type}, fix: ItemsView}
- id: typing-items-view
  valid: ["x: ItemsView"]
  cases:
    - before: "from typing import ItemsView\nx: ItemsView"
      after: "from collections.abc import ItemsView\nx: ItemsView"

- {<<: *moved, id: typing-iterable, rule: {pattern: Iterable, matches: as-a-type}, fix: Iterable}
- id: typing-iterable
  valid: ["x: Iterable"]
  cases:
    - before: "from typing import Iterable\nx: Iterable"
      after: "from collections.abc import Iterable\nx: Iterable"

- {<<: *moved, id: typing-iterator, rule: {pattern: Iterator, matches: as-a-type}, fix: Iterator}
- id: typing-iterator
  valid: ["x: Iterator"]
  cases:
    - before: "from typing import Iterator\nx: Iterator"
      after: "from collections.abc import Iterator\nx: Iterator"

- {<<: *moved, id: typing-keys-view, rule: {pattern: KeysView, matches: as-a-type}, fix: KeysView}
- id: typing-keys-view
  valid: ["x: KeysView"]
  cases:
    - before: "from typing import KeysView\nx: KeysView"
      after: "from collections.abc import KeysView\nx: KeysView"

- {<<: *moved, id: typing-mapping, rule: {pattern: Mapping, matches: as-a-type}, fix: Mapping}
- id: typing-mapping
  valid: ["x: Mapping"]
  cases: [{before: "from typing import Mapping\nx: Mapping", after: "from collections.abc import Mapping\nx: Mapping"}]

- {<<: *moved, id: typing-mapping-view, rule: {pattern: MappingView, matches: as-a-type}, fix: MappingView}
- id: typing-mapping-view
  valid: ["x: MappingView"]
  cases:
    - before: "from typing import MappingView\nx: MappingView"
      after: "from collections.abc import MappingView\nx: MappingView"

- {<<: *moved, id: typing-mutable-mapping, rule: {pattern: MutableMapping, matches: as-a-type}, fix: MutableMapping}
- id: typing-mutable-mapping
  valid: ["x: MutableMapping"]
  cases:
    - before: "from typing import MutableMapping\nx: MutableMapping"
      after: "from collections.abc import MutableMapping\nx: MutableMapping"

- {<<: *moved, id: typing-mutable-sequence, rule: {pattern: MutableSequence, matches: as-a-type}, fix: MutableSequence}
- id: typing-mutable-sequence
  valid: ["x: MutableSequence"]
  cases:
    - before: "from typing import MutableSequence\nx: MutableSequence"
      after: "from collections.abc import MutableSequence\nx: MutableSequence"

- {<<: *moved, id: typing-mutable-set, rule: {pattern: MutableSet, matches: as-a-type}, fix: MutableSet}
- id: typing-mutable-set
  valid: ["x: MutableSet"]
  cases:
    - before: "from typing import MutableSet\nx: MutableSet"
      after: "from collections.abc import MutableSet\nx: MutableSet"

- {<<: *moved, id: typing-reversible, rule: {pattern: Reversible, matches: as-a-type}, fix: Reversible}
- id: typing-reversible
  valid: ["x: Reversible"]
  cases:
    - before: "from typing import Reversible\nx: Reversible"
      after: "from collections.abc import Reversible\nx: Reversible"

- {<<: *moved, id: typing-sequence, rule: {pattern: Sequence, matches: as-a-type}, fix: Sequence}
- id: typing-sequence
  valid: ["x: Sequence"]
  cases:
    - before: "from typing import Sequence\nx: Sequence"
      after: "from collections.abc import Sequence\nx: Sequence"

- {<<: *moved, id: typing-sized, rule: {pattern: Sized, matches: as-a-type}, fix: Sized}
- id: typing-sized
  valid: ["x: Sized"]
  cases: [{before: "from typing import Sized\nx: Sized", after: "from collections.abc import Sized\nx: Sized"}]

- {<<: *moved, id: typing-values-view, rule: {pattern: ValuesView, matches: as-a-type}, fix: ValuesView}
- id: typing-values-view
  valid: ["x: ValuesView"]
  cases:
    - before: "from typing import ValuesView\nx: ValuesView"
      after: "from collections.abc import ValuesView\nx: ValuesView"

- {<<: *moved, id: typing-abstract-set, rule: {pattern: AbstractSet, matches: as-a-type}, fix: AbstractSet}
- id: typing-abstract-set
  valid: ["x: AbstractSet"]
  cases:
    - before: "from typing import AbstractSet\nx: AbstractSet"
      after: "from collections.abc import Set as AbstractSet\nx: AbstractSet"

# Unions.

- &union
  id: typing-optional
  language: python
  message: Write a union with `|`.
  utils:
    annotation: *annotation
    spelling-matters: *spelling-matters
    union: {any: [{pattern: 'Optional[$$$]'}, {pattern: 'Union[$$$]'}]}
    # In an annotation, the grammar may put a list around the members of a union, and a `type` around each.
    in-a-union:
      any:
        - {inside: {matches: union}}
        - {inside: {kind: type, inside: {kind: type_parameter, inside: {matches: union}}}}

    # `|` works on these when the program runs.
    operand:
      any:
        - kind: none
        - {any: [{kind: type}, {kind: parenthesized_expression}], has: {matches: operand}}
        - any: [{kind: binary_operator}, {kind: union_type}]
          not: {has: {pattern: $_, not: {matches: operand}}}
        - any: [{kind: identifier}, {kind: attribute}, {kind: member_type}, {kind: subscript}, {kind: generic_type}]
          not:
            any:
              - regex: '^\*'
              - matches: function
              - matches: no-type
              - matches: quoted-alias
              - matches: member
              - matches: variable
    # The file shows that a lower-case name is a module, a function, a string or None.
    no-type:
      kind: identifier
      pattern: $NAME
      all:
        - regex: '^_*[a-z]'
        - not: {regex: '^(bool|bytes|dict|float|int|list|object|set|str|tuple|type)$'}
        - inside:
            kind: module
            stopBy: end
            has:
              stopBy: {any: [{kind: function_definition}, {kind: class_definition}, {kind: assignment}]}
              any:
                - {kind: function_definition, has: {field: name, pattern: $NAME}}
                - {kind: dotted_name, inside: {kind: import_statement}, has: {nthChild: 1, pattern: $NAME}}
                - {kind: aliased_import, inside: {kind: import_statement}, has: {field: alias, pattern: $NAME}}
                - kind: assignment
                  all:
                    - has: {field: left, pattern: $NAME}
                    - has: {field: right, any: [{kind: none}, {kind: string}]}
    # Functions that often pass for types.
    function:
      any:
        - regex: '^(all|any|callable|iter|next|(np|numpy)\.array|torch\.tensor)$'
        - regex: '(Lock|Queue|Event|Condition|Semaphore|Barrier|Pool|Pipe|Manager|Value|Array|File|namedtuple)$'
          any:
            - pattern: threading.Lock
            - pattern: threading.RLock
            - pattern: multiprocessing.$_
            - pattern: multiprocessing.Event
            - pattern: multiprocessing.Lock
            - pattern: multiprocessing.Pool
            - pattern: multiprocessing.Queue
            - pattern: multiprocessing.RLock
            - pattern: tempfile.NamedTemporaryFile
            - pattern: tempfile.TemporaryFile
            - pattern: collections.namedtuple
    # The file has `Name = "Tree"` or `Name = None`. Most files have such constants, so the search is made only where
    # the case of the name fits, and goes only into code that has such a line.
    quoted-alias:
      kind: identifier
      pattern: $NAME
      all:
        - any:
            - regex: '^_*[A-Z][A-Z0-9_]*$'
            - regex: '^_*[A-Z]'
              inside:
                kind: module
                stopBy: end
                regex: '(?m)^\s*_*[A-Z][A-Z0-9_]*[a-z][a-zA-Z0-9_]*(: *[a-z_.]*TypeAlias)? *= *(\(\s*)?(["'']|None\b)'
        - inside:
            kind: module
            stopBy: end
            regex: &quoted-alias '(?m)^\s*_*[A-Z][a-zA-Z0-9_]*(: *[a-z_.]*TypeAlias)? *= *(\(\s*)?(["'']|None\b)'
            has:
              stopBy: {not: {regex: *quoted-alias}}
              kind: assignment
              regex: *quoted-alias
              has: {field: left, pattern: $NAME}
    # In a class body, `date: Optional[date] = None` finds None under `date`, and after `def date` it finds a method.
    member:
      kind: identifier
      pattern: $NAME
      any:
        - inside:
            {kind: assignment, stopBy: {kind: block}, has: {field: left, pattern: $NAME}, regex: '(?s)\A\w+\s*:.*='}
        - regex: '^[a-z]'
          all:
            - not: {any: [{pattern: bool}, {pattern: bytes}, {pattern: float}, {pattern: int}, {pattern: str}]}
            - inside:
                kind: block
                stopBy: {kind: block}
                all:
                  - inside: {kind: class_definition}
                  - has:
                      any:
                        - &method {kind: function_definition, has: {field: name, pattern: $NAME}}
                        - {kind: decorated_definition, has: *method}
                        - has: {kind: assignment, has: {field: left, pattern: $NAME}, regex: =}
    # In code that builds a type, a variable may hold a string, None or a tuple.
    variable:
      not:
        any:
          - matches: annotation
          - regex: '^([\w.]+\.)?_*[A-Z]'
          - regex: '^(bool|bytearray|bytes|complex|dict|float|frozenset|int|list|object|set|str|tuple|type)\b'
      inside:
        stopBy: end
        any:
          - kind: function_definition
          - kind: lambda
          - kind: for_statement
          - kind: list_comprehension
          - kind: set_comprehension
          - kind: dictionary_comprehension
          - kind: generator_expression
    none: {regex: '^\(*None\)*$'}
    has-none:
      any:
        - pattern: Optional[$$$]
        - {kind: type, has: {matches: has-none}}
        - {matches: union, regex: ',\s*None,?\s*\]\z'}
        - {any: [{kind: binary_operator}, {kind: union_type}], regex: '\|\s*None\z'}

    # A string takes no `|`. In an annotation, its union is quoted whole.
    quoted-member:
      any:
        - kind: string
        - {any: [{kind: type}, {kind: type_parameter}], has: {matches: quoted-member}}
        - {matches: union, has: {matches: quoted-member}}
    # A string that is sure to name a type, unlike one in a `Literal`.
    quoted-type:
      inside:
        stopBy: {any: [{kind: subscript}, {kind: generic_type}]}
        any:
          - matches: union
          - any: [{kind: subscript}, {kind: generic_type}]
            regex: '(?i)^(\w+\.)?(dict|frozenset|list|set|tuple|type)\['
    plain:
      not:
        any:
          - matches: spelling-matters
          - all: [{matches: annotation}, {matches: quoted-member}]
          # These would need parentheses, which are not assured in a rule that allows `changes-structure`.
          - regex: '^\*'
          - inside: {kind: subscript, field: value}
          - inside: {any: [{kind: attribute}, {kind: await}, {kind: call}, {kind: list_splat}, {kind: unary_operator}]}
          - inside: {kind: binary_operator, not: {has: {regex: '^\|$'}}}
          - inside: {kind: type, inside: {kind: member_type}}
          # This is a tuple.
          - regex: '\A[\w.]*Optional\[[^\[]*,'
    # It was spread over several lines, and would not fit on one.
    long:
      regex: '\n'
      not: {regex: '\A(?:[ \t\r]*\n *|[^\n]){0,64}\z'}
    long-optional: &opens-a-line {matches: long, regex: '\A[\w.]+\[\s*\n'}
    in-a-long-union:
      matches: in-a-union
      inside: {stopBy: {matches: union}, all: [{matches: union}, *opens-a-line]}
  rule: {pattern: 'Optional[$A]', matches: plain, not: {matches: long-optional}}
  constraints:
    A: {matches: operand, not: {any: [{matches: none}, {matches: has-none}]}}
  fix: $A | None
  metadata:
    astedit:
      allow: *same-structure
      given: &given-with-functions
        - from typing import Dict, FrozenSet, List, Optional, Set, Tuple, Type, Union
        - import collections, multiprocessing, tempfile, threading
- id: typing-optional
  valid:
    - "from typing import Optional\nx: Optional[None]"
    - "from typing import Optional\nx: Optional[callable]"
    - "from typing import Optional\nx: Optional[make()]"
    - "from typing import Optional\nimport datetime\nx: Optional[datetime]"
    - "from typing import Optional\ndef factory(): ...\nx: Optional[factory]"
    - "from typing import Optional\ntry:\n    from a import frame\nexcept ImportError:\n    frame = None\nx: Optional[frame]"
    - "from typing import Optional\nx: Optional[int] | 'Tree'"
    - "from typing import Optional\nX = Optional['Tree']"
    - "from typing import Optional\nNode = 'Tree'\nx: Optional[Node]"
    - "from typing import Optional\nfrom threading import Lock\nx: Optional[Lock]"
    - "from typing import Optional\nclass A:\n    date: Optional[date] = None"
    - "from typing import Optional\nclass A:\n    def int(self): ...\n    size: Optional[int]"
    - "from typing import Optional\ndef wrap(hint):\n    return Optional[hint]"
  cases:
    - {before: "from typing import Optional\nx: Optional[int]", after: "x: int | None"}
    - {before: "from typing import Optional\nX = Optional[a.B | C]", after: "X = a.B | C | None"}
    - before: "from asyncio import Lock\nfrom typing import Optional\nx: Optional[Lock]"
      after: "from asyncio import Lock\nx: Lock | None"

- <<: *union
  id: typing-optional-twice
  rule: {pattern: 'Optional[$A]', matches: plain}
  constraints:
    A: {matches: has-none}
  fix: $A
- id: typing-optional-twice
  valid: ["from typing import Optional\nx: Optional[list[int | None]]"]
  cases: [{before: "from typing import Optional\nx: Optional[int | None]", after: "x: int | None"}]

# Each member has a variable of its own, so that the other rules can rewrite it in the same pass. A variable that the
# union does not reach is unbound, and so is the `|` before it.
- &any-union
  <<: *union
  id: typing-union
  rule:
    all:
      - &members
        any:
          - pattern: Union[$A, $B]
          - pattern: Union[$A, $B, $C]
          - pattern: Union[$A, $B, $C, $D]
          - pattern: Union[$A, $B, $C, $D, $E]
          - pattern: Union[$A, $B, $C, $D, $E, $F]
          - pattern: Union[$A, $B, $C, $D, $E, $F, $G]
          - pattern: Union[$A, $B, $C, $D, $E, $F, $G, $H]
          - pattern: Union[$A, $B, $C, $D, $E, $F, $G, $H, $I]
          - pattern: Union[$A, $B, $C, $D, $E, $F, $G, $H, $I, $J]
          - pattern: Union[$A, $B, $C, $D, $E, $F, $G, $H, $I, $J, $K]
          - pattern: Union[$A, $B, $C, $D, $E, $F, $G, $H, $I, $J, $K, $L]
        matches: plain
      - &two-nones {not: {regex: '\A[^\[]*\[[\s(]*None[\s)]*,[\s(]*None\b'}}
      - not: {matches: long}
  constraints:
    A: &operand {matches: operand}
    B: *operand
    C: *operand
    D: *operand
    E: *operand
    F: *operand
    G: *operand
    H: *operand
    I: *operand
    J: *operand
    K: *operand
    L: *operand
  transform:
    OR_C: {replace: {source: $C, replace: '(?s).+', by: ' | '}}
    OR_D: {replace: {source: $D, replace: '(?s).+', by: ' | '}}
    OR_E: {replace: {source: $E, replace: '(?s).+', by: ' | '}}
    OR_F: {replace: {source: $F, replace: '(?s).+', by: ' | '}}
    OR_G: {replace: {source: $G, replace: '(?s).+', by: ' | '}}
    OR_H: {replace: {source: $H, replace: '(?s).+', by: ' | '}}
    OR_I: {replace: {source: $I, replace: '(?s).+', by: ' | '}}
    OR_J: {replace: {source: $J, replace: '(?s).+', by: ' | '}}
    OR_K: {replace: {source: $K, replace: '(?s).+', by: ' | '}}
    OR_L: {replace: {source: $L, replace: '(?s).+', by: ' | '}}
  fix: $A | $B$OR_C$C$OR_D$D$OR_E$E$OR_F$F$OR_G$G$OR_H$H$OR_I$I$OR_J$J$OR_K$K$OR_L$L
  metadata: {astedit: {given: *given-with-functions, allow: [changes-structure, unbound-variable]}}
- id: typing-union
  valid:
    - "from typing import Union\nX = Union[members]"
    - "from typing import Union\nX = Union[int, *members]"
    - "from typing import Union\nX = Union[int, 'Tree']"
    - "from typing import Union\nx: Union[None, None]"
    - "from typing import Union\nX = [*Union[A, B].__args__]"
    - "from typing import Union\nis_union = origin is Union"
  cases:
    - {before: "from typing import Union\nx: Union[int, str]", after: "x: int | str"}
    - {before: "from typing import Union\nX = Union[A, Union[B, C], None]", after: "X = A | B | C | None"}
    - {before: "from typing import Union\nx: Union[A, Union[B, C]]", after: "x: A | B | C"}
    - {before: "from typing import Union\nx: Union[\n    A,\n    B,\n]", after: "x: A | B"}

- &long-union
  <<: *any-union
  id: typing-long-union
  rule: {all: [*members, *two-nones, {matches: long}], not: {matches: in-a-long-union}}
  # Only a rewriter's line break gets the indentation of its place.
  rewriters: [{id: new-line, rule: {pattern: $_}, fix: "\n| "}]
  transform:
    OR_C: {rewrite: {source: $C, rewriters: [new-line], joinBy: ''}}
    OR_D: {rewrite: {source: $D, rewriters: [new-line], joinBy: ''}}
    OR_E: {rewrite: {source: $E, rewriters: [new-line], joinBy: ''}}
    OR_F: {rewrite: {source: $F, rewriters: [new-line], joinBy: ''}}
    OR_G: {rewrite: {source: $G, rewriters: [new-line], joinBy: ''}}
    OR_H: {rewrite: {source: $H, rewriters: [new-line], joinBy: ''}}
    OR_I: {rewrite: {source: $I, rewriters: [new-line], joinBy: ''}}
    OR_J: {rewrite: {source: $J, rewriters: [new-line], joinBy: ''}}
    OR_K: {rewrite: {source: $K, rewriters: [new-line], joinBy: ''}}
    OR_L: {rewrite: {source: $L, rewriters: [new-line], joinBy: ''}}
  fix: |-
    (
        $A
        | $B$OR_C$C$OR_D$D$OR_E$E$OR_F$F$OR_G$G$OR_H$H$OR_I$I$OR_J$J$OR_K$K$OR_L$L
    )
- id: typing-long-union
  valid: ["from typing import Union\nx: Union[\n    A,\n    B,\n]"]
  cases:
    - before: |
        from typing import Union
        class Shape:
            corner: Union[
                CornerWithALongName, RoundedCornerWithALongName,
                BevelledCornerWithALongName, None
            ]
      after: |
        class Shape:
            corner: (
                CornerWithALongName
                | RoundedCornerWithALongName
                | BevelledCornerWithALongName
                | None
            )

# The union around it has the parentheses.
- <<: *long-union
  id: typing-long-inner-union
  rule: {all: [*members, *two-nones, {matches: long}, {matches: in-a-long-union}]}
  fix: |-
    $A
    | $B$OR_C$C$OR_D$D$OR_E$E$OR_F$F$OR_G$G$OR_H$H$OR_I$I$OR_J$J$OR_K$K$OR_L$L
- id: typing-long-inner-union
  valid: ["from typing import Optional, Union\nx: Optional[Union[A, B]]"]
  cases:
    - before: |
        from typing import Optional, Union
        x: Optional[
            Union[
                CornerWithALongName, RoundedCornerWithALongName, BevelledCorner
            ]
        ]
      after: |
        from typing import Optional
        x: Optional[
            CornerWithALongName
            | RoundedCornerWithALongName
            | BevelledCorner
        ]

- <<: *union
  id: typing-long-optional
  rule: {pattern: 'Optional[$A]', all: [{matches: plain}, {matches: long-optional}]}
  fix: |-
    (
        $A
        | None
    )
- id: typing-long-optional
  valid: ["from typing import Optional\nx: Optional[\n    A\n]"]
  cases:
    - before: |
        from typing import Optional
        x: Optional[
            dict[KeyWithAVeryLongName, tuple[ValueWithAVeryLongName, AnotherValue]]
        ]
      after: |
        x: (
            dict[KeyWithAVeryLongName, tuple[ValueWithAVeryLongName, AnotherValue]]
            | None
        )

# The other rules cannot reach into the new string, so the rewriters do their work there.
- <<: *union
  id: typing-quoted-union
  rule:
    all:
      - any: [{pattern: 'Optional[$$$]'}, {pattern: 'Union[$$$]'}]
      - {matches: annotation, not: {any: [{matches: in-a-union}, {matches: spelling-matters}]}}
      - matches: quoted-member
      - pattern: $UNION
      - not:
          any:
            - inside:
                stopBy: {kind: block}
                any: [{kind: binary_operator}, {kind: union_type}, {kind: type_alias_statement}]
            - regex: '[*#\\(:]|None\s*,\s*None|Optional\[\s*None'
            - has: {stopBy: end, kind: string, not: {regex: '^["''][\w.,|\[\] ]+["'']$'}}
            - has: {stopBy: end, any: [{matches: function}, {matches: quoted-alias}]}
  constraints: {}
  rewriters:
    - id: optional
      rule: {pattern: 'Optional[$ONLY]'}
      transform:
        MEMBER:
          rewrite:
            source: $ONLY
            rewriters: &in-quotes [optional, union, string, inner-string, dict, frozenset, list, set, tuple, type]
      fix: $MEMBER | None
    - id: union
      rule: {pattern: 'Union[$$$MEMBERS]'}
      transform:
        JOINED: {rewrite: {source: $$$MEMBERS, rewriters: [member], joinBy: ' | '}}
      fix: $JOINED
    - id: member
      rule: {pattern: $MEMBER}
      transform:
        REWRITTEN: {rewrite: {source: $MEMBER, rewriters: *in-quotes}}
      fix: $REWRITTEN
    - id: string
      rule: {kind: string, pattern: $STRING, matches: quoted-type}
      transform:
        BARE: {substring: {source: $STRING, startChar: 1, endChar: -1}}
      fix: $BARE
    - id: inner-string
      rule: {kind: string, pattern: $STRING, not: {matches: quoted-type}}
      transform:
        BARE: {substring: {source: $STRING, startChar: 1, endChar: -1}}
      fix: "'$BARE'"
    - {id: dict, rule: {pattern: Dict}, fix: dict}
    - {id: frozenset, rule: {pattern: FrozenSet}, fix: frozenset}
    - {id: list, rule: {pattern: List}, fix: list}
    - {id: set, rule: {pattern: Set}, fix: set}
    - {id: tuple, rule: {pattern: Tuple}, fix: tuple}
    - {id: type, rule: {pattern: Type}, fix: type}
  transform:
    TEXT: {rewrite: {source: $UNION, rewriters: *in-quotes}}
  fix: '"$TEXT"'
- id: typing-quoted-union
  valid:
    - "from typing import Optional\nX = Optional['Tree']"
    - "from typing import Optional\nx: Optional['Tree'] | int"
    - "from typing import Union\nx: Union['Tree', *Others]"
  cases:
    - {before: "from typing import Optional\nx: Optional['Tree']", after: 'x: "Tree | None"'}
    - {before: "import typing as t\nx: t.Optional[t.Union['A', int]]", after: 'x: "A | int | None"'}
    - {before: "from typing import List, Union\nx: Union['A', List['B']]", after: 'x: "A | list[B]"'}
    - before: "from typing import Literal, Union\nx: Union['A', Literal[\"b\"]]"
      after: "from typing import Literal\nx: \"A | Literal['b']\""
