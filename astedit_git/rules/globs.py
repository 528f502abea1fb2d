"""Path globs as ast-grep reads them: `*` crosses folders, and `{a,b}` gives alternatives."""

import re
from functools import cache
from typing import NamedTuple

from ..errors import RuleError


class Glob(NamedTuple):
    pattern: str
    ignore_case: bool = False

    def matches(self, path: str) -> bool:
        return _compile(self).match(path) is not None

    def check(self) -> "Glob":
        _compile(self)
        return self


@cache
def _compile(glob: Glob) -> re.Pattern[str]:
    from wcmatch import fnmatch

    # `**/` also stands for no folder at all.
    pattern = re.sub(r"(?<![^/{,])\*\*/", "?(*/)", re.sub(r"[()|]", r"\\\g<0>", glob.pattern))
    flags = fnmatch.BRACE | fnmatch.DOTMATCH | fnmatch.EXTMATCH | fnmatch.FORCEUNIX
    flags |= fnmatch.IGNORECASE if glob.ignore_case else fnmatch.CASE
    try:
        alternatives, _ = fnmatch.translate(pattern.removeprefix("./"), flags=flags)
        return re.compile("|".join(alternatives) or "(?!)")
    except Exception as error:  # wcmatch's limit error has no public name.
        raise RuleError(f"bad glob '{glob.pattern}': {error}", "write it as several globs") from None
