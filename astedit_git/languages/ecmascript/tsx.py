"""TypeScript with JSX."""

from .grammars import TSX
from .typescript import Typescript


class Tsx(Typescript):
    grammar = TSX


LANGUAGE = Tsx()
