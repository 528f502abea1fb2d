"""Every kind of node that a language lists exists in its grammar, and the core names neither kinds nor languages."""

import ast
from dataclasses import asdict, is_dataclass
from importlib import import_module

import pytest

from astedit_git.languages.catalog import LANGUAGES, load_language
from astedit_git.syntax import engine
from astedit_git.syntax.grammar import Roles
from tests.support import PROJECT

PACKAGE = PROJECT / "astedit_git"
CORE = ("rewrite", "syntax", "text")
#: Constants whose keys are kinds, besides those whose names end in `_KINDS` or `_IN`.
OTHER_TABLES = ("_DEFAULT_LANGUAGES",)
#: Strings in the core that only look like a kind or a language.
NOT_MEANT = {
    ("syntax/engine.py", "json"),  # _ANY_GRAMMAR
    ("rewrite/fates.py", "text"),  # A key in a report.
    ("rewrite/names/leftovers.py", "string"),  # A value in a report.
    ("rewrite/render/template.py", "tuple"),  # The name of a role.
}
#: A key of ast-grep's rules, which is also a kind.
RULE_KEY = "regex"


def exists(kind, grammar):
    # The engine takes any prefix of "ERROR" for that kind, and reads other text as a selector.
    if not kind.isidentifier() or "ERROR".startswith(kind):
        return False
    return engine.complaint({"rule": {"kind": kind}}, grammar) is None


def role_kinds(name):
    return {kind for kinds in load_language(name).grammar.kinds.values() for kind in kinds}


def modules_of_languages():
    """Each module of a language, with the grammars of the languages that it, or its package, serves."""
    modules = {}
    for name, listing in LANGUAGES.items():
        top = listing.module.partition(".")[0]
        parts = [f"{top}.{path.stem}" for path in sorted((PACKAGE / "languages" / top).glob("[!_]*.py"))]
        for module in parts or [top]:
            modules.setdefault(module, []).append(name)
    return modules


MODULES = modules_of_languages()


def kinds_in_constants(module):
    """The kinds in a module's lists and tables, and in the rules that it has for the engine."""
    for name, value in vars(import_module(f"astedit_git.languages.{module}")).items():
        is_role_table = name == "_KINDS"
        if name.isupper() and not is_role_table:
            if name.endswith(("_KINDS", "_IN")) or name in OTHER_TABLES:
                yield from value
            else:
                yield from kinds_in_rules(value)


def kinds_in_rules(value):
    if is_dataclass(value):
        yield from kinds_in_rules(asdict(value))
    elif isinstance(value, dict):
        if "kind" in value:
            yield value["kind"]
        yield from kinds_in_rules(list(value.values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from kinds_in_rules(item)


def kinds_in_comparisons(module):
    """The kinds in code like `node.kind == "if_statement"`. A single word may be a keyword, which the engine refuses."""
    path = PACKAGE / "languages" / f"{module.replace('.', '/')}.py"
    for node in ast.walk(code_of(path)):
        if isinstance(node, ast.Compare) and ast.unparse(node.left).endswith(("kind", "kind()")):
            yield from (word for word in strings_in(node) if "_" in word)


def code_of(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def strings_in(code):
    return {node.value for node in ast.walk(code) if isinstance(node, ast.Constant) and isinstance(node.value, str)}


@pytest.mark.parametrize("kind", ["", "E", "ERR", "call > identifier", "no_such_kind"])
def test_the_check_takes_nothing_else_for_a_kind(kind):
    assert not exists(kind, "python")


@pytest.mark.parametrize("name", LANGUAGES)
def test_a_language_has_the_grammar_of_its_name(name):
    assert load_language(name).grammar.name == name


@pytest.mark.parametrize("name", LANGUAGES)
def test_every_role_is_one_that_the_checks_know(name):
    assert load_language(name).grammar.kinds.keys() - set(Roles._fields) == set()


@pytest.mark.parametrize("name", LANGUAGES)
def test_every_kind_with_a_role_exists(name):
    assert {kind for kind in role_kinds(name) if not exists(kind, name)} == set()


@pytest.mark.parametrize("name", LANGUAGES)
def test_every_kind_that_is_another_as_a_target_exists(name):
    targets = load_language(name).kinds_as_targets
    assert {kind for kind in (*targets, *targets.values()) if not exists(kind, name)} == set()


@pytest.mark.parametrize("name", [name for name in LANGUAGES if load_language(name).routine])
def test_every_routine_kind_exists(name):
    routine = load_language(name).routine
    assert {kind for kind in routine.kinds | routine.statement_kinds if not exists(kind, name)} == set()


@pytest.mark.parametrize("module", MODULES)
def test_every_other_kind_exists_in_a_grammar_of_its_module(module):
    kinds = {*kinds_in_constants(module), *kinds_in_comparisons(module)}
    assert {kind for kind in kinds if not any(exists(kind, name) for name in MODULES[module])} == set()


FOUND = {
    "a list": ("rust", "try_expression"),
    "the keys of a table": ("ecmascript.scopes", "pair_pattern"),
    "another table": ("html", "script_element"),
    "a rule inside a record": ("python.compiler_rules", "type_conversion"),
}


@pytest.mark.parametrize(("module", "kind"), FOUND.values(), ids=FOUND)
def test_the_search_for_constants_finds_each_sort(module, kind):
    assert module in MODULES
    assert kind in set(kinds_in_constants(module))


def test_the_search_for_comparisons_finds_them():
    assert "local_variable_declaration" in set(kinds_in_comparisons("java"))


def test_the_core_names_no_language_and_no_kind():
    names = set(LANGUAGES).union(*map(role_kinds, LANGUAGES)) - {RULE_KEY}
    paths = [path for package in CORE for path in (PACKAGE / package).rglob("*.py")]

    named = {
        (path.relative_to(PACKAGE).as_posix(), word) for path in paths for word in strings_in(code_of(path)) & names
    }

    assert paths
    assert named - NOT_MEANT == set()
