"""What the names in a file mean, as far as the file itself can tell.

A *meaning* is a path from a module to one of its members. After `import os.path as osp`, the expressions `osp.exists`
and `os.path.exists` both mean `("os", "path", "exists")`. A *binding* gives a name its value in one scope, and only
a binding by an import has a known meaning.

Each language says what binds a name and which scopes a use can see. Nothing is worked out until a name is asked
about, so the cost is that of the name's occurrences, not of the file.
"""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import ClassVar, NamedTuple

from ..syntax.engine import ERROR
from ..syntax.node import Node
from ..syntax.tree import Tree
from ..text.edits import Span
from .base import Home

Meaning = tuple[str, ...]

#: The module of the names that need no import. No real module can be spelt like this.
BUILTINS = "<builtins>"

WORD = re.compile(r"(?:\$|[^\W\d])[\w$]*")
_ANY_WORD = re.compile(r"[\w$]+")
#: After searching the text for this many names, it is quicker to list all of its words.
_MOST_SEARCHES = 200


class Form(Enum):
    """What an import takes from its module."""

    #: The module itself: `import a.b`, `import * as a from "a"`, `require("a")`.
    MODULE = auto()
    #: The default export of an ES module.
    DEFAULT = auto()
    MEMBER = auto()
    #: Every name that the module has, as `from a import *` does.
    EVERYTHING = auto()
    #: Nothing. It only loads the module.
    NOTHING = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Import:
    """One item of an import statement."""

    #: The name that it binds; empty if it binds none of its own.
    name: str
    meaning: Meaning
    #: The module that it loads. `import a.b` loads `a.b`, although it binds `a`.
    module: Meaning
    form: Form
    statement: Node
    #: The part of the statement that is this import alone.
    item: Node
    is_relative: bool = False
    #: It is gone when the program runs.
    is_type_only: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Binding:
    """One place at which a name gets a value."""

    node: Node
    #: The node whose code can see it.
    scope: Node
    imported: Import | None = None


class Clash(NamedTuple):
    """Two occurrences of a name that the language does not allow together."""

    first: Node
    second: Node
    #: What is wrong with the name, as in "declared twice".
    problem: str

    @classmethod
    def declared_twice(cls, first: Node, second: Node) -> "Clash":
        return cls(first, second, "declared twice")


class Certainty(Enum):
    """Whether an expression has some meaning."""

    YES = auto()
    MAYBE = auto()
    NO = auto()


class Reference(NamedTuple):
    """An expression that has, or may have, some meaning: a name, with any members after it."""

    node: Node
    #: Where its first name starts. The grammar may have made something before that a part of the node.
    start: int
    #: Its text, without white space or comments.
    spelling: str
    is_certain: bool
    #: The imports that its first name may come from.
    through: tuple[Import, ...] = ()
    #: False where other text would change more than this use, as in `export { name }`.
    can_be_replaced: bool = True
    #: It starts with the very call that loads its module, as `require("a").b` does.
    loads_its_module: bool = False


class Member(NamedTuple):
    """The expression `a.b`, as seen from `a`."""

    node: Node
    name: str


