"""All the rules of one run, and their stored form: plain JSON from which the same rules can be built again.

For example:

    {"rules": [{"id": "r", "language": "python", "rule": {...}}], "utils": [...], "base": "web/"}

It has the documents of the rules that run, the global utils, and the project's settings. Empty parts are left out. The
document of a nested rule also has its `folder`, and that of a rule which a nearer one replaces has `notIn`.

Ids are unique among the rules that cover any one file, but two folders may each have a rule of one id.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..errors import UsageError, suggest
from ..syntax.engine import Json
from . import keys
from .builder import build_op, build_rule
from .fields import Document, Place
from .model import ProjectScope, Rule
from .project import Project


class _Entry(NamedTuple):
    """A rule, and a document from which it alone can be built again."""

    rule: Rule
    document: Json
    runs: bool


class RuleSet:
    """Validated rules, in the order in which they run. It never changes; each variant is a new set."""

    def __init__(self, entries: Iterable[_Entry], project: Project, settings: Json) -> None:
        self._entries = tuple(entries)
        self._project = project
        self._settings = settings
        #: Every rule, those that are switched off included.
        self.defined = tuple(entry.rule for entry in self._entries)
        #: The rules that run.
        self.rules = tuple(entry.rule for entry in self._entries if entry.runs)
        self.injections = project.injections

    @classmethod
    def build(cls, documents: Iterable[Document], settings: Document, utils: Iterable[Document]) -> "RuleSet":
        """The set for rules and short forms that all have ids. `settings` and `utils` are what a project adds."""
        project = Project(settings, utils)
        return cls._of(
            [entry for document in documents for entry in _build_entries(document, project)], project, settings
        )

    @classmethod
    def _of(cls, entries: list[_Entry], project: Project, settings: Document) -> "RuleSet":
        _refuse_duplicates(entry.rule for entry in entries)
        place = settings.place
        scope = place.section(settings.body, "projectScope", keys.PROJECT_SCOPE)
        if scope:
            ids = place.texts(scope, "rules")
            within = place.text(scope, "within", "")
            entries = _confine(entries, ids, within, _paths(scope, "ignored", place))
        return cls(entries, project, settings.body)

    @classmethod
    def from_stored(cls, stored: Json, origin: str) -> "RuleSet":
        """The set for a stored form. That has one reading, so a key that would have no effect is an error in it."""
        place = Place(origin)
        place.mapping(stored, "the rules", keys.STORED_RULES)
        utils = [Document(body, place) for body in place.items(stored, "utils")]
        settings = Document({key: value for key, value in stored.items() if key not in ("rules", "utils")}, place)
        project = Project(settings, utils)
        entries = [entry for body in place.items(stored, "rules") for entry in _stored_entries(body, place, project)]
        return cls._of(entries, project, settings)

    def to_stored(self) -> Json:
        """The stored form."""
        rules = [_stored_document(entry) for entry in self._entries if entry.runs]
        utils = [util.body for util in self._project.utils.values()]
        stored = {"rules": rules, **_without_empty({"utils": utils, **self._settings})}
        # The round trip gives plain dictionaries that share nothing with the rules.
        plain: Json = json.loads(json.dumps(stored))
        return plain

    def language_of(self, path: str) -> str | None:
        return self._project.language_of(path)

    def with_nested(self, documents: Sequence[Document], folder: str) -> "RuleSet":
        """These rules and those of a sub-folder, which replace any of their ids there. Add outer ones first."""
        built = (entry for document in documents for entry in _build_entries(document, self._project))
        nested = [_governing(entry, folder) for entry in built]
        _refuse_duplicates(entry.rule for entry in nested)
        ids = {entry.rule.id for entry in nested} | {body["id"] for body, _ in documents if _only_switches_off(body)}
        outer = []
        for entry in self._entries:
            rule = entry.rule
            if rule.id in ids and folder.startswith(rule.governs):
                rule = rule._replace(not_in=(*rule.not_in, folder))
            outer.append(entry._replace(rule=rule))
        return RuleSet([*outer, *nested], self._project, self._settings)

    def with_scripts(self, scripts: Mapping[str, str]) -> "RuleSet":
        """The same rules, for which these files have these languages."""
        settings = Document({**self._settings, "scripts": dict(scripts)}, Place("scripts"))
        return RuleSet(self._entries, Project(settings, self._project.utils.values()), settings.body)

    def only(self, ids: Sequence[str]) -> "RuleSet":
        """Just the rules with these ids. One that is switched off stays so."""
        self._require_known(ids)
        return self.keeping(lambda rule: rule.id in ids)

    def without(self, ids: Sequence[str]) -> "RuleSet":
        self._require_known(ids)
        return self.keeping(lambda rule: rule.id not in ids)

    def keeping(self, is_wanted: Callable[[Rule], bool]) -> "RuleSet":
        return RuleSet((entry for entry in self._entries if is_wanted(entry.rule)), self._project, self._settings)

    def _require_known(self, ids: Sequence[str]) -> None:
        known = [rule.id for rule in self.defined]
        for name in ids:
            if name not in known:
                raise UsageError(f"no rule has the id '{name}'", suggest(name, known, "run 'git astedit rules'"))

    def switched_on(self) -> "RuleSet":
        """The same rules, of which those with `severity: off` run too."""
        entries = [entry._replace(runs=True) for entry in self._entries]
        return RuleSet(entries, self._project, self._settings)

    def confined(self, ids: Sequence[str], within: str, ignored: Sequence[str]) -> "RuleSet":
        """The same rules, of which these keep to one folder and leave out the ignored files and folders."""
        scope = _without_empty({"rules": list(ids), "within": within, "ignored": list(ignored)})
        entries = _confine(self._entries, ids, within, ignored)
        return RuleSet(entries, self._project, {**self._settings, "projectScope": scope})


def _only_switches_off(body: Json) -> bool:
    """Whether a document is no rule, but takes the place of an outer or a shared one."""
    return body.keys() == {"id", "severity"} and isinstance(body["id"], str) and body["severity"] == "off"


def _build_entries(document: Document, project: Project) -> list[_Entry]:
    """One entry for a rule, and one for each op of a short form."""
    place = document.place
    body = place.mapping(document.body, "a rule")
    if _only_switches_off(body):
        return []
    if "ops" not in body:
        rule = build_rule(body, place.in_rule(place.text(body, "id")), project.utils)
        return [_entry(rule._replace(folder=project.folder), body)]

    place.mapping(body, "the short form", keys.SHORT_FORM)
    entries = []
    for item in place.items(body, "ops"):
        op = place.mapping(item, "an op")
        rule = build_op(op, body, place.at(op).in_rule(place.text(op, "id")))
        entries.append(_entry(rule, {**body, "ops": [op]}))
    return entries


def _governing(entry: _Entry, folder: str) -> _Entry:
    return entry._replace(rule=entry.rule._replace(folder=folder, is_nested=True))


def _stored_document(entry: _Entry) -> Json:
    return {**entry.document, **_without_empty({"folder": entry.rule.governs, "notIn": entry.rule.not_in})}


def _stored_entries(stored: object, place: Place, project: Project) -> list[_Entry]:
    body = dict(place.mapping(stored, "a rule"))
    folders = _paths(body, "folder", place)
    not_in = tuple(_paths(body, "notIn", place))
    document = Document({key: value for key, value in body.items() if key not in ("folder", "notIn")}, place)
    entries = [entry._replace(rule=entry.rule._replace(not_in=not_in)) for entry in _build_entries(document, project)]
    if folders:
        return [_governing(entry, folders[0]) for entry in entries]
    return entries


def _entry(rule: Rule, document: Json) -> _Entry:
    return _Entry(rule, document, runs=rule.severity != "off")


def _refuse_duplicates(rules: Iterable[Rule]) -> None:
    seen: dict[tuple[str, str], Rule] = {}
    for rule in rules:
        if other := seen.get((rule.governs, rule.id)):
            hint = f"it is also at {other.origin}; give each rule its own id"
            raise Place(rule.origin).in_rule(rule.id).error("duplicate id", hint)
        seen[rule.governs, rule.id] = rule


def _confine(entries: Iterable[_Entry], ids: Sequence[str], within: str, ignored: Sequence[str]) -> list[_Entry]:
    ignored_folders = tuple(path for path in ignored if path.endswith("/"))
    scope = ProjectScope(within, frozenset(ignored), ignored_folders)
    confined = []
    for entry in entries:
        rule = entry.rule
        if rule.id in ids:
            rule = rule._replace(project_scope=scope)
        confined.append(entry._replace(rule=rule))
    return confined


def _paths(stored: Json, key: str, place: Place) -> list[str]:
    """The paths under a key of something stored. Unlike other text in a rule, a path need not be UTF-8."""
    paths = place.items(stored, key)
    if not all(isinstance(path, str) for path in paths):
        raise place.error(f"'{key}' must be a list of paths", "make the plan or the commit again")
    return paths


def _without_empty(parts: Json) -> Json:
    return {key: value for key, value in parts.items() if value}
