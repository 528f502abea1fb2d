"""All the rules of one run, and the plain record from which the same rules can be built again."""

import copy
import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..errors import UsageError, suggest
from ..languages.catalog import language_by_extension
from ..syntax.engine import Json
from . import keys
from .builder import build_op, build_rule
from .fields import Place
from .globs import Glob
from .matchers import MatcherBuilder
from .model import ProjectScope, Rule

Located = tuple[Any, Place]


class Injection(NamedTuple):
    """`$CONTENT` of each match in a `host` file is code in one of `languages`; `$LANG` says which."""

    host: str
    config: Json
    languages: tuple[str, ...]


class RuleSet:
    """`documents` are rules and short forms that all have ids. `project` is what sgconfig.yml adds."""

    def __init__(self, documents: Sequence[Located], project: Located, utils: Sequence[Located] = ()) -> None:
        self._global_utils = _index_utils(utils)
        self._project, place = project
        self._base = place.text(self._project, "base", "")
        globs = place.section(self._project, "languageGlobs")
        self._globs = [
            (Glob(glob), place.at(globs, name).language(name)) for name in globs for glob in place.texts(globs, name)
        ]
        injections = place.items(self._project, "languageInjections")
        self.injections = tuple(self._injection(item, place) for item in injections)
        built = [pair for document, place in documents for pair in self._build(document, place)]
        _refuse_duplicates(rule for rule, _ in built)
        self._defined = built
        self._active = [(rule, document) for rule, document in built if rule.severity != "off"]
        if scope := place.section(self._project, "projectScope", keys.PROJECT_SCOPE):
            self._confine(place.texts(scope, "rules"), place.text(scope, "within", ""), _paths(scope, place))

    def confined(self, ids: Sequence[str], within: str, ignored: Sequence[str]) -> "RuleSet":
        """The same rules, of which these keep to one folder and leave out the ignored files and folders."""
        scope = {"rules": list(ids), "within": within, "ignored": list(ignored)}
        confined = copy.copy(self)
        confined._project = self._project | {"projectScope": {key: value for key, value in scope.items() if value}}
        confined._confine(ids, within, ignored)
        return confined

    def _confine(self, ids: Sequence[str], within: str, ignored: Sequence[str]) -> None:
        scope = ProjectScope(within, frozenset(ignored), tuple(path for path in ignored if path.endswith("/")))

        def confine(pairs: list[tuple[Rule, Json]]) -> list[tuple[Rule, Json]]:
            return [(rule._replace(project_scope=scope) if rule.id in ids else rule, source) for rule, source in pairs]

        self._defined, self._active = confine(self._defined), confine(self._active)

    @property
    def defined(self) -> tuple[Rule, ...]:
        """Every rule, those that are switched off included."""
        return tuple(rule for rule, _ in self._defined)

    def switched_on(self) -> "RuleSet":
        everything = copy.copy(self)
        everything._active = self._defined
        return everything

    @property
    def rules(self) -> tuple[Rule, ...]:
        return tuple(rule for rule, _ in self._active)

    def only(self, ids: Sequence[str]) -> "RuleSet":
        known = [rule.id for rule in self.defined]
        for name in ids:
            if name not in known:
                raise UsageError(f"no rule has the id '{name}'", suggest(name, known, "run 'git astedit rules'"))
        narrowed = copy.copy(self)
        narrowed._active = [pair for pair in self._active if pair[0].id in ids]
        narrowed._defined = [pair for pair in self._defined if pair[0].id in ids]
        return narrowed

    def language_of(self, path: str) -> str | None:
        for glob, language in self._globs:
            if glob.matches(path.rpartition("/")[2]):
                return language
        return language_by_extension(path)

    def record(self) -> Json:
        record = {
            "rules": [document for _, document in self._active],
            "utils": list({id(doc): doc for doc, _ in self._global_utils.values()}.values()),
            **self._project,
        }
        return dict(json.loads(json.dumps({key: value for key, value in record.items() if value or key == "rules"})))

    @classmethod
    def from_record(cls, record: Json, origin: str) -> "RuleSet":
        """A record has one reading, so a key that would have no effect is an error in it."""
        place = Place(origin)
        place.mapping(record, "the rules", keys.RECORD)
        project = {key: value for key, value in record.items() if key not in ("rules", "utils")}
        rules, utils = ([(doc, place) for doc in place.items(record, key)] for key in ("rules", "utils"))
        return cls(rules, (project, place), utils)

    def _build(self, document: Json, place: Place) -> list[tuple[Rule, Json]]:
        if "ops" not in place.mapping(document, "a rule"):
            rule = build_rule(document, place._replace(rule=place.text(document, "id")), self._global_utils)
            return [(rule._replace(base=self._base), document)]
        place.mapping(document, "the short form", keys.SHORT_FORM)
        return [
            (
                build_op(op, document, place.at(op)._replace(rule=place.text(place.mapping(op, "an op"), "id"))),
                {**document, "ops": [op]},
            )
            for op in place.items(document, "ops")
        ]

    def _injection(self, item: object, place: Place) -> Injection:
        body = place.mapping(item, "a language injection", keys.INJECTION)
        place = place.at(body)
        host = place.language(place.text(body, "hostLanguage"))
        matchers = MatcherBuilder(host, self._global_utils)
        config, _ = matchers.config(body, place, {})
        if "CONTENT" not in matchers.variables(config):
            raise place.error("a language injection never binds $CONTENT", "capture the embedded code as $CONTENT")
        return Injection(host, config, place.languages(body, "injected"))


def _paths(scope: Json, place: Place) -> list[str]:
    """Unlike other text in a rule, a path need not be UTF-8."""
    paths = place.items(scope, "ignored")
    if not all(isinstance(path, str) for path in paths):
        raise place.error("'ignored' must be a list of paths", "make the plan or the commit again")
    return paths


def _index_utils(utils: Sequence[Located]) -> dict[tuple[str, str], tuple[Json, Place]]:
    found: dict[tuple[str, str], tuple[Json, Place]] = {}
    for document, place in utils:
        place.mapping(document, "a global util", keys.GLOBAL_UTIL)
        place = place._replace(rule=place.text(document, "id"))
        place.text(document, "language")
        for language in place.languages(document, "language"):
            if (language, place.rule) in found:
                raise place.error("duplicate util id", f"it is also at {found[language, place.rule][1]}")
            found[language, place.rule] = document, place
    for (language, name), (document, place) in found.items():
        if not document.get("arguments"):
            MatcherBuilder(language, found).config({"rule": {"matches": name}}, place, {})
    return found


def _refuse_duplicates(rules: Iterable[Rule]) -> None:
    seen: dict[str, Rule] = {}
    for rule in rules:
        if rule.id in seen:
            hint = f"it is also at {seen[rule.id].origin}; give each rule its own id"
            raise Place(rule.origin, 0, rule.id).error("duplicate id", hint)
        seen[rule.id] = rule
