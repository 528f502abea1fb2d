"""Reads the `transform` section, in its object and its string spelling."""

import re
from collections.abc import Collection, Mapping

from ..errors import RuleError, suggest
from ..syntax import engine
from ..syntax.engine import Json
from . import keys
from .fields import Place
from .model import Transform, Variable, parse_template
from .yaml_reader import NULLS, read_documents

_TEXT_ARGUMENTS = ("replace", "by", "joinBy")
_CALL = re.compile(r"\s*(\w+)\s*\(\s*([^,\s]+)\s*,(.*)\)\s*", re.DOTALL)
_ARGUMENT = re.compile(r"""\s*(\w+)\s*=\s*('[^']*'|"(?:\\.|[^"\\])*"|\[[^\]]*\]|[^,]*)\s*,?""")


def read_transforms(
    document: Json, place: Place, bound: Mapping[str, bool], rewriters: Collection[str]
) -> dict[str, Transform]:
    section = place.section(document, "transform")
    found = {name: _read(value, place.at(section, name), rewriters) for name, value in section.items()}
    for name, transform in found.items():
        here = place.at(section, name)
        if name in bound:
            raise here.error(f"the transform '{name}' has the name of a capture", "give it another name")
        check_variable(transform.source, bound, found, here, f"the transform '{name}'")
        if transform.operation == "rewrite" and transform.source.name in found:
            raise here.error("'rewrite' needs captured code as its source", "rewrite first, then transform that")
        chain = [name]
        while chain[-1] in found:
            chain.append(found[chain[-1]].source.name)
            if chain[-1] in chain[:-1] or len(chain) > 100:
                raise here.error(f"the transform '{name}' depends on itself", "start from a captured variable")
    return found


def check_variable(
    variable: Variable, bound: Mapping[str, bool], transforms: Collection[str], place: Place, user: str
) -> None:
    if variable.name in transforms:
        return
    if variable.name not in bound:
        known = [*(str(Variable(*pair)) for pair in bound.items()), *(f"${name}" for name in transforms)]
        literal = f"capture it in the pattern; for a shell variable, write ${{{variable.name}}}"
        raise place.error(
            f"{user} uses {variable}, which the pattern never binds", suggest(str(variable), known, literal)
        )
    if bound[variable.name] != variable.many:
        right = Variable(variable.name, bound[variable.name])
        raise place.error(f"{user} uses {variable}, but the pattern binds {right}", f"write {right}")


def refuse_null_arguments(text: str, place: Place) -> None:
    """`by=null` could mean that word or no text, so ast-grep refuses it."""
    call = _CALL.fullmatch(text)
    if call is None:
        return
    for key, value in _ARGUMENT.findall(call[3]):
        if _spells_null(key, value):
            raise _not_text(key, place)


def _not_text(key: str, place: Place) -> RuleError:
    return place.error(f"'{key}' must be text, not null", "put it in quotes; '' is empty text")


def _spells_null(key: str, value: str) -> bool:
    return key in _TEXT_ARGUMENTS and value.strip() in NULLS


def _read(value: object, place: Place, rewriters: Collection[str]) -> Transform:
    body = place.mapping(_from_call(value, place) if isinstance(value, str) else value, "a transform", keys.TRANSFORMS)
    if len(body) != 1:
        raise place.error("a transform has exactly one operation", f"choose from: {', '.join(keys.TRANSFORMS)}")
    (operation,) = body
    given = place.mapping(body[operation], f"'{operation}'", ("source", *keys.TRANSFORMS[operation]))
    match parse_template(place.text(given, "source")):
        case ("", Variable() as source, ""):
            arguments = {key: item for key, item in given.items() if key != "source"}
        case _:
            raise place.error("'source' must be one variable", "write it like $NAME or $$$NAMES")
    for key in ("replace", "by"):
        if key in given and given[key] is None:
            raise _not_text(key, place.at(given, key))
    if operation == "rewrite":
        arguments["rewriters"] = [place.choice(r, rewriters, "rewriter") for r in place.texts(given, "rewriters")]
        place.text(given, "joinBy", "")
    elif problem := engine.complaint(engine.transform_config(operation, arguments), "json"):
        problem = "an argument is missing or has a wrong value" if "untagged enum" in problem else problem
        hint = f"'{operation}' takes {' and '.join(keys.TRANSFORMS[operation])}"
        raise place.error(f"bad '{operation}' transform: {problem}", hint)
    return Transform(operation, source, arguments)


def _from_call(text: str, place: Place) -> Json:
    unreadable = (f"cannot read the transform '{text}'", "write it like replace($A, replace=x, by=y)")
    if not (call := _CALL.fullmatch(text)) or _ARGUMENT.sub("", call[3]).strip():
        raise place.error(*unreadable)
    arguments = {"source": call[2]}
    for key, value in _ARGUMENT.findall(call[3]):
        if _spells_null(key, value):  # Only a record gets here with one, and there it is the word.
            arguments[key] = value.strip()
            continue
        try:
            arguments |= read_documents(f"{key}: {value}", place.origin)[0]
        except RuleError:
            raise place.error(*unreadable) from None
    return {call[1]: arguments}
