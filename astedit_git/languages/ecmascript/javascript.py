"""JavaScript, with JSX."""

from .grammars import JAVASCRIPT
from .language import Ecmascript


class Javascript(Ecmascript):
    grammar = JAVASCRIPT


LANGUAGE = Javascript()
