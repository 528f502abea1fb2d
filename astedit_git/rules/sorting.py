"""Sorts the documents of rule files into rules and tests, and gives every rule an id.

A rule without an id is named after its file: `tidy` if it is alone in tidy.yml, and otherwise by its position there,
as `tidy-0` or `tidy-1`. Ops are numbered through the whole run, from `op-1`. In a sub-folder or in shared rules,
such an id starts with where it is from, as in `web/op-1`.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from ..syntax.engine import Json
from .fields import Document, Place
from .screening import Screen
from .yaml_reader import read_documents


class RuleSource(NamedTuple):
    """The documents of one file, or of something that the user gave in place of a file."""

    values: list[Any]
    #: What messages call it.
    origin: str
    default_id: str = ""
    #: Whether it lies in a rule folder of an ast-grep project.
    in_project: bool = False
    #: False for text that did not come from a file, as an agent's does. That must not make the tool fetch.
    may_fetch: bool = True

    @classmethod
    def of_text(cls, text: str) -> "RuleSource":
        origin = "rules"
        return cls(read_documents(text, origin), origin, default_id="rule", may_fetch=False)

    @classmethod
    def of_ops(
        cls, pairs: Iterable[tuple[str, str | None]], given: Sequence[str] | None, imports: Sequence[str]
    ) -> "RuleSource":
        """Pairs of pattern and rewrite, as one document in the short form."""
        names: Json = {}
        if given is not None:
            names["given"] = list(given)
        if imports:
            names["imports"] = list(imports)
        ops = []
        for pattern, rewrite in pairs:
            op: Json = {"pat": pattern}
            if rewrite is not None:
                op["out"] = rewrite
            if names:
                op["metadata"] = {"astedit": names}
            ops.append(op)
        return cls([{"ops": ops}], "pattern")


class Extending(NamedTuple):
    """A document that brings in other rules."""

    document: Document
    may_fetch: bool


class SortedDocuments(NamedTuple):
    """The documents of a run, by kind. They have not been validated."""

    #: Rules and short forms, in the order in which they run.
    rules: list[Document]
    tests: list[Document]
    #: The ids of the rules whose source is `in_project`. Ops are not among them.
    project_ids: list[str]
    #: The ids, as written, of the rules for custom languages.
    passed_over_ids: list[object]
    extending: list[Extending]


def sort_sources(
    sources: Iterable[RuleSource],
    notes: list[str],
    *,
    ops_language: str | None,
    custom_languages: Collection[str],
    id_prefix: str = "",
) -> SortedDocuments:
    """The documents of all the sources. A short form that names no language gets `ops_language`.

    Whatever is passed over, be it a rule or a key, is added to `notes`.
    """
    sorter = _Sorter(notes, ops_language, custom_languages, id_prefix)
    for source in sources:
        sorter.add(source)
    return sorter.result


def ids_in(documents: Iterable[Document]) -> list[object]:
    """The id of each rule and op, as it is written."""
    return [part.get("id") for body, place in documents for part in place.items(body, "ops") or [body]]


def without_ids(documents: Iterable[Document], ids: Collection[object]) -> list[Document]:
    kept = []
    for body, place in documents:
        if "ops" not in body:
            kept += [Document(body, place)] if body["id"] not in ids else []
        elif ops := [op for op in place.items(body, "ops") if op["id"] not in ids]:
            rest = body.copy()
            rest["ops"] = ops
            kept.append(Document(rest, place))
    return kept


def is_custom(language: object, custom_languages: Collection[str]) -> bool:
    """Whether a value, not yet validated, names one of these languages. Their names are in lower case."""
    return isinstance(language, str) and language.lower() in custom_languages


class _Sorter:
    def __init__(
        self, notes: list[str], ops_language: str | None, custom_languages: Collection[str], id_prefix: str
    ) -> None:
        self._id_prefix = id_prefix
        self.result = SortedDocuments(rules=[], tests=[], project_ids=[], passed_over_ids=[], extending=[])
        self._notes = notes
        self._screen = Screen(notes)
        self._ops_language = ops_language
        self._custom_languages = custom_languages
        self._op_count = 0

    def add(self, source: RuleSource) -> None:
        values = _flattened(source.values)
        for position, value in enumerate(values):
            place = Place(source.origin).at(value)
            body = place.mapping(value, "a rule")
            if "extends" in body:
                self.result.extending.append(Extending(Document(body, place), source.may_fetch))
            elif _is_test(body):
                self.result.tests.append(Document(body, place))
            elif is_custom(body.get("language"), self._custom_languages):
                self._pass_over(body.get("id", source.default_id), place)
            elif "ops" in body:
                self._add_short_form(body, place)
            elif len(values) == 1:
                self._add_rule(body, place, source, source.default_id)
            else:
                self._add_rule(body, place, source, f"{source.default_id}-{position}")

    def _pass_over(self, rule_id: object, place: Place) -> None:
        self.result.passed_over_ids.append(rule_id)
        self._notes.append(f"{place}: passed over rule '{rule_id}': a custom language would load native code")

    def _add_short_form(self, body: Json, place: Place) -> None:
        for item in place.items(body, "ops"):
            op = place.at(body, "ops").mapping(item, "an op")
            self._op_count += 1
            op.setdefault("id", f"{self._id_prefix}op-{self._op_count}")
        if self._ops_language:
            body.setdefault("language", self._ops_language)
        self.result.rules.append(Document(body, place))

    def _add_rule(self, written: Json, place: Place, source: RuleSource, default_id: str) -> None:
        body = self._screen.rule(written, place)
        body.setdefault("id", self._id_prefix + default_id)
        self.result.rules.append(Document(body, place))
        if source.in_project:
            self.result.project_ids.append(body["id"])


def _flattened(values: list[Any]) -> list[Any]:
    """The values, with each item of a document that is a list as a document of its own."""
    flat = []
    for value in values:
        if isinstance(value, list):
            flat += value
        else:
            flat.append(value)
    return flat


def _is_test(body: Json) -> bool:
    if "rule" in body or "ops" in body:
        return False
    return "valid" in body or "invalid" in body or "cases" in body
