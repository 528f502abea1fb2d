"""Looks at the imports that a file would have once it is merged.

A replay adds and removes imports by what one side needs. The other side may have come to need one that goes, or have
added the same one in another place, and git would merge either without a conflict.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from ..git.repository import Repository
from ..languages.base import Home
from ..languages.catalog import WITH_NAMES, language_by_extension, load_language
from ..languages.names import Meaning, Names
from ..syntax.depth import is_bracketed_too_deeply
from ..syntax.tree import Tree
from ..text import diffs
from ..text.source import Source, why_unreadable
from .call import Role
from .files import File, read_versions


def mark_broken_imports(repository: Repository, files: Sequence[File]) -> None:
    """Give an obstacle to each file whose rewritten versions would merge into wrong imports."""
    whole = [file for file in files if len(file.versions) == len(Role) and not file.obstacle]
    rewritten = [file for file in whole if any(version.is_rewritten for version in file.versions.values())]
    suspects = [file for file in rewritten if language_by_extension(file.path) in WITH_NAMES]
    read_versions(repository, [version for file in suspects for version in file.versions.values()])
    for file in suspects:
        base, ours, theirs = (file.versions[role].contents for role in Role)
        merged = diffs.merge(base, ours, theirs)
        if merged is None or merged in (ours, theirs):
            continue
        texts = (merged, ours, theirs)
        if not any(why_unreadable(text) or is_bracketed_too_deeply(text) for text in texts):
            in_result, *in_sides = (_names_in(file.path, text) for text in texts)
            file.obstacle = next(_faults(in_result, in_sides), "")


def _names_in(path: str, data: bytes) -> Names:
    name = language_by_extension(path)
    assert name is not None
    language = load_language(name)
    imports = language.imports(Tree(Source(data).text, language.grammar), Home(path))
    assert imports is not None
    return imports.names


def _faults(result: Names, sides: Sequence[Names]) -> Iterator[str]:
    """What is wrong with the imports of the result, and with those of neither side."""
    for name in sorted({imported.name for side in sides for imported in side.imports if imported.name}):
        if _has_unbound_use(result, name) and not any(_has_unbound_use(side, name) for side in sides):
            yield f"the replay would leave {name} without its import"
    on_a_side = [_at_the_top(side) for side in sides]
    for (name, module), count in _at_the_top(result).items():
        if count > max(1, *(counts[name, module] for counts in on_a_side)):
            yield f"the replay would import {name} twice"


def _has_unbound_use(names: Names, name: str) -> bool:
    return any(not names.lookup(name, use) for use in names.uses(name))


def _at_the_top(names: Names) -> Counter[tuple[str, Meaning]]:
    """How often the top level imports each name from each module."""
    at_the_top = (one for one in names.imports if one.name and not names.is_local(names.scope_of_import(one)))
    return Counter((imported.name, imported.module) for imported in at_the_top)
