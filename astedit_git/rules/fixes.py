"""Reads a rule's `fix`, or an op's `out`."""

from collections.abc import Collection, Mapping

from ..languages import catalog
from ..syntax import engine
from ..syntax.engine import Json
from . import keys
from .fields import Place
from .matchers import MatcherBuilder, UtilNames
from .model import Fix, parse_template
from .transforms import check_variable


class FixReader:
    """Reads fixes that may use these captures and transforms. Each capture says whether it takes many nodes."""

    def __init__(self, captures: Mapping[str, bool], transforms: Collection[str] = ()) -> None:
        self._captures = captures
        self._transforms = transforms

    def template(self, parent: Json, key: str, place: Place) -> Fix:
        """A fix that is only a template."""
        text = place.text(parent, key).replace("\r\n", "\n")
        native = catalog.load_language(catalog.WITH_NATIVE_VARIABLES).native_variables
        fix = Fix(parse_template(text, literal=native.difference(self._captures, self._transforms)))
        for variable in fix.variables:
            check_variable(variable, self._captures, self._transforms, place, "the fix")
        return fix

    def of_rule(self, rule: Json, place: Place, matchers: MatcherBuilder, names: UtilNames) -> Fix | None:
        """A rule's fix, which may be a template, an object, or a list of objects of which the first counts."""
        value = rule.get("fix")
        if value in (None, []):
            return None
        place = place.at(rule, "fix")
        if not value or not isinstance(value, dict | list):
            return self.template(rule, "fix", place)
        fixes = [self._object(item, place, matchers, names) for item in place.items(rule, "fix")]
        return fixes[0]

    def _object(self, value: object, place: Place, matchers: MatcherBuilder, names: UtilNames) -> Fix:
        body = place.mapping(value, "'fix'", keys.FIX)
        sides = [side for side in ("expandStart", "expandEnd") if side in body]
        expansions = {side: matchers.check(body[side], place.at(body, side), names, keys.RELATION) for side in sides}
        for expansion in expansions.values():
            as_a_rule = {"rule": {"has": expansion}, "utils": matchers.utils}
            if problem := engine.complaint(as_a_rule, matchers.language.name):
                raise place.error(problem, "'expandStart' and 'expandEnd' take a rule and 'stopBy'")
        template = self.template(body, "template", place).template
        return Fix(template, expansions.get("expandStart"), expansions.get("expandEnd"))
