"""TypeScript with JSX."""

from .grammars import TSX
from .language import Ecmascript


class Tsx(Ecmascript):
    grammar = TSX


LANGUAGE = Tsx()
