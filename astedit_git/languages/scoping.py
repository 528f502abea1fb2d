"""A table of a language's scopes and declarations, for a language whose imports the tool does not follow.

Each table maps the kind of a name's parent to the field in which the name has to stand; None means any.
"""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ..syntax.node import Node

Fields = Mapping[str, str | None]


class Redeclaring(Enum):
    """What becomes of a second local variable of the same name."""

    #: It is the same variable.
    ASSIGNS = auto()
    #: It hides the first from there on.
    SHADOWS = auto()
    REFUSED_IN_SCOPE = auto()
    #: It is refused in a block further in too, and with the next value even in a lambda.
    REFUSED_IN_BLOCKS = auto()
    REFUSED_IN_FUNCTION = auto()


class Scoping(NamedTuple):
    """What declares a variable, and who can see it."""

    variable_kinds: Sequence[str]
    scope_kinds: Sequence[str]
    redeclaring: Redeclaring
    #: What declares a name in the nearest scope, which may be that very node.
    declared_in: Fields
    #: What declares a name in the scope around itself, as a function does its own.
    defined_in: Fields = {}
    #: What declares a name unless it can already see one.
    assigned_in: Fields = {}
    #: What can stand between a name and any of those.
    patterns_in: Fields = {}
    #: Where a name is no variable, but a member or a label.
    members_in: Fields = {}
    #: Scopes such as classes, whose names are no locals and can be seen from their start.
    shared_scope_kinds: Sequence[str] = ()
    #: Patterns that a value is compared with, unless they are a new name.
    case_kinds: Sequence[str] = ()
    #: A lambda may use a local from outside it only if that is never assigned again.
    captures_only_constants: bool = False
    #: A regular expression for a use inside a string, such as a format's. `@` is the name.
    in_strings: str = ""
    #: Whether a name in a pattern is a constant to compare with, so that it declares nothing.
    is_constant: Callable[[Node], bool] = lambda name: False
    #: Whether the code in a scope can see the local variable of this name around it.
    sees_outside: Callable[[Node, str], bool] = lambda scope, name: True
