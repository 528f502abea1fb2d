"""TypeScript without JSX."""

from .grammars import TYPESCRIPT
from .language import Ecmascript


class Typescript(Ecmascript):
    grammar = TYPESCRIPT


LANGUAGE = Typescript()
