"""What all the rules of a run share: the global utils of an ast-grep project, and which code is in which language.

It is built from the project's settings, which come from sgconfig.yml or from stored rules:

    {"base": "web/", "languageGlobs": {"js": ["*.es"]}, "languageInjections": [...]}
"""

from collections.abc import Iterable
from typing import NamedTuple

from ..languages.catalog import language_by_extension
from ..syntax.engine import Json
from . import keys
from .fields import Document, Place
from .globs import Glob
from .matchers import MatcherBuilder


class Injection(NamedTuple):
    """Code of one language inside another.

    `$CONTENT` of each match in a `host` file is code in one of `languages`; `$LANG` says which.
    """

    host: str
    config: Json
    languages: tuple[str, ...]


class Project:
    """The validated settings and global utils. Without an ast-grep project, both are empty."""

    def __init__(self, settings: Document, utils: Iterable[Document]) -> None:
        place = settings.place
        #: By language and id.
        self.utils = _index_utils(utils)
        #: Where the globs of its rules start, with a final slash unless it is the root.
        self.folder = place.text(settings.body, "base", "")
        self._language_globs = _language_globs(settings)
        scripts = place.section(settings.body, "scripts")
        #: By path, the language that was given for a file without an extension.
        self._scripts = {path: place.language(place.text(scripts, path)) for path in scripts}
        items = place.items(settings.body, "languageInjections")
        self.injections = tuple(self._injection(item, place) for item in items)

    def language_of(self, path: str) -> str | None:
        name = path.rpartition("/")[2]
        for glob, language in self._language_globs:
            if glob.matches(name):
                return language
        return language_by_extension(path) or self._scripts.get(path)

    def _injection(self, item: object, place: Place) -> Injection:
        body = place.mapping(item, "a language injection", keys.INJECTION)
        place = place.at(body)
        host = place.language(place.text(body, "hostLanguage"))
        matchers = MatcherBuilder(host, self.utils)
        config, _ = matchers.config(body, place, {})
        if "CONTENT" not in matchers.variables(config):
            raise place.error("a language injection never binds $CONTENT", "capture the embedded code as $CONTENT")
        return Injection(host, config, place.languages(body, "injected"))


def _language_globs(settings: Document) -> list[tuple[Glob, str]]:
    """Each glob for the name of a file, and the language of the files that it matches."""
    place = settings.place
    section = place.section(settings.body, "languageGlobs")
    found = []
    for name in section:
        for pattern in place.texts(section, name):
            language = place.at(section, name).language(name)
            found.append((Glob(pattern), language))
    return found


def _index_utils(utils: Iterable[Document]) -> dict[tuple[str, str], Document]:
    index: dict[tuple[str, str], Document] = {}
    for util in utils:
        body = util.place.mapping(util.body, "a global util", keys.GLOBAL_UTIL)
        name = util.place.text(body, "id")
        place = util.place.in_rule(name)
        language = place.at(body, "language").language(place.text(body, "language"))
        if (language, name) in index:
            raise place.error("duplicate util id", f"it is also at {index[language, name].place}")
        index[language, name] = Document(body, place)

    # Each is built once, so that its errors show even if no rule uses it. One with arguments needs a caller.
    for (language, name), util in index.items():
        if not util.body.get("arguments"):
            MatcherBuilder(language, index).config({"rule": {"matches": name}}, util.place, {})
    return index
