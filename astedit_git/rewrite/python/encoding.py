"""The encoding that a Python file declares for itself."""

import re

_DECLARATION = re.compile(r"(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)")


def declares_other_than_utf8(text: str) -> bool:
    """Such a file may hold only ASCII today, but Python would misread any other letter that is added as UTF-8."""
    declared = _DECLARATION.match(text[:1000])
    return declared is not None and not re.fullmatch(r"utf[-_]?8([-_].*)?", declared[1], re.IGNORECASE)
