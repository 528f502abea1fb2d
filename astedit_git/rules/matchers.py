"""Checks the matching part of a rule, and folds global utils into it.

The engine knows only a rule's local `utils`. So `matches: is-call`, where that is a global util, becomes
`matches: global-is-call`, and the util is copied into the rule's own table under that name.
"""

import re
from collections.abc import Mapping
from typing import Any

from ..errors import suggest
from ..languages.catalog import load_language
from ..syntax import engine, fragments, patterns
from ..syntax.engine import ERROR, Json
from ..syntax.patterns import Pattern
from . import keys
from .fields import Document, Place
from .model import RELATIONS, own_rules, walk
from .pattern_checks import refuse_deep_pattern, refuse_native_variables

_STRICTNESS = ("cst", "smart", "ast", "relaxed", "signature", "template")
_MAX_PARTS = 50_000
_MAX_DEPTH = 200
_PATTERN_HINT = "a pattern is one complete expression or statement; for a fragment, use 'context' and 'selector'"

#: By language and id.
GlobalUtils = Mapping[tuple[str, str], Document]
#: What each name after `matches` means at some place: a key of the rule's `utils`, or the rule given as an argument.
UtilNames = Mapping[str, str | Json]


class MatcherBuilder:
    """Builds one rule's `utils` table while it checks that rule's parts."""

    def __init__(self, language: str, global_utils: GlobalUtils) -> None:
        self.language = load_language(language)
        self.utils: dict[str, Json] = {}
        self.util_constraints: dict[str, Json] = {}
        self._global_utils = global_utils
        self._parts = 0
        self._depth = 0

    def config(self, document: Json, place: Place, outer: UtilNames) -> tuple[Json, UtilNames]:
        """The config for the engine, and the utils that the document can name."""
        if "rule" not in document:
            raise place.error("'rule' is missing", "add 'rule: {pattern: ...}', or use 'ops' for the short form")
        names = self._local_utils(document, place, outer, prefix="")
        at_rule = place.at(document, "rule")
        config = {"rule": self.check(document["rule"], at_rule, names), "utils": self.utils}
        if constraints := self._constraints(document, place, names):
            config["constraints"] = constraints
            self._refuse_idle_constraints(config, document, place)
        if problem := self._complaint(config):
            raise at_rule.error(problem, "see ast-grep's rule reference")
        self._refuse_unparsed(config, at_rule)
        return config, names

    def variables(self, config: Json) -> dict[str, bool]:
        """Each name that any pattern of a config captures, and whether it takes many nodes."""
        found: dict[str, bool] = {}
        for top in (config["rule"], *self.utils.values(), *config.get("constraints", {}).values()):
            for part in walk(top):
                if "pattern" in part:
                    found |= patterns.variables(Pattern.of(part["pattern"]).source)
        return found

    def check(self, value: object, place: Place, names: UtilNames, extra_keys: tuple[str, ...] = ()) -> Json:
        """A plain copy of a rule object, with every reference resolved."""
        self._parts += 1
        self._depth += 1
        if self._parts > _MAX_PARTS or self._depth > _MAX_DEPTH:
            raise place.error("the rule is too large once its utils are expanded", "do its utils call each other?")
        rule = place.mapping(value, "a rule", (*keys.MATCHER, *extra_keys))
        if rule.keys() <= set(extra_keys):
            raise place.error("a rule is empty", "give it 'pattern', 'kind' or another matcher")
        checked = {key: self._value(rule, key, place.at(rule, key), names) for key in rule if key != "matches"}
        if "matches" in rule:
            resolved = self._reference(rule["matches"], place.at(rule, "matches"), names)
            if "all" in resolved:
                resolved["all"] = [*checked.get("all", ()), *resolved["all"]]
            checked |= resolved
        self._depth -= 1
        return checked

    def _complaint(self, config: Json) -> str | None:
        return engine.complaint(config, self.language.name)

    def _value(self, rule: Json, key: str, place: Place, names: UtilNames) -> Any:
        value = rule[key]
        match key:
            case _ if key in RELATIONS:
                return self.check(value, place, names, keys.RELATION)
            case "stopBy" if isinstance(value, str):
                return place.choice(value, ("neighbor", "end"), "stopBy")
            case "not" | "stopBy":
                return self.check(value, place, names)
            case "all" | "any":
                return self._rule_list(value, key, place, names)
            case "nthChild" if isinstance(value, dict):
                return self._nth_child(value, place, names)
            case "pattern":
                return self._pattern(rule, place)
            case "kind":
                self._check_kind(place.text(rule, key), place)
            case "regex":
                self._check_regex(place.text(rule, key), place)
        return value

    def _rule_list(self, value: object, key: str, place: Place, names: UtilNames) -> list[Json]:
        if not isinstance(value, list):
            raise place.error(f"'{key}' must be a list of rules", "start each rule with '- '")
        return [self.check(item, place.at(item), names) for item in value]

    def _nth_child(self, value: Json, place: Place, names: UtilNames) -> Json:
        checked = dict(place.mapping(value, "'nthChild'", keys.NTH_CHILD))
        if value.get("ofRule") is not None:
            checked["ofRule"] = self.check(value["ofRule"], place, names)
        return checked

    def _pattern(self, rule: Json, place: Place) -> str | Json:
        value: str | Json
        if isinstance(rule["pattern"], dict):
            value = dict(place.mapping(rule["pattern"], "'pattern'", keys.PATTERN))
            place.text(rule["pattern"], "context")
            place.choice(place.text(rule["pattern"], "strictness", "smart"), _STRICTNESS, "strictness")
            if selector := place.text(rule["pattern"], "selector", ""):
                self._check_kind(selector, place)
        else:
            value = place.text(rule, "pattern")
        pattern = Pattern.of(value)
        refuse_native_variables(pattern.source, self.language, place)
        # This comes first, because a deep enough pattern overflows ast-grep's own stack.
        refuse_deep_pattern(pattern, self.language, place)
        if problem := self._complaint({"rule": pattern.rule()}):
            if "detected" in problem:  # The rest of that message repeats the pattern.
                problem = re.split(r" Please check| `", problem)[0]
            raise place.error(f"bad pattern '{pattern.source}': {problem}", _PATTERN_HINT)
        return value

    def _check_regex(self, regex: str, place: Place) -> None:
        if problem := self._complaint({"rule": {"regex": regex}}):
            raise place.error(f"bad regex: {problem}", "the syntax is Rust's: no look-around or back-references")

    def _check_kind(self, kind: str, place: Place) -> None:
        problem = self._complaint({"rule": {"kind": kind}})
        if not problem:
            return
        from ..languages.guessing import common_kinds

        guesses = sorted(common_kinds(self.language.name, kind))
        hint = "a kind is a node name from the language's tree-sitter grammar"
        if guesses:
            hint = suggest(kind, guesses, f"did you mean '{guesses[0]}'?")
        raise place.error(f"unknown kind '{kind}' for {self.language.name}: {problem}", hint)

    def _refuse_idle_constraints(self, config: Json, document: Json, place: Place) -> None:
        captured = self.variables(config)
        for name in config["constraints"]:
            if name not in captured:
                problem = f"the constraint on '{name}' names a variable that no pattern binds"
                raise place.at(document["constraints"], name).error(problem, suggest(name, captured))

    def _refuse_unparsed(self, config: Json, place: Place) -> None:
        """A pattern that is an error as a whole is of use only beside a `kind`, as in ast-grep."""
        parts = own_rules(config)
        if any("kind" in part for part in parts):
            return
        grammar = self.language.grammar
        for pattern in (Pattern.of(part["pattern"]) for part in parts if "pattern" in part):
            top = patterns.top_node(pattern, grammar)
            if top.kind() == ERROR and not fragments.is_sound(top, grammar):
                raise place.error(f"the pattern '{pattern.source}' does not parse as {grammar.name}", _PATTERN_HINT)

    def _constraints(self, document: Json, place: Place, names: UtilNames) -> Json:
        section = place.section(document, "constraints")
        return {name: self.check(value, place.at(section, name), names) for name, value in section.items()}

    def _local_utils(self, document: Json, place: Place, outer: UtilNames, prefix: str) -> UtilNames:
        """Adds a document's `utils` to the table, and gives the names that the document can use."""
        section = place.section(document, "utils")
        table_keys = {name: self._reserve(prefix + name) for name in section}
        names = {**outer, **table_keys}
        for name, value in section.items():
            self.utils[table_keys[name]] = self.check(value, place.at(section, name), names)
        return names

    def _reserve(self, key: str) -> str:
        """A key of the table that was free, as near to this one as can be."""
        if key in self.utils:
            key = f"{key}-{len(self.utils)}"
        self.utils[key] = {}
        return key

    def _reference(self, value: object, place: Place, names: UtilNames) -> Json:
        """The rule that stands for the value of a `matches`."""
        if not isinstance(value, str):
            calls = place.mapping(value, "'matches'")
            return {"all": [self._call(util, arguments, place, names) for util, arguments in calls.items()]}
        if value in names:
            meaning = names[value]
            return {"matches": meaning} if isinstance(meaning, str) else {"all": [meaning]}
        key = f"global-{value}"
        if key not in self.utils:
            self._add_global(value, self._reserve(key), {}, place, names)
        return {"matches": key}

    def _call(self, util: str, arguments: object, place: Place, names: UtilNames) -> Json:
        """The rule that stands for a global util with arguments. Each call gets a copy of its own."""
        given = place.mapping(arguments, f"the arguments of '{util}'")
        key = self._reserve(f"call-{util}")
        checked = {name: self.check(value, place, names) for name, value in given.items()}
        self._add_global(util, key, checked, place, names)
        return {"matches": key}

    def _add_global(self, util: str, key: str, arguments: UtilNames, place: Place, known: UtilNames) -> None:
        language = self.language.name
        if (language, util) not in self._global_utils:
            choices = [*known, *(name for other, name in self._global_utils if other == language)]
            raise place.error(f"unknown util '{util}'", suggest(util, choices, "define it under 'utils'"))
        document = self._global_utils[language, util]
        body, home = document.body, document.place
        parameters = home.texts(body, "arguments")
        if set(arguments) != set(parameters):
            raise place.error(f"wrong arguments for the util '{util}'", f"it takes: {', '.join(parameters) or 'none'}")
        names = self._local_utils(body, home, arguments, prefix=f"{key}-")
        self.utils[key] = self.check(body.get("rule"), home, names)
        if constraints := self._constraints(body, home, names):
            self.util_constraints[key] = constraints
