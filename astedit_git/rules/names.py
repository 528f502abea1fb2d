"""Reads a rule's `given` and `imports`: the import statements that say what its names mean."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..errors import RuleError
from ..languages import catalog
from ..languages.base import Home
from ..syntax.engine import Json
from ..syntax.tree import Tree
from .fields import Place
from .model import Rule

if TYPE_CHECKING:
    from ..languages.names import Import

_LANGUAGES = "Python, JavaScript, TypeScript and Go"


def with_names(rule: Rule, settings: Json, place: Place) -> Rule:
    """The rule with both lists. An op without a language keeps to those in which all of their statements parse."""
    given = _statements(settings, "given", place)
    imports = _statements(settings, "imports", place)
    if "given" not in settings and not imports:
        return rule
    for name in rule.languages:
        if name not in catalog.WITH_NAMES:
            key = "given" if "given" in settings else "imports"
            problem = f"'{key}' does not work for {name}; names are understood only in {_LANGUAGES}"
            raise place.at(settings, key).error(problem, "leave it out, and the rule matches by spelling")

    languages = rule.languages or catalog.WITH_NAMES
    for key, statements in (("given", given), ("imports", imports)):
        for statement in statements:
            fitting = tuple(name for name in languages if _is_one_import(statement, name, must_bind=key == "given"))
            if not fitting or (rule.languages and fitting != rule.languages):
                raise _no_import(statement, languages, place.at(settings, key))
            languages = fitting
            if any(imported.module[:1] == ("..",) for imported in _imports_in(statement, fitting[0])):
                raise place.at(settings, key).error(f"'{statement}' leads out of the rule's folder", "name it in full")
    return rule._replace(languages=languages, given=given if "given" in settings else None, imports=imports)


def _statements(settings: Json, key: str, place: Place) -> tuple[str, ...]:
    stripped = (statement.strip() for statement in place.texts(settings, key))
    return tuple(filter(None, stripped))


def _is_one_import(statement: str, name: str, must_bind: bool) -> bool:
    return any(imported.name or not must_bind for imported in _imports_in(statement, name))


def _imports_in(statement: str, name: str) -> list["Import"]:
    """What a text imports; nothing unless it is exactly one statement of the language."""
    language = catalog.load_language(name)
    tree = Tree(statement + "\n", language.grammar)
    imports = language.imports(tree, Home())
    if imports is None or len(tree.root.items) != 1 or tree.errors:
        return []
    return [imported for imported in imports.names.imports if imported.statement is tree.root.items[0]]


def _no_import(statement: str, languages: Sequence[str], place: Place) -> RuleError:
    where = "the rule's language" if len(languages) < len(catalog.WITH_NAMES) else "any language that has names"
    problem = f"'{statement}' is not one import statement in {where}"
    hint = f"write a whole statement, such as 'from pathlib import Path', in {_LANGUAGES}; one in 'given' binds a name"
    return place.error(problem, hint)
