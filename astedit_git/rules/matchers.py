"""Checks the matching part of a rule, and folds global utils into it for ast-grep-py."""

import re
from collections.abc import Mapping
from typing import Any

from ..errors import RuleError, suggest
from ..syntax import engine
from ..syntax.engine import Json
from . import keys, patterns
from .fields import Place
from .model import RELATIONS, own_rules, walk
from .patterns import Pattern

_STRICTNESS = ("cst", "smart", "ast", "relaxed", "signature", "template")
_MAX_PARTS = 50_000
_MAX_DEPTH = 200
#: Names that the language itself spells with `$` and capitals, so ast-grep takes them for wildcards.
NATIVE_VARIABLES = {
    "php": frozenset({
        "GLOBALS", "_GET", "_POST", "_COOKIE", "_FILES", "_ENV", "_REQUEST", "_SERVER", "_SESSION",
    }),
    "bash": frozenset({
        "HOME", "PATH", "PWD", "OLDPWD", "USER", "LOGNAME", "SHELL", "IFS", "TMPDIR", "LANG", "TERM", "EDITOR",
        "HOSTNAME", "RANDOM", "UID", "EUID", "PPID", "OSTYPE", "LINENO", "BASH_SOURCE", "OPTARG", "OPTIND",
    }),
}  # fmt: skip

#: A global util's document and where it stands, by language and id.
GlobalUtils = Mapping[tuple[str, str], tuple[Json, Place]]


def refuse_native_variables(source: str, language: str, place: Place) -> None:
    for sigil, name in patterns.VARIABLE.findall(source):
        if sigil == "$" and name in NATIVE_VARIABLES.get(language, ()):
            raise place.error(
                f"${name} in a pattern is a wildcard: it matches any code, not the variable",
                f"write $VAR and add \"constraints: {{VAR: {{regex: '^\\${name}$'}}}}\"",
            )


def deep_pattern(place: Place) -> RuleError:
    problem = f"a pattern is nested too deeply: its syntax tree has more than {patterns.MAX_DEPTH} levels"
    return place.error(problem, "put a variable in place of the inner part")


def refuse_deep_pattern(pattern: Pattern, language: str, place: Place) -> None:
    if patterns.too_deep(pattern, language):
        raise deep_pattern(place)


