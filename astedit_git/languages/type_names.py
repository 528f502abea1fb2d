"""For the grammars that give a name other kinds of node where it stands for a type."""

import re

from ..syntax import engine
from ..syntax.engine import Json


def as_a_type(fragment: str, plain: str, dotted: str) -> list[Json]:
    """The rule for a pattern that is only a name, such as `Reader` or `io.Reader`, where that is a type."""
    if not re.fullmatch(r"\w+(\.\w+)*", fragment):
        return []
    if "." in fragment:
        return [{"kind": dotted, "regex": engine.exactly(fragment)}]
    return [{"kind": plain, "regex": engine.exactly(fragment), "not": {"inside": {"kind": dotted}}}]
