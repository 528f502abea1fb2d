"""Turns one YAML document into validated rules."""

from collections.abc import Mapping
from typing import Any

from ..errors import RuleError
from ..languages.catalog import LANGUAGES
from ..syntax import engine
from ..syntax.engine import Json
from . import keys, patterns
from .fields import Place
from .globs import Glob
from .imports import bindings
from .matchers import (
    NATIVE_VARIABLES,
    GlobalUtils,
    MatcherBuilder,
    deep_pattern,
    refuse_deep_pattern,
    refuse_native_variables,
)
from .model import SEVERITIES, Fix, Rule, parse_template
from .reasons import RISKS
from .transforms import check_variable, read_transforms

_MAX_QUOTED = 300


def build_rule(document: Json, place: Place, global_utils: GlobalUtils) -> Rule:
    """An ast-grep rule. `place.rule` is its id."""
    place.mapping(document, "the rule", keys.RULE)
    if not (languages := place.languages(document, "language")):
        raise place.error("'language' is missing", "add it, for example 'language: python'")
    rule, *_ = [_with_rewriters(document, place, MatcherBuilder(name, global_utils)) for name in languages]
    labels = place.section(document, "labels")
    for name, label in labels.items():
        here = place.at(labels, name)
        here.choice(name, rule.variables, "variable in 'labels'")
        here.mapping(label, "a label", keys.LABEL)
        here.choice(here.text(label, "style"), ("primary", "secondary"), "label style")
        here.text(label, "message", "")
    return _described(rule, document, place, languages)._replace(
        note=place.text(document, "note", ""),
        url=place.text(document, "url", ""),
        labels=labels,
        files=None if document.get("files") is None else _globs(document, "files", place),
        ignores=_globs(document, "ignores", place),
    )


def build_op(op: Json, form: Json, place: Place) -> Rule:
    """One op of the short form `form`. `place.rule` is its id."""
    place.mapping(op, "an op", keys.OP)
    languages = place.languages(form, "language")
    source = place.text(op, "pat")
    if len(source) > 100_000:
        raise place.error("the pattern is longer than 100,000 characters", "put variables in place of its parts")
    for language in languages or ("php",):
        refuse_native_variables(source, language, place)
    for language in languages or ("python", "javascript"):
        refuse_deep_pattern(patterns.Pattern.of(source), language, place)
    candidates = languages or ("python", "javascript", *(n for n, v in LANGUAGES.items() if v.programming))
    if not any(patterns.fit(source, language) for language in candidates) and not (
        not languages and any(patterns.fit(source, language) for language in ("css", "json", "html"))
    ):
        raise unparsed_pattern(source, languages, place)
    bound = patterns.variables(source)
    fix = _fix(op, "out", place, bound, {}, None) if "out" in op else None
    rule = Rule(place.rule, languages, {"rule": {"pattern": source}}, bound, fix, is_op=True)
    return _described(rule, op, place, languages)._replace(paths=place.texts(form, "paths"))


def unparsed_pattern(source: str, languages: tuple[str, ...], place: Place) -> RuleError:
    if any(patterns.too_deep_in_a_context(source, language) for language in languages):
        return deep_pattern(place)
    where = f"as {' or '.join(languages)}" if languages else "in any language"
    hint = "a pattern is one complete expression or statement; in a shell, put it in single quotes"
    if len(source) > _MAX_QUOTED:
        source = f"{source[:_MAX_QUOTED]}..."
    return place.error(f"the pattern '{source}' does not parse {where}", hint)


