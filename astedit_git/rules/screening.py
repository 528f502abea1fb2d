"""Prepares a document from a file for the builders, which are strict.

In many places ast-grep passes over a key that it does not know. Such a key is taken out here, with a note, so a
project that ast-grep accepts loads, and only what has an effect is stored. Stored rules are never screened.
Everything else is handed on as it is, and the builders say what is wrong with it.

So `has: {kind: call, stopby: end}` becomes `has: {kind: call}`, with a note that suggests `stopBy`.
"""

from collections.abc import Callable, Collection
from typing import Any

from ..errors import suggest
from . import keys
from .excerpts import spelt_out
from .fields import Place
from .globs import Glob
from .model import RELATIONS
from .transforms import refuse_null_arguments
from .yaml_reader import YamlMap

#: Takes a value and its place, and gives the value to keep.
Sieve = Callable[[Any, Place], Any]


class Screen:
    """Takes the keys that have no effect out of documents, and adds a note on each to `notes`.

    There is one method for each kind of document or part. None changes its value, which an alias may share.
    """

    def __init__(self, notes: list[str]) -> None:
        self._notes = notes
        self._rule_sieves = {
            "rewriters": _each(self._rewriter),
            "labels": _values(self._keeping(keys.LABEL, "a label")),
            "files": _each(self._glob),
            "ignores": _each(self._glob),
        }
        self._core_sieves = {
            "rule": self._matcher,
            "constraints": _values(self._matcher),
            "utils": _values(self._matcher),
            "transform": _values(self._transform),
            "fix": _each(self._fix),
        }
        self._matcher_sieves = {
            **{name: self._relation(name) for name in RELATIONS},
            "all": _each(self._matcher),
            "any": _each(self._matcher),
            "not": self._matcher,
            "stopBy": self._matcher,
            "matches": _values(_values(self._matcher)),
            "nthChild": self._nth_child,
            "range": self._range,
        }
        self._fix_sieves = {side: self._relation(side) for side in ("expandStart", "expandEnd")}

    def project(self, value: Any, place: Place) -> Any:
        sieves = {
            "testConfigs": _each(self._keeping(keys.TEST_CONFIG, "a test configuration")),
            "languageInjections": _each(self._injection),
            "languageGlobs": _values(_each(self._glob)),
        }
        known = self._known(value, place, keys.PROJECT, "a project")
        return _apply(sieves, known, place)

    def rule(self, value: Any, place: Place) -> Any:
        return _apply(self._rule_sieves, self._core(value, place), place)

    def util(self, value: Any, place: Place) -> Any:
        known = self._known(value, place, keys.GLOBAL_UTIL, "a global util")
        return self._core(known, place)

    def test(self, value: Any, place: Place) -> Any:
        return self._known(value, place, keys.TEST, "a test")

    def _injection(self, value: Any, place: Place) -> Any:
        known = self._known(value, place, keys.INJECTION, "a language injection")
        return self._core(known, place)

    def _rewriter(self, value: Any, place: Place) -> Any:
        known = self._known(value, place, keys.REWRITER, "a rewriter")
        return self._core(known, place)

    def _core(self, value: Any, place: Place) -> Any:
        """The parts that rules, rewriters, global utils and injections share."""
        return _apply(self._core_sieves, value, place)

    def _matcher(self, value: Any, place: Place) -> Any:
        return _apply(self._matcher_sieves, value, place)

    def _relation(self, name: str) -> Sieve:
        def sieve(value: Any, place: Place) -> Any:
            if isinstance(value, YamlMap) and value.keys().isdisjoint(keys.MATCHER):
                # Nothing would be left to match, and the misspelt key makes the better error.
                return value
            known = self._known(value, place, (*keys.MATCHER, *keys.RELATION), f"'{name}'")
            return self._matcher(known, place)

        return sieve

    def _nth_child(self, value: Any, place: Place) -> Any:
        known = self._known(value, place, keys.NTH_CHILD, "'nthChild'")
        return _apply({"ofRule": self._matcher}, known, place)

    def _range(self, value: Any, place: Place) -> Any:
        sieves = dict.fromkeys(keys.RANGE, self._keeping(keys.POSITION, "a position"))
        known = self._known(value, place, keys.RANGE, "'range'")
        return _apply(sieves, known, place)

    def _fix(self, value: Any, place: Place) -> Any:
        known = self._known(value, place, keys.FIX, "'fix'")
        return _apply(self._fix_sieves, known, place)

    def _transform(self, value: Any, place: Place) -> Any:
        if isinstance(value, str):
            refuse_null_arguments(value, place)
        sieves = {name: self._keeping(("source", *taken), f"'{name}'") for name, taken in keys.TRANSFORMS.items()}
        return _apply(sieves, value, place)

    def _glob(self, value: Any, place: Place) -> Any:
        if isinstance(value, YamlMap):
            known = self._known(value, place, keys.GLOB, "a glob")
            return _apply({"glob": self._glob}, known, place)
        if not isinstance(value, str):
            return value
        problem = Glob(value).problem
        if problem:
            hint = "put a backslash before a character that is meant as it is"
            raise place.error(f"bad glob '{value}': {problem}", hint)
        return value

    def _keeping(self, known: Collection[str], what: str) -> Sieve:
        """The sieve for a mapping that has no parts of its own to screen."""
        return lambda value, place: self._known(value, place, known, what)

    def _known(self, value: Any, place: Place, known: Collection[str], what: str) -> Any:
        """A mapping with only its known keys."""
        if not isinstance(value, YamlMap):
            return value
        kept = value.copy()
        for key in value:
            if key not in known:
                del kept[key]
                self._note(place.at(value, key), f"the key '{key}' has no effect in {what}; {suggest(key, known)}")
        return kept

    def _note(self, place: Place, text: str) -> None:
        note = f"{place}: {spelt_out(text)}"
        if note not in self._notes:
            self._notes.append(note)


def _apply(sieves: dict[str, Sieve], value: Any, place: Place) -> Any:
    """A mapping in which each key's value has gone through the sieve for that key."""
    if not isinstance(value, YamlMap) or sieves.keys().isdisjoint(value):
        return value
    result = value.copy()
    for key, inner in value.items():
        if key in sieves:
            result[key] = sieves[key](inner, place.at(value, key))
    return result


def _each(sieve: Sieve) -> Sieve:
    """The sieve for every item of a list, or for a value that stands in place of a list."""

    def for_items(value: Any, place: Place) -> Any:
        if isinstance(value, list):
            return [sieve(item, place.at(item)) for item in value]
        return sieve(value, place)

    return for_items


def _values(sieve: Sieve) -> Sieve:
    """The sieve for every value of a mapping whose keys are the user's own names."""

    def for_values(value: Any, place: Place) -> Any:
        if not isinstance(value, YamlMap):
            return value
        return _apply(dict.fromkeys(value, sieve), value, place)

    return for_values
