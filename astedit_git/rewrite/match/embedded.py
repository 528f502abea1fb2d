"""Code of one language inside a file of another: what the language itself holds, and `languageInjections`."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...languages.base import Island, Language
from ...languages.catalog import find_language
from ...rules.project import Injection
from ...syntax import engine
from ...syntax.tree import Tree
from ...text.edits import Edit, splice


class Host:
    """A language, as one whose files hold code of others."""

    def __init__(self, language: Language, injections: Sequence[Injection]) -> None:
        self._language = language
        self._injections = [injection for injection in injections if injection.host == language.name]

    @property
    def guests(self) -> list[str]:
        """The names of the languages that it can hold."""
        injected = (name for injection in self._injections for name in injection.languages)
        return list(dict.fromkeys([*self._language.guests, *injected]))

    def islands(self, tree: Tree) -> list[Island]:
        """The pieces of embedded code, in order and without overlaps."""
        apart: list[Island] = []
        for island in sorted([*self._language.islands(tree), *self._injected(tree)]):
            if not apart or island.span.start >= apart[-1].span.end:
                apart.append(island)
        return apart

    def still_encloses(self, tree: Tree, edits: Sequence[Edit]) -> bool:
        """Whether the text of each edit, which replaces an island, is an island from its start to its end."""
        new = tree.with_text(splice(tree.text, edits))
        found = Counter(island.span.of(new.text).strip() for island in self.islands(new))
        wanted = Counter(edit.text.strip() for edit in edits if edit.text.strip())
        return wanted <= found and len(new.errors) <= len(tree.errors)

    def _injected(self, tree: Tree) -> Iterator[Island]:
        for injection in self._injections:
            for match in engine.find_all(tree.root.sg, injection.config):
                content = match.get_match("CONTENT")
                named = match.get_match("LANG")
                language = find_language(named.text()) if named else injection.languages[0]
                if content and language in injection.languages:
                    yield Island(engine.span(content), language)
