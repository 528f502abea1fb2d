"""Turns one YAML document into a validated rule."""

from collections.abc import Collection, Mapping

from ..languages import catalog
from ..languages.catalog import load_language
from ..syntax import patterns
from ..syntax.engine import Json
from . import keys
from .fields import Place
from .fixes import FixReader
from .globs import Glob
from .matchers import GlobalUtils, MatcherBuilder, UtilNames
from .model import SEVERITIES, Rule
from .names import with_names
from .pattern_checks import fragment_as_pattern, refuse_deep_pattern, refuse_native_variables, unparsed_pattern
from .reasons import RISKS
from .transforms import read_transforms

_LONGEST_PATTERN = 100_000


def build_rule(document: Json, place: Place, global_utils: GlobalUtils) -> Rule:
    """An ast-grep rule. `place.rule` is its id."""
    place.mapping(document, "the rule", keys.RULE)
    languages = place.languages(document, "language")
    if not languages:
        raise place.error("'language' is missing", "add it, for example 'language: python'")
    # The rule has to be valid in each of its languages, and comes out the same in all.
    built = [_Core(place.rule, MatcherBuilder(name, global_utils)).build(document, place) for name in languages]
    rule = built[0]._replace(languages=languages, labels=_labels(document, place, built[0].variables))
    return _described(rule, document, place)._replace(
        note=place.text(document, "note", ""),
        url=place.text(document, "url", ""),
        files=None if document.get("files") is None else _globs(document, "files", place),
        ignores=_globs(document, "ignores", place),
    )


def build_op(op: Json, form: Json, place: Place) -> Rule:
    """One op of the short form `form`. `place.rule` is its id."""
    place.mapping(op, "an op", keys.OP)
    languages = place.languages(form, "language")
    fragment = place.text(op, "pat")
    _check_fragment(fragment, languages, place)
    captures = patterns.variables(fragment)
    fix = FixReader(captures).template(op, "out", place.at(op, "out")) if "out" in op else None
    rule = Rule(place.rule, languages, {"rule": {"pattern": fragment}}, captures, fix, is_op=True)
    return _described(rule, op, place)._replace(paths=place.texts(form, "paths"))


def _check_fragment(fragment: str, languages: tuple[str, ...], place: Place) -> None:
    if len(fragment) > _LONGEST_PATTERN:
        problem = f"the pattern is longer than {_LONGEST_PATTERN:,} characters"
        raise place.error(problem, "put variables in place of its parts")
    for name in languages or [catalog.WITH_NATIVE_VARIABLES]:
        refuse_native_variables(fragment, load_language(name), place)
    for name in languages or catalog.COMMON:
        refuse_deep_pattern(patterns.Pattern(fragment), load_language(name), place)
    if not any(fragment_as_pattern(fragment, name) for name in languages or catalog.STRICT):
        raise unparsed_pattern(fragment, languages, place)


class _Core:
    """Builds what a rule has in common with its rewriters: what it matches, its transforms and its fix."""

    def __init__(self, rule_id: str, matchers: MatcherBuilder) -> None:
        self._id = rule_id
        self._matchers = matchers
        self._rewriters: dict[str, Json] = {}

    def build(self, document: Json, place: Place) -> Rule:
        self._rewriters = _rewriter_documents(document, place)
        rule, names = self._part(document, place, outer_names={}, inherited={})
        rewriters = {}
        for name, body in self._rewriters.items():
            rewriters[name], _ = self._part(body, place.at(body), outer_names=names, inherited=rule.variables)
        return rule._replace(rewriters=rewriters)

    def _part(
        self, body: Json, place: Place, outer_names: UtilNames, inherited: Mapping[str, bool]
    ) -> tuple[Rule, UtilNames]:
        """The rule or a rewriter, and the utils that it can name. A rewriter inherits the rule's utils and captures."""
        matchers = self._matchers
        config, names = matchers.config(body, place, outer_names)
        own = matchers.variables(config)
        captures = {**inherited, **own}
        transforms = read_transforms(body, place, captures, self._rewriters)
        rule = Rule(
            id=self._id,
            languages=(),
            config=config,
            variables=own,
            fix=FixReader(captures, transforms).of_rule(body, place, matchers, names),
            transforms=transforms,
            util_constraints=matchers.util_constraints,
        )
        return rule, names


def _rewriter_documents(document: Json, place: Place) -> dict[str, Json]:
    rewriters: dict[str, Json] = {}
    for item in place.items(document, "rewriters"):
        here = place.at(document, "rewriters").at(item)
        body = here.mapping(item, "a rewriter", keys.REWRITER)
        name = here.text(body, "id")
        if name in rewriters:
            raise here.error(f"duplicate rewriter id '{name}'", "give each rewriter its own id")
        if body.get("fix") in (None, []):
            raise here.error(f"the rewriter '{name}' has no 'fix'", "add the text that it should produce, in quotes")
        rewriters[name] = body
    return rewriters


def _described(rule: Rule, document: Json, place: Place) -> Rule:
    """The rule with what rules and ops both say about themselves: severity, message and metadata."""
    metadata = place.section(document, "metadata")
    ours = place.section(metadata, "astedit", ("allow", "given", "imports", "overrides"))
    rule = with_names(rule, ours, place)
    severity = place.text(document, "severity", "hint")
    return rule._replace(
        severity=place.at(document, "severity").choice(severity, SEVERITIES, "severity"),
        message=place.text(document, "message", ""),
        metadata={key: value for key, value in metadata.items() if key != "astedit"},
        allow=frozenset(place.at(ours, "allow").choice(risk, RISKS, "risk") for risk in place.texts(ours, "allow")),
        overrides=place.texts(ours, "overrides"),
        origin=str(place),
    )


def _labels(document: Json, place: Place, variables: Collection[str]) -> Json:
    labels = place.section(document, "labels")
    for name, label in labels.items():
        here = place.at(labels, name)
        here.choice(name, variables, "variable in 'labels'")
        here.mapping(label, "a label", keys.LABEL)
        here.choice(here.text(label, "style"), ("primary", "secondary"), "label style")
        here.text(label, "message", "")
    return labels


def _globs(document: Json, key: str, place: Place) -> tuple[Glob, ...]:
    place = place.at(document, key)
    globs = []
    for item in place.items(document, key):
        if isinstance(item, str):
            globs.append(Glob(item))
        else:
            place.mapping(item, f"an item of '{key}'", keys.GLOB)
            globs.append(Glob(place.text(item, "glob"), ignore_case=bool(item.get("caseInsensitive"))))
    return tuple(globs)
