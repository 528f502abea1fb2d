"""A validated rule, and ways to walk its matching part."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..syntax.engine import Json
from ..text.edits import Edit, splice
from .globs import Glob

SEVERITIES = ("hint", "info", "warning", "error", "off")
RELATIONS = ("inside", "has", "precedes", "follows")
_HOLD_ONE_RULE = (*RELATIONS, "not", "stopBy")


class Variable(NamedTuple):
    """`$NAME` in a template, or `$$$NAME` if it takes many nodes."""

    name: str
    many: bool

    def __str__(self) -> str:
        return f"$$${self.name}" if self.many else f"${self.name}"


Template = tuple[str | Variable, ...]


def parse_template(text: str, literal: frozenset[str] = frozenset()) -> Template:
    """The text and variables of a template in turn, with text at both ends. Names in `literal` are text too."""
    parts: list[str | Variable] = []
    done = 0
    for found in re.finditer(r"(\$\$\$|\$\$?)([A-Z_][A-Z0-9_]*)", text):
        if found[2] not in literal:
            parts += [text[done : found.start()], Variable(found[2], found[1] == "$$$")]
            done = found.end()
    return (*parts, text[done:])


def edited_template(template: Template, edits: Sequence[Edit]) -> Template:
    """A template after sorted edits to its text, none of which touches a variable."""
    parts: list[str | Variable] = []
    start = 0
    for part in template:
        end = start + len(str(part))
        if isinstance(part, str):
            own = (edit for edit in edits if start <= edit.start and edit.end <= end)
            part = splice(part, (Edit(edit.start - start, edit.end - start, edit.text) for edit in own))
        parts.append(part)
        start = end
    return tuple(parts)


class Fix(NamedTuple):
    """What replaces a match, and the rules for the siblings that it replaces too."""

    template: Template
    expand_start: Json | None = None
    expand_end: Json | None = None

    @property
    def variables(self) -> list[Variable]:
        return [part for part in self.template if isinstance(part, Variable)]


class Transform(NamedTuple):
    """How a variable is computed from another."""

    operation: str
    source: Variable
    arguments: Json


class ProjectScope(NamedTuple):
    """The files that ast-grep would scan for a project's rules. Folders end in a slash."""

    within: str
    ignored_files: frozenset[str]
    ignored_folders: tuple[str, ...]

    def covers(self, path: str) -> bool:
        is_ignored = path in self.ignored_files or path.startswith(self.ignored_folders)
        return path.startswith(self.within) and not is_ignored


class Rule(NamedTuple):
    """An ast-grep rule, a rewriter of one, or an op of the short form."""

    id: str
    #: Empty when each file's own language is used.
    languages: tuple[str, ...]
    #: `rule`, `constraints` and `utils`, as ast-grep-py takes them.
    config: Json
    #: The names that the rule's patterns capture, and whether each takes many nodes.
    variables: Mapping[str, bool]
    fix: Fix | None = None
    transforms: Mapping[str, Transform] = {}
    rewriters: Mapping[str, "Rule"] = {}
    #: Constraints of global utils, which ast-grep-py has no place for.
    util_constraints: Mapping[str, Json] = {}
    #: An op is a bare pattern that sees the output of the ops before it.
    is_op: bool = False
    severity: str = "hint"
    message: str = ""
    note: str = ""
    url: str = ""
    labels: Json = {}
    metadata: Json = {}
    files: tuple[Glob, ...] | None = None
    ignores: tuple[Glob, ...] = ()
    #: The short form's `paths`, as pathspecs from the folder that it governs.
    paths: tuple[str, ...] = ()
    allow: frozenset[str] = frozenset()
    #: Import statements that say what the names in its patterns mean. With None, they match as they are spelt.
    given: tuple[str, ...] | None = None
    #: Import statements that say what the names in its fix mean.
    imports: tuple[str, ...] = ()
    #: The folder that `files` and `ignores` start from, with a final slash unless it is the root.
    folder: str = ""
    origin: str = ""
    project_scope: ProjectScope | None = None
    #: It is from a rule file in a sub-folder, and governs only `folder`.
    is_nested: bool = False
    #: The folders in which a nearer rule has its id.
    not_in: tuple[str, ...] = ()
    #: The ids of the rules that give way to it where both match.
    overrides: tuple[str, ...] = ()

    @property
    def speaks_of_names(self) -> bool:
        return self.given is not None or bool(self.imports)

    @property
    def covers_everything(self) -> bool:
        is_confined = self.project_scope or self.is_nested or self.not_in
        return self.files is None and not (self.ignores or self.paths or is_confined)

    @property
    def governs(self) -> str:
        """The folder of its rule file if that is nested, and else empty."""
        return self.folder if self.is_nested else ""

    def covers(self, path: str) -> bool:
        if self.project_scope and not self.project_scope.covers(path):
            return False
        if not path.startswith(self.governs) or path.startswith(self.not_in):
            return False
        path = path.removeprefix(self.folder)
        if any(glob.matches(path) for glob in self.ignores):
            return False
        return self.files is None or any(glob.matches(path) for glob in self.files)


def subrules(rule: Json) -> Iterator[Json]:
    """The rules directly inside a rule."""
    for key in _HOLD_ONE_RULE:
        if key in rule and isinstance(rule[key], dict):
            yield rule[key]
    for key in ("all", "any"):
        if key in rule:
            yield from rule[key]
    if isinstance(nth := rule.get("nthChild"), dict) and nth.get("ofRule"):
        yield nth["ofRule"]


def walk(rule: Json) -> Iterator[Json]:
    yield rule
    for inner in subrules(rule):
        yield from walk(inner)


def own_rules(config: Json) -> list[Json]:
    """The parts of a rule that describe the matched node itself, not its relatives."""
    parts = [config["rule"]]
    seen = set()
    for part in parts:
        parts += [*part.get("all", ()), *part.get("any", ())]
        if (name := part.get("matches")) and name not in seen:
            seen.add(name)
            parts.append(config["utils"][name])
    return parts


def with_patterns_replaced(config: Json, replace: Callable[[str | Json], Json]) -> Json:
    """A copy of a config in which the rule that `replace` gives stands for the value of each `pattern`."""

    def copy(rule: Json) -> Json:
        result = dict(rule)
        for key in _HOLD_ONE_RULE:
            if isinstance(rule.get(key), dict):
                result[key] = copy(rule[key])
        for key in ("all", "any"):
            if key in rule:
                result[key] = [copy(inner) for inner in rule[key]]
        nth = rule.get("nthChild")
        if isinstance(nth, dict) and nth.get("ofRule"):
            result["nthChild"] = nth | {"ofRule": copy(nth["ofRule"])}
        if "pattern" not in rule:
            return result
        replacement = replace(result.pop("pattern"))
        if not result:
            return replacement
        # It comes first, since the other parts may use what it captures.
        return result | {"all": [replacement, *result.get("all", ())]}

    tables = {key: {name: copy(rule) for name, rule in config[key].items()} for key in config.keys() - {"rule"}}
    return {"rule": copy(config["rule"]), **tables}
