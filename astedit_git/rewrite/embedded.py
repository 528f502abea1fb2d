"""Code of one language inside a file of another: HTML's scripts and styles, and `languageInjections`."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..languages.catalog import find_language
from ..rules.ruleset import Injection
from ..syntax import engine
from ..text.edits import Edit, splice
from .tree import Tree

_IN_HTML = ("javascript", "typescript", "tsx", "css")
_SCRIPT_TYPE = re.compile(r"|module|.*(javascript|ecmascript|babel|jsx|typescript).*", re.IGNORECASE)
_ELEMENTS = {"rule": {"any": [{"kind": "script_element"}, {"kind": "style_element"}]}}


class Island(NamedTuple):
    start: int
    end: int
    language: str


def guest_languages(host: str, injections: Sequence[Injection]) -> list[str]:
    injected = (language for injection in injections if injection.host == host for language in injection.languages)
    return list(dict.fromkeys([*(_IN_HTML if host == "html" else ()), *injected]))


def islands(tree: Tree, injections: Sequence[Injection]) -> list[Island]:
    """In order, and without overlaps."""
    found = _in_html(tree) if tree.language == "html" else []
    for injection in (injection for injection in injections if injection.host == tree.language):
        for match in engine.find_all(tree.root.sg, injection.config):
            named = match.get_match("LANG")
            language = find_language(named.text()) if named else injection.languages[0]
            if (content := match.get_match("CONTENT")) and language in injection.languages:
                found.append(Island(*engine.span(content), language))
    apart: list[Island] = []
    for island in sorted(found):
        if not apart or island.start >= apart[-1].end:
            apart.append(island)
    return apart


def still_enclosed(host: Tree, edits: Sequence[Edit], injections: Sequence[Injection]) -> bool:
    """Whether the host still sees each piece of new code as embedded, from its start to its end."""
    new = Tree(splice(host.text, edits), host.language)
    found = Counter(new.text[island.start : island.end].strip() for island in islands(new, injections))
    wanted = Counter(filter(None, (edit.text.strip() for edit in edits)))
    return wanted <= found and len(new.flaws) <= len(host.flaws)


def _in_html(tree: Tree) -> list[Island]:
    found = []
    for element in engine.find_all(tree.root.sg, _ELEMENTS):
        attributes = {}
        for attribute in element.children()[0].find_all(kind="attribute"):
            name, _, value = attribute.text().partition("=")
            attributes[name.strip().lower()] = value.strip().strip("\"'")
        is_script = element.kind() == "script_element"
        language = find_language(attributes.get("lang") or ("javascript" if is_script else "css"))
        if language in _IN_HTML and (not is_script or _SCRIPT_TYPE.fullmatch(attributes.get("type", ""))):
            body = (child for child in element.children() if child.kind() == "raw_text")
            found += [Island(*engine.span(child), language) for child in body]
    return found
