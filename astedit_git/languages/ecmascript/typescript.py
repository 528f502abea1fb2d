"""TypeScript without JSX."""

from collections.abc import Iterable

from ...syntax.engine import Json
from ...syntax.node import Node
from ...syntax.tree import Tree
from .. import type_names
from . import misreadings, routine
from .grammars import TYPESCRIPT
from .language import Ecmascript


class Typescript(Ecmascript):
    grammar = TYPESCRIPT
    routine = routine.TYPESCRIPT

    def other_shapes(self, fragment: str, tree: Tree, constraints: Json) -> Iterable[Json]:
        as_a_type = type_names.as_a_type(fragment, plain="type_identifier", dotted="nested_type_identifier")
        misread = misreadings.after_an_operator(fragment, tree)
        return [*super().other_shapes(fragment, tree, constraints), *as_a_type, *misread]

    def misread_lead(self, node: Node) -> int:
        return misreadings.misread_lead(node)


LANGUAGE = Typescript()