def _described(rule: Rule, document: Json, place: Place, languages: tuple[str, ...]) -> Rule:
    metadata = place.section(document, "metadata")
    ours = place.section(metadata, "astedit", ("allow", "imports"))
    imports = tuple(statement.strip() for statement in place.texts(ours, "imports"))
    for statement in imports:
        if not languages or not all(bindings(statement, language) is not None for language in languages):
            raise place.at(ours, "imports").error(
                f"'{statement}' is not one import statement in the rule's language",
                "imports are whole statements, in rules whose 'language' is Python, JavaScript or TypeScript",
            )
    severity = place.text(document, "severity", "hint")
    return rule._replace(
        languages=languages,
        severity=place.at(document, "severity").choice(severity, SEVERITIES, "severity"),
        message=place.text(document, "message", ""),
        metadata={key: value for key, value in metadata.items() if key != "astedit"},
        allow=frozenset(place.at(ours, "allow").choice(r, RISKS, "risk") for r in place.texts(ours, "allow")),
        imports=imports,
        origin=str(place),
    )


def _with_rewriters(document: Json, place: Place, matchers: MatcherBuilder) -> Rule:
    definitions: dict[str, Json] = {}
    for item in place.items(document, "rewriters"):
        here = place.at(document, "rewriters").at(item)
        name = here.text(here.mapping(item, "a rewriter", keys.REWRITER), "id")
        if name in definitions:
            raise here.error(f"duplicate rewriter id '{name}'", "give each rewriter its own id")
        if item.get("fix") in (None, []):
            raise here.error(f"the rewriter '{name}' has no 'fix'", "add the text that it should produce, in quotes")
        definitions[name] = item

    def core(body: Json, here: Place, outer: Mapping[str, Any], inherited: Mapping[str, bool]) -> tuple[Rule, Json]:
        config, names = matchers.config(body, here, outer)
        own = matchers.variables(config)
        bound = {**inherited, **own}
        transforms = read_transforms(body, here, bound, definitions)
        fix = None if body.get("fix") in (None, []) else _fix(body, "fix", here, bound, transforms, (matchers, names))
        return Rule(place.rule, (), config, own, fix, transforms, {}, matchers.util_constraints), names

    rule, names = core(document, place, {}, {})
    rewriters = {name: core(body, place.at(body), names, rule.variables)[0] for name, body in definitions.items()}
    return rule._replace(rewriters=rewriters)


def _fix(
    parent: Json,
    key: str,
    place: Place,
    bound: Mapping[str, bool],
    transforms: Mapping[str, object],
    scope: tuple[MatcherBuilder, Json] | None,
) -> Fix:
    place = place.at(parent, key)

    def read(holder: Json, name: str) -> Fix:
        text = place.text(holder, name).replace("\r\n", "\n")
        fix = Fix(parse_template(text, NATIVE_VARIABLES["php"].difference(bound, transforms)))
        for variable in fix.variables:
            check_variable(variable, bound, transforms, place, "the fix")
        return fix

    def read_object(value: object, matchers: MatcherBuilder, names: Json) -> Fix:
        body = place.mapping(value, "'fix'", keys.FIX)
        start, end = (
            matchers.check(body[side], place.at(body, side), names, keys.RELATION) if side in body else None
            for side in ("expandStart", "expandEnd")
        )
        for side in filter(None, (start, end)):
            if problem := engine.complaint({"rule": {"has": side}, "utils": matchers.utils}, matchers.language):
                raise place.error(problem, "'expandStart' and 'expandEnd' take a rule and 'stopBy'")
        return read(body, "template")._replace(expand_start=start, expand_end=end)

    if scope is None or not parent[key] or not isinstance(parent[key], dict | list):
        return read(parent, key)
    first, *_ = [read_object(value, *scope) for value in place.items(parent, key)]
    return first


def _globs(document: Json, key: str, place: Place) -> tuple[Glob, ...]:
    place = place.at(document, key)
    found = []
    for item in place.items(document, key):
        if isinstance(item, str):
            found.append(Glob(item))
        else:
            place.mapping(item, f"an item of '{key}'", keys.GLOB)
            found.append(Glob(place.text(item, "glob"), bool(item.get("caseInsensitive"))))
    return tuple(found)
