"""JavaScript, with JSX."""

from . import routine
from .grammars import JAVASCRIPT
from .language import Ecmascript


class Javascript(Ecmascript):
    grammar = JAVASCRIPT
    routine = routine.JAVASCRIPT


LANGUAGE = Javascript()