class MatcherBuilder:
    """Builds one rule's `utils` table while it checks that rule's parts."""

    def __init__(self, language: str, global_utils: GlobalUtils) -> None:
        self.language = language
        self.global_utils = global_utils
        self.utils: dict[str, Json] = {}
        self.util_constraints: dict[str, Json] = {}
        self._parts = 0
        self._depth = 0

    def config(self, document: Json, place: Place, outer: Mapping[str, Any]) -> tuple[Json, dict[str, Any]]:
        """The config for ast-grep-py, and the util names that are in scope for it."""
        if "rule" not in document:
            raise place.error("'rule' is missing", "add 'rule: {pattern: ...}', or use 'ops' for the short form")
        names = self._local_utils(document, place, outer, "")
        rule = self.check(document["rule"], place.at(document, "rule"), names)
        constraints = self._constraints(document, place, names)
        config = {"rule": rule, "utils": self.utils} | ({"constraints": constraints} if constraints else {})
        bound = self.variables(config) if constraints else {}
        for name in constraints:
            if name not in bound:
                raise place.at(document["constraints"], name).error(
                    f"the constraint on '{name}' names a variable that no pattern binds", suggest(name, bound)
                )
        if problem := engine.complaint(config, self.language):
            raise place.at(document, "rule").error(problem, "see ast-grep's rule reference")
        self._refuse_unparsed(config, place.at(document, "rule"))
        return config, names

    def variables(self, config: Json) -> dict[str, bool]:
        found: dict[str, bool] = {}
        for top in (config["rule"], *self.utils.values(), *config.get("constraints", {}).values()):
            for part in walk(top):
                if "pattern" in part:
                    found |= patterns.variables(Pattern.of(part["pattern"]).source)
        return found

    def check(self, value: object, place: Place, names: Mapping[str, Any], extra: tuple[str, ...] = ()) -> Json:
        """A plain copy of a rule object, with every reference resolved."""
        self._parts += 1
        self._depth += 1
        if self._parts > _MAX_PARTS or self._depth > _MAX_DEPTH:
            raise place.error("the rule is too large once its utils are expanded", "do its utils call each other?")
        rule = place.mapping(value, "a rule", (*keys.MATCHER, *extra))
        if not rule.keys() - set(extra):
            raise place.error("a rule is empty", "give it 'pattern', 'kind' or another matcher")
        checked = {key: self._value(rule, key, place.at(rule, key), names) for key in rule if key != "matches"}
        if "matches" in rule:
            resolved = self._reference(rule["matches"], place.at(rule, "matches"), names)
            checked |= {"all": [*checked.get("all", ()), *resolved["all"]]} if "all" in resolved else resolved
        self._depth -= 1
        return checked

    def _value(self, rule: Json, key: str, place: Place, names: Mapping[str, Any]) -> Any:
        value = rule[key]
        if key in RELATIONS:
            return self.check(value, place, names, keys.RELATION)
        if key == "not" or (key == "stopBy" and not isinstance(value, str)):
            return self.check(value, place, names)
        if key == "stopBy":
            return place.choice(value, ("neighbor", "end"), "stopBy")
        if key in ("all", "any"):
            if not isinstance(value, list):
                raise place.error(f"'{key}' must be a list of rules", "start each rule with '- '")
            return [self.check(item, place.at(item), names) for item in value]
        if key == "nthChild" and isinstance(value, dict):
            place.mapping(value, "'nthChild'", keys.NTH_CHILD)
            if value.get("ofRule") is None:
                return dict(value)
            return {**value, "ofRule": self.check(value["ofRule"], place, names)}
        if key == "pattern":
            return self._pattern(rule, place)
        if key in ("kind", "regex"):
            self._atom(key, place.text(rule, key), place)
        return value

    def _pattern(self, rule: Json, place: Place) -> str | Json:
        value = rule["pattern"]
        if isinstance(value, dict):
            place.mapping(value, "'pattern'", keys.PATTERN)
            place.text(value, "context")
            place.choice(place.text(value, "strictness", "smart"), _STRICTNESS, "strictness")
            if selector := place.text(value, "selector", ""):
                self._atom("kind", selector, place)
        else:
            place.text(rule, "pattern")
        pattern = Pattern.of(value)
        refuse_native_variables(pattern.source, self.language, place)
        # This comes first, because a deep enough pattern overflows ast-grep's own stack.
        refuse_deep_pattern(pattern, self.language, place)
        if problem := engine.complaint({"rule": pattern.rule()}, self.language):
            problem = re.split(r" Please check| `", problem)[0] if "detected" in problem else problem
            raise place.error(f"bad pattern '{pattern.source}': {problem}", _PATTERN_HINT)
        return dict(value) if isinstance(value, dict) else str(value)

    def _atom(self, key: str, value: str, place: Place) -> None:
        if not (problem := engine.complaint({"rule": {key: value}}, self.language)):
            return
        if key == "regex":
            raise place.error(f"bad regex: {problem}", "the syntax is Rust's: no look-around or back-references")
        from .kinds import common_kinds

        fallback = "a kind is a node name from the language's tree-sitter grammar"
        near = sorted(common_kinds(self.language, value))
        hint = suggest(value, near, f"did you mean '{near[0]}'?" if near else fallback)
        raise place.error(f"unknown kind '{value}' for {self.language}: {problem}", hint)

    def _refuse_unparsed(self, config: Json, place: Place) -> None:
        """A pattern that is an error as a whole is of use only beside a `kind`, as in ast-grep."""
        parts = own_rules(config)
        if not any("kind" in part for part in parts):
            for pattern in (Pattern.of(part["pattern"]) for part in parts if "pattern" in part):
                top = patterns.top_node(pattern, self.language)
                if top.kind() == "ERROR" and not patterns.is_sound(top, self.language):
                    problem = f"the pattern '{pattern.source}' does not parse as {self.language}"
                    raise place.error(problem, _PATTERN_HINT)

    def _local_utils(self, document: Json, place: Place, outer: Mapping[str, Any], prefix: str) -> dict[str, Any]:
        local = place.section(document, "utils")
        names = {**outer, **{name: self._fresh(prefix + name) for name in local}}
        for name, value in local.items():
            self.utils[names[name]] = self.check(value, place.at(local, name), names)
        return names

    def _constraints(self, document: Json, place: Place, names: Mapping[str, Any]) -> Json:
        found = place.section(document, "constraints")
        return {name: self.check(value, place.at(found, name), names) for name, value in found.items()}

    def _fresh(self, name: str) -> str:
        name = name if name not in self.utils else f"{name}-{len(self.utils)}"
        self.utils[name] = {}
        return name

    def _reference(self, value: object, place: Place, names: Mapping[str, Any]) -> Json:
        if isinstance(value, str):
            if value in names:
                target = names[value]
                return {"matches": target} if isinstance(target, str) else {"all": [target]}
            name = f"global-{value}"
            if name not in self.utils:
                self._add_global(value, self._fresh(name), {}, place, names)
            return {"matches": name}
        calls = []
        for util, arguments in place.mapping(value, "'matches'").items():
            given = place.mapping(arguments, f"the arguments of '{util}'")
            name = self._fresh(f"call-{util}")
            self._add_global(util, name, {k: self.check(v, place, names) for k, v in given.items()}, place, names)
            calls.append({"matches": name})
        return {"all": calls}

    def _add_global(self, util: str, name: str, arguments: Json, place: Place, known: Mapping[str, Any]) -> None:
        if (self.language, util) not in self.global_utils:
            choices = [*known, *(other for language, other in self.global_utils if language == self.language)]
            raise place.error(f"unknown util '{util}'", suggest(util, choices, "define it under 'utils'"))
        document, home = self.global_utils[self.language, util]
        if set(arguments) != set(wanted := home.texts(document, "arguments")):
            raise place.error(f"wrong arguments for the util '{util}'", f"it takes: {', '.join(wanted) or 'none'}")
        names = self._local_utils(document, home, arguments, f"{name}-")
        self.utils[name] = self.check(document.get("rule"), home, names)
        if constraints := self._constraints(document, home, names):
            self.util_constraints[name] = constraints


_PATTERN_HINT = "a pattern is one complete expression or statement; for a fragment, use 'context' and 'selector'"
