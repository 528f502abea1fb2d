"""Says whether a file declares a name that a routine change counts on, so that the change needs the full check.

There are two ways to tell. `Watcher` has the file's tree, and asks about one place. `may_declare` has only its text, so
it has to say yes wherever a `Watcher` would for any place. Both do wherever `meaning/bindings` would hold a change.
"""

from collections.abc import Iterable
from functools import cached_property

from ...languages.base import Home, Language
from ...languages.names import Names
from ...syntax.node import Node
from ...syntax.tree import Tree
from ..match.hits import Hit
from ..meaning.bindings import Watched
from ..names.file import File
from .alone import Checked
from .excerpt import Excerpt


class Watcher:
    """The names of one file that has been parsed."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._doubtful_scopes: dict[str, set[Node]] = {}

    @cached_property
    def _names(self) -> Names:
        names = self._file.language.names(self._file.tree, self._file.home)
        assert names is not None, "a language with routine matches has names"
        return names

    def has_doubts(self, checked: Checked, hit: Hit) -> bool:
        site, watched = checked.change.site, checked.watched
        if watched.renamed and self._names.bindings(watched.renamed):
            return True
        if not watched.read:
            return False
        imported = {one.name for one in (*site.imports.wanted, *site.imports.reused)}
        return any(self._may_be_hidden(name, hit) for name in watched.read - imported)

    def _may_be_hidden(self, name: str, hit: Hit) -> bool:
        if name not in self._doubtful_scopes:
            self._doubtful_scopes[name] = _scopes_that_may_hide(name, self._names)
        scopes = self._doubtful_scopes[name]
        if not scopes:
            return False
        # A declaration may be seen outside its scope's node, as a type parameter is outside its brackets.
        seen = (binding.scope for binding in self._names.declarations_seen(name, hit.node))
        return not scopes.isdisjoint([*hit.node.lineage(), *seen])


def _scopes_that_may_hide(name: str, names: Names) -> set[Node]:
    if name not in names.tree.text:
        return set()
    by_scope = names.bindings(name)
    if name in names.builtins:
        return set(by_scope)
    if not any(map(names.is_local, by_scope)):
        return set()
    return {scope for scope, some in by_scope.items() if names.is_local(scope) or not all(one.imported for one in some)}


def may_declare(whole: Tree, watched: Iterable[Watched], language: Language, home: Home) -> bool:
    """Whether a file may declare a name that routine changes count on. It parses only the parts with that name.

    An import at the top of the file is what a fix means by its name, unless that is a builtin's.
    """
    renamed = {one.renamed for one in watched if one.renamed}
    wanted = renamed.union(*(one.read for one in watched))
    unparsed = language.names(whole, home)
    assert unparsed is not None
    offsets = sorted(
        word.start for name in wanted if name in whole.text for word in unparsed.possible_declarations(name)
    )
    if not offsets:
        return False
    parts = language.parts_at(whole.text, offsets)
    excerpt = None if parts is None else Excerpt.of(whole.text, parts, language)
    names = None if excerpt is None else language.names(excerpt.tree, home)
    if names is None or names.tree.errors:
        return True
    for name in wanted:
        for binding in (binding for some in names.bindings(name).values() for binding in some):
            is_imported_at_the_top = binding.imported and binding.imported.statement.parent is names.tree.root
            if not is_imported_at_the_top or name in renamed or name in names.builtins:
                return True
    return False
