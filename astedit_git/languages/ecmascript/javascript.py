"""JavaScript, with JSX."""

from typing import TYPE_CHECKING

from .grammars import JAVASCRIPT
from .language import Ecmascript

if TYPE_CHECKING:
    from ..imports import Imports


class Javascript(Ecmascript):
    grammar = JAVASCRIPT

    def imports(self) -> "Imports":
        from .imports import JavascriptImports

        return JavascriptImports(self.grammar)


LANGUAGE = Javascript()