class Names(ABC):
    """The names of one file."""

    #: The kinds of node that can be a variable.
    variable_kinds: Sequence[str]
    builtins: ClassVar[frozenset[str]]

    def __init__(self, tree: Tree, home: Home) -> None:
        self.tree = tree
        self.home = home
        self._occurrences: dict[str, list[Node]] = {}
        self._bindings: dict[str, dict[Node, list[Binding]]] = {}
        self._references: dict[tuple[Meaning, str], list[Reference]] = {}
        self._uses_by_import: dict[str, dict[Import, list[Node]]] = {}
        self._is_unparsed: dict[str, bool] = {}
        self._names_leading_to: dict[Meaning, list[str]] = {}

    # What each language provides

    @abstractmethod
    def _read_imports(self) -> Iterator[Import]:
        """Every import of the file, at any depth, in order."""

    @abstractmethod
    def _scope_declared_by(self, name: Node) -> Node | None:
        """The scope in which this occurrence binds its name, other than by an import; None if it binds nothing."""

    @abstractmethod
    def scope_of_import(self, imported: Import) -> Node:
        """The scope in which an import binds its name."""

    @abstractmethod
    def is_use(self, name: Node) -> bool:
        """Whether this occurrence reads a variable. A declaration, a member's name and a keyword argument do not."""

    @abstractmethod
    def lookup(self, name: str, at: Node) -> list[Binding]:
        """The bindings that a use of the name at this node would get its value from."""

    @abstractmethod
    def member_after(self, node: Node) -> Member | None:
        """The access of a member that directly follows an expression."""

    def possible_declarations(self, name: str) -> Iterable[Span]:
        """In order, the places where the text alone does not show that a name is not declared. It needs no tree."""
        return self.words(name)

    def may_be_overridden(self, name: str, at: Node, meaning: Meaning | None) -> bool:
        """Whether something that names no names, such as `import *`, may give a name another value at this node.

        `meaning` is what it has otherwise; None if nothing binds it.
        """
        return False

    def mentions_in_text(self, name: str) -> list[Span]:
        """The places where a string or a comment uses a name as code does, as in a quoted annotation."""
        return []

    def can_replace(self, node: Node) -> bool:
        """Whether an expression is no more than a use, so that other text can take its place."""
        return True

    def _nameless_starts(self, meaning: Meaning) -> Iterator[tuple[Node, Meaning]]:
        """Expressions that are a module without a name being bound, as `require("a")` is, if they lead to a meaning."""
        return iter(())

    def is_read(self, name: Node) -> bool:
        """Whether this occurrence needs the variable's value, even if it binds the name too."""
        return self.is_use(name)

    def is_assigned(self, name: Node) -> bool:
        """Whether this occurrence gives a variable a value without binding its name."""
        return False

    def declarations_seen(self, name: str, at: Node) -> list[Binding]:
        """All that declares the variable which the name stands for at this node."""
        return self.lookup(name, at)

    def is_local(self, scope: Node) -> bool:
        return scope.parent is not None

    def hides_a_shared_name(self, binding: Binding) -> bool:
        """Whether a binding hides a builtin, or as a local anything at the top of the file.

        An import that has a builtin's name is nearly always another form of the same thing.
        """
        name = binding.imported.name if binding.imported else binding.node.text
        if not self.is_local(binding.scope):
            return name in self.builtins and binding.imported is None
        at_the_top = self.bindings(name).get(self.tree.root, [])
        if binding.imported and at_the_top:
            return any(not one.imported or one.imported.meaning != binding.imported.meaning for one in at_the_top)
        return bool(at_the_top) or name in self.builtins

    def takes_any_value(self, name: Node) -> bool:
        """Whether a name stands in the pattern of a `case`, where it captures the value and is not compared with it."""
        return False

    def clashes(self, name: str) -> Iterator[Clash]:
        """What the language refuses about a name's declarations."""
        return iter(())

    # What follows from that

    def scope_declared_by(self, name: Node) -> Node | None:
        """The scope in which this occurrence binds its name, by an import or otherwise."""
        if scope := self._scope_declared_by(name):
            return scope
        if self.is_use(name):
            return None
        imports = (one for one in self.imports if one.name == name.text and one.item.span.covers(name.span))
        return next(map(self.scope_of_import, imports), None)

    def declares(self, name: Node) -> bool:
        """Whether this occurrence binds its name, other than by an import."""
        return name.kind in self.variable_kinds and self._scope_declared_by(name) is not None

    def variables_in(self, span: Span) -> Iterator[Node]:
        """The nodes in a span that could be variables, in order."""
        return self._variables_at(Span(*found.span()) for found in WORD.finditer(self.tree.text, *span))

    @cached_property
    def imports(self) -> list[Import]:
        return list(self._read_imports())

    def words(self, name: str) -> Iterator[Span]:
        """Every place where a name stands as a whole word, strings and comments included."""
        text = self.tree.text
        if max(len(self._occurrences), len(self._bindings)) > _MOST_SEARCHES and _ANY_WORD.fullmatch(name):
            yield from (Span(start, start + len(name)) for start in self._starts_by_word.get(name, ()))
            return
        # A search that starts with the word itself is many times quicker than one that first looks behind.
        for found in re.finditer(rf"{re.escape(name)}(?![\w$])", text):
            before = text[max(0, found.start() - 1) : found.start()]
            if not (before.isalnum() or before in ("_", "$")):
                yield Span(*found.span())

    @cached_property
    def _starts_by_word(self) -> dict[str, list[int]]:
        starts = defaultdict(list)
        for found in _ANY_WORD.finditer(self.tree.text):
            starts[found[0]].append(found.start())
        return starts

    def occurrences(self, name: str) -> list[Node]:
        """The nodes with this name that could be variables, in order."""
        if name not in self._occurrences:
            self._occurrences[name] = list(self._occurring_at(name, self.words(name)))
        return self._occurrences[name]

    def _occurring_at(self, name: str, words: Iterable[Span]) -> Iterator[Node]:
        return self._variables_at(words)

    def _variables_at(self, words: Iterable[Span]) -> Iterator[Node]:
        for word in words:
            node = self.tree.locate(*word)
            if node.kind in self.variable_kinds and node.span == word:
                yield node

    def uses(self, name: str) -> list[Node]:
        return [node for node in self.occurrences(name) if self.is_use(node)]

    def bindings(self, name: str) -> dict[Node, list[Binding]]:
        """A name's bindings, by scope."""
        if name not in self._bindings:
            by_scope: dict[Node, list[Binding]] = {}
            for binding in self._read_bindings(name):
                by_scope.setdefault(binding.scope, []).append(binding)
            self._bindings[name] = by_scope
        return self._bindings[name]

    def _read_bindings(self, name: str) -> Iterator[Binding]:
        for imported in self.imports:
            if imported.name == name:
                yield Binding(imported.item, self.scope_of_import(imported), imported)
        for node in self._occurring_at(name, self.possible_declarations(name)):
            if scope := self._scope_declared_by(node):
                yield Binding(node, scope)

    def imports_behind(self, name: str, at: Node) -> tuple[Import, ...]:
        return tuple(binding.imported for binding in self.lookup(name, at) if binding.imported)

    def uses_of(self, imported: Import) -> list[Node]:
        """The uses that may get their value from an import."""
        name = imported.name
        if name not in self._uses_by_import:
            found = defaultdict(list)
            for use in self.uses(name):
                for one in self.imports_behind(name, use):
                    found[one].append(use)
            self._uses_by_import[name] = found
        return self._uses_by_import[name].get(imported, [])

    def has_use_of(self, imported: Import) -> bool:
        return bool(self.uses_of(imported))

    def is_in_unparsed_code(self, name: str) -> bool:
        """Whether a name stands in code with a syntax error, where its uses cannot be told."""
        if name not in self._is_unparsed:
            words = (self.tree.locate(*word) for word in self.words(name))
            self._is_unparsed[name] = any(above.kind == ERROR for word in words for above in word.lineage())
        return self._is_unparsed[name]

    def names_leading_to(self, meaning: Meaning) -> list[str]:
        """The imported names that are a meaning or the start of it."""
        if meaning not in self._names_leading_to:
            names = (one.name for one in self.imports if one.name and starts_with(meaning, one.meaning))
            self._names_leading_to[meaning] = list(dict.fromkeys(names))
        return self._names_leading_to[meaning]

    def is_ambiguous(self, spelling: str, references: Container[int]) -> bool:
        """Whether the file has a spelling anywhere but at these offsets, so that it can mean something else."""
        name, *members = spelling.split(".")
        for node in self.occurrences(name):
            if node.start in references or not (self.is_use(node) or self._scope_declared_by(node)):
                continue
            if any(list(found) == members for _, found in self._chains_from(node, most=len(members))):
                return True
        return False

    def references(self, meaning: Meaning, usual_name: str = "") -> list[Reference]:
        """The expressions that have or may have a meaning, in order.

        `usual_name` is the first name of the meaning's usual spelling, which an `import *` may have brought in.
        """
        key = (meaning, usual_name)
        if key not in self._references:
            found = [*self._references_by_name(meaning, usual_name), *self._nameless_references(meaning)]
            self._references[key] = sorted(found, key=lambda reference: reference.start)
        return self._references[key]

    def _references_by_name(self, meaning: Meaning, usual_name: str) -> Iterator[Reference]:
        for name in self._first_names(meaning, usual_name):
            for use in self.uses(name):
                bindings = self.lookup(name, use)
                through = tuple(binding.imported for binding in bindings if binding.imported)
                for node, members in self._chains_from(use, most=len(meaning)):
                    certainty = self._certainty(use, members, bindings, meaning, usual_name)
                    if certainty is not Certainty.NO:
                        spelling = ".".join((name, *members))
                        is_certain = certainty is Certainty.YES
                        yield Reference(node, use.start, spelling, is_certain, through, self.can_replace(node))
                        break

    def _nameless_references(self, meaning: Meaning) -> Iterator[Reference]:
        for start, module in self._nameless_starts(meaning):
            for node, members in self._chains_from(start, most=len(meaning)):
                if (*module, *members) == meaning:
                    spelling = ".".join((start.text, *members))
                    yield Reference(node, start.start, spelling, is_certain=True, loads_its_module=True)

    def _first_names(self, meaning: Meaning, usual_name: str) -> list[str]:
        """The names with which an expression of this meaning could start."""
        names = []
        if meaning[0] == BUILTINS:
            names.append(meaning[1])
        for imported in self.imports:
            if imported.form is Form.EVERYTHING:
                names += [usual_name, *_after(imported.module, meaning)[:1]]
            elif (
                (imported.is_relative and meaning[0] != BUILTINS)
                or _after(imported.meaning, meaning)
                or imported.meaning == meaning
            ):
                names.append(imported.name)
        return [name for name in dict.fromkeys(names) if name]

    def _chains_from(self, start: Node, most: int) -> Iterator[tuple[Node, tuple[str, ...]]]:
        """An expression, and then each longer one that adds a member, with the names of those members."""
        node = start
        members: tuple[str, ...] = ()
        yield node, members
        while len(members) < most and (member := self.member_after(node)):
            node = member.node
            members = (*members, member.name)
            yield node, members

    def _certainty(
        self, use: Node, members: Meaning, bindings: Sequence[Binding], meaning: Meaning, usual_name: str
    ) -> Certainty:
        """Whether a name with these bindings, followed by these members, has a meaning."""
        name = use.text
        if not bindings:
            return self._certainty_of_unbound(use, members, meaning, usual_name)
        imports = [binding.imported for binding in bindings if binding.imported]
        agreeing = [imported for imported in imports if (*imported.meaning, *members) == meaning]
        if len(agreeing) == len(bindings):
            is_overridden = self.may_be_overridden(name, use, agreeing[0].meaning)
            return Certainty.MAYBE if is_overridden else Certainty.YES
        if agreeing or any(self._may_be_misplaced(imported, members, meaning) for imported in imports):
            return Certainty.MAYBE
        return Certainty.NO

    def _certainty_of_unbound(self, use: Node, members: Meaning, meaning: Meaning, usual_name: str) -> Certainty:
        spelt = (use.text, *members)
        is_overridden = self.may_be_overridden(use.text, use, None)
        if (BUILTINS, *spelt) == meaning:
            return Certainty.MAYBE if is_overridden else Certainty.YES
        if not is_overridden:
            return Certainty.NO
        is_usual_spelling = use.text == usual_name and meaning[-len(spelt) :] == spelt
        modules = (imported.module for imported in self.imports if imported.form is Form.EVERYTHING)
        if is_usual_spelling or any((*module, *spelt) == meaning for module in modules):
            return Certainty.MAYBE
        return Certainty.NO

    def _may_be_misplaced(self, imported: Import, members: Meaning, meaning: Meaning) -> bool:
        """Whether a relative import would have a meaning if the file's package were not where its path suggests."""
        return False


def _after(start: Meaning, whole: Meaning) -> Meaning:
    """The rest of a meaning after its start; empty if it does not start so."""
    return whole[len(start) :] if starts_with(whole, start) else ()


def starts_with(whole: Meaning, start: Meaning) -> bool:
    return whole[: len(start)] == start


def is_in_field(node: Node, *fields: str) -> bool:
    """Whether a node is one of these fields of its parent."""
    if node.parent is None:
        return False
    return any(child == node.sg for field in fields for child in node.parent.sg.field_children(field))


def field_of(node: Node, field: str) -> Node | None:
    """The child that is this field of a node."""
    sg = node.sg.field(field)
    if sg is None:
        return None
    return next((child for child in node.children if child.sg == sg), None)


def steps_up(node: Node) -> Iterator[tuple[Node, Node]]:
    """Each ancestor of a node, innermost first, with the child through which it is reached."""
    while node.parent is not None:
        yield node.parent, node
        node = node.parent
