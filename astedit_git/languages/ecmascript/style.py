"""How a file writes its imports: in which module system, and with which quotes, semicolons and spaces.

A rule can spell an import in either system. What the file leaves open is as the rule has it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from ...syntax.node import Node
from ..names import Form, Import
from . import statements
from .names import EcmascriptNames

_ENDED_BY_SEMICOLON_KINDS = ("expression_statement", "lexical_declaration", "variable_declaration", "return_statement")
_ES_ONLY = re.compile(r"\bimport(?=\.meta\b)")
_COMMONJS_EXPORT = re.compile(r"\bmodule(?=\.exports\b)|\bexports(?=[.\[])")
_COMMONJS_WORD = re.compile(r"\b(require|__dirname|__filename)\b")
#: Without a semicolon, a `require` would run on into such a line.
_CONTINUING_LINE = re.compile(r"^[(\[`+-]", re.MULTILINE)


class System(Enum):
    ES_MODULES = auto()
    COMMONJS = auto()


@dataclass(frozen=True, slots=True)
class Style:
    """One way to write imports."""

    system: System
    quote: str
    semicolon: str
    #: What stands inside braces.
    padding: str
    #: `const` or `var`.
    keyword: str
    #: A whole module is imported with TypeScript's `import a = require("a")`.
    has_import_equals: bool

    def statements(self, wanted: Sequence[Import], specifier: str) -> list[str]:
        """The statements for some imports of one module and of one form."""
        source = f"{self.quote}{specifier}{self.quote}"
        groups = [wanted] if wanted[0].form is Form.MEMBER else [[one] for one in wanted]
        # A type is gone when the program runs, so it is imported alike in both systems.
        is_required = self.system is System.COMMONJS and not wanted[0].is_type_only
        write = self._require if is_required else self._import
        return [write(group, source) + self.semicolon for group in groups]

    def _require(self, wanted: Sequence[Import], source: str) -> str:
        first = wanted[0]
        if first.form is Form.NOTHING:
            return f"require({source})"
        target = self.braces(wanted, System.COMMONJS) if first.form is Form.MEMBER else first.name
        members = "".join(f".{member}" for member in first.meaning[1:-1])
        return f"{self.keyword} {target} = require({source}){members}"

    def _import(self, wanted: Sequence[Import], source: str) -> str:
        first = wanted[0]
        attributes = "".join(f" {item.text}" for item in first.statement.items if item.kind == "import_attribute")
        if first.form is Form.NOTHING:
            return f"import {source}{attributes}"
        keyword = "import type" if statements.is_type_statement(first) else "import"
        if first.form is Form.MEMBER:
            target = self.braces(wanted, System.ES_MODULES)
        elif self.has_import_equals:
            return f"{keyword} {first.name} = require({source})"
        else:
            target = f"* as {first.name}" if first.item.kind == "namespace_import" else first.name
        return f"{keyword} {target} from {source}{attributes}"

    def braces(self, wanted: Sequence[Import], system: System) -> str:
        return f"{{{self.padding}{', '.join(item_texts(wanted, system))}{self.padding}}}"


def item_texts(wanted: Sequence[Import], system: System) -> list[str]:
    """Some imports as they stand in braces, in order."""
    return sorted((_item_text(one, system) for one in wanted), key=item_order)


def _item_text(wanted: Import, system: System) -> str:
    member = wanted.meaning[-1]
    prefix = "type " if wanted.is_type_only and not statements.is_type_statement(wanted) else ""
    if member == wanted.name:
        return prefix + member
    if not re.fullmatch(r"[\w$]+", member):
        member = f'"{member}"'
    return f"{prefix}{member} as {wanted.name}" if system is System.ES_MODULES else f"{member}: {wanted.name}"


def item_order(text: str) -> tuple[str]:
    return (text.removeprefix("type ").lower(),)


def system_of(imported: Import) -> System:
    return System.ES_MODULES if statements.is_hoisted(imported) else System.COMMONJS


class Habits:
    """What one file shows of its style."""

    def __init__(self, names: EcmascriptNames) -> None:
        self._names = names
        self._tree = names.tree
        self._styles: dict[Node, Style] = {}

    def style_for(self, wanted: Import) -> Style:
        if wanted.statement not in self._styles:
            self._styles[wanted.statement] = self._find_style(wanted)
        return self._styles[wanted.statement]

    def _find_style(self, wanted: Import) -> Style:
        system = self.system or system_of(wanted)
        own = sorted(self._names.imports, key=lambda imported: system_of(imported) is not system)
        models = [*own, wanted]
        return Style(
            system=system,
            quote=self._quote(own, wanted),
            semicolon=self._semicolon(own, wanted, system),
            padding=_padding(models),
            keyword="var" if models[0].statement.kind == "variable_declaration" else "const",
            has_import_equals=self._has_import_equals,
        )

    @cached_property
    def system(self) -> System | None:
        """The file's module system, if anything shows it."""
        path = self._names.home.path.lower()
        if path.endswith(".cjs"):
            return System.COMMONJS
        if self._names.has_module_syntax or path.endswith((".mjs", ".mts")) or any(self._words(_ES_ONLY)):
            return System.ES_MODULES
        if self._has_global(_COMMONJS_EXPORT):
            return System.COMMONJS
        if self._names.is_typescript and not path.endswith(".cts"):
            # TypeScript compiles `import` to whichever system its project has, and a `require` has no type.
            return System.ES_MODULES
        if self._has_global(_COMMONJS_WORD):
            return System.COMMONJS
        return System.ES_MODULES if self._names.is_typescript else None

    def _words(self, pattern: re.Pattern[str]) -> Iterator[Node]:
        nodes = (self._tree.locate(*found.span()) for found in pattern.finditer(self._tree.text))
        return (node for node in nodes if node.kind in ("identifier", "import"))

    def _has_global(self, pattern: re.Pattern[str]) -> bool:
        return any(not self._names.is_declared(word) for word in self._words(pattern))

    @cached_property
    def _has_import_equals(self) -> bool:
        if not self._names.is_typescript:
            return False
        whole = [one for one in self._names.imports if statements.is_hoisted(one) and one.form is not Form.MEMBER]
        if not whole:
            return self._names.home.path.endswith(".cts")
        return all(one.item.kind == "import_require_clause" for one in whole)

    def _quote(self, own: Sequence[Import], wanted: Import) -> str:
        for imported in own:
            if found := re.search("[\"']", imported.statement.text):
                return found[0]
        return "'" if "'" in wanted.statement.text else '"'

    def _semicolon(self, own: Sequence[Import], wanted: Import, system: System) -> str:
        is_open_ended = system is System.COMMONJS or self._has_import_equals
        if is_open_ended and _CONTINUING_LINE.search(self._tree.text):
            return ";"
        plain = (node for node in self._tree.root.items if node.kind in _ENDED_BY_SEMICOLON_KINDS)
        model = own[0].statement if own else next(plain, wanted.statement)
        # In `a\n;[b] = c` the semicolon is the next line's.
        return ";" if model.ends_in_semicolon and not model.text[-2].isspace() else ""


def _padding(models: Sequence[Import]) -> str:
    """That of the first braces which are on one line."""
    texts = (braces.text for braces in map(statements.braces_of, models) if braces)
    first = next((text for text in texts if "\n" not in text), "{ }")
    return " " if first[1].isspace() else ""
