"""Reads a rule's `transform` section, which makes new variables from captured ones.

Each transform has two spellings, an object and a call:

    SHORT: {substring: {source: $NAME, startChar: 4}}
    SHORT: substring($NAME, startChar=4)
"""

import re
from collections.abc import Collection, Mapping

from ..errors import RuleError, suggest
from ..syntax import engine
from ..syntax.engine import Json
from . import keys
from .fields import Place
from .model import Transform, Variable, parse_template
from .yaml_reader import NULLS, read_documents

_LONGEST_CHAIN = 100
_TEXT_ARGUMENTS = ("replace", "by", "joinBy")
# These are compiled on first use, which most runs never come to.
_CALL = r"(?s)\s*(?P<operation>\w+)\s*\(\s*(?P<source>[^,\s]+)\s*,(?P<arguments>.*)\)\s*"
_ARGUMENT = r"""\s*(\w+)\s*=\s*('[^']*'|"(?:\\.|[^"\\])*"|\[[^\]]*\]|[^,]*)\s*,?"""


def read_transforms(
    document: Json, place: Place, bound: Mapping[str, bool], rewriters: Collection[str]
) -> dict[str, Transform]:
    """The transforms of a rule or a rewriter, by name. `bound` has its captures, and whether each takes many nodes."""
    section = place.section(document, "transform")
    transforms = {name: _read(value, place.at(section, name), rewriters) for name, value in section.items()}
    for name, transform in transforms.items():
        here = place.at(section, name)
        if name in bound:
            raise here.error(f"the transform '{name}' has the name of a capture", "give it another name")
        check_variable(transform.source, bound, transforms, here, f"the transform '{name}'")
        if transform.operation == "rewrite" and transform.source.name in transforms:
            raise here.error("'rewrite' needs captured code as its source", "rewrite first, then transform that")
        if not _starts_from_a_capture(name, transforms):
            raise here.error(f"the transform '{name}' depends on itself", "start from a captured variable")
    return transforms


def check_variable(
    variable: Variable, bound: Mapping[str, bool], transforms: Collection[str], place: Place, user: str
) -> None:
    """Refuse a variable that is neither a transform nor a capture of its kind. `user` says what uses it."""
    if variable.name in transforms:
        return
    if variable.name not in bound:
        known = [str(Variable(name, many)) for name, many in bound.items()]
        known += [f"${name}" for name in transforms]
        otherwise = f"capture it in the pattern; for a shell variable, write ${{{variable.name}}}"
        hint = suggest(str(variable), known, otherwise)
        raise place.error(f"{user} uses {variable}, which the pattern never binds", hint)
    captured = Variable(variable.name, bound[variable.name])
    if captured != variable:
        raise place.error(f"{user} uses {variable}, but the pattern binds {captured}", f"write {captured}")


def refuse_null_arguments(text: str, place: Place) -> None:
    """Refuse a call with an argument such as `by=null`, as ast-grep does. It could mean that word or no text."""
    call = re.fullmatch(_CALL, text)
    if call is None:
        return
    for key, value in re.findall(_ARGUMENT, call["arguments"]):
        if _spells_null(key, value):
            raise _not_text(key, place)


def _not_text(key: str, place: Place) -> RuleError:
    return place.error(f"'{key}' must be text, not null", "put it in quotes; '' is empty text")


def _spells_null(key: str, value: str) -> bool:
    return key in _TEXT_ARGUMENTS and value.strip() in NULLS


def _starts_from_a_capture(name: str, transforms: Mapping[str, Transform]) -> bool:
    """Whether going from source to source leads out of the transforms. In a cycle it never does."""
    for _ in range(_LONGEST_CHAIN):
        if name not in transforms:
            return True
        name = transforms[name].source.name
    return False


def _read(value: object, place: Place, rewriters: Collection[str]) -> Transform:
    if isinstance(value, str):
        value = _as_object(value, place)
    body = place.mapping(value, "a transform", keys.TRANSFORMS)
    if len(body) != 1:
        raise place.error("a transform has exactly one operation", f"choose from: {', '.join(keys.TRANSFORMS)}")
    (operation,) = body
    given = place.mapping(body[operation], f"'{operation}'", ("source", *keys.TRANSFORMS[operation]))
    source = _source(given, place)
    for key in ("replace", "by"):
        if key in given and given[key] is None:
            raise _not_text(key, place.at(given, key))

    arguments = {key: item for key, item in given.items() if key != "source"}
    if operation == "rewrite":
        names = place.texts(given, "rewriters")
        arguments["rewriters"] = [place.choice(name, rewriters, "rewriter") for name in names]
        place.text(given, "joinBy", "")  # Only to refuse what is not text.
    else:
        _check_with_ast_grep(operation, arguments, place)
    return Transform(operation, source, arguments)


def _source(given: Json, place: Place) -> Variable:
    match parse_template(place.text(given, "source")):
        case ("", Variable() as source, ""):
            return source
    raise place.error("'source' must be one variable", "write it like $NAME or $$$NAMES")


def _check_with_ast_grep(operation: str, arguments: Json, place: Place) -> None:
    problem = engine.transform_complaint(operation, arguments)
    if not problem:
        return
    if "untagged enum" in problem:  # This is how Rust's serde says that no spelling fits.
        problem = "an argument is missing or has a wrong value"
    hint = f"'{operation}' takes {' and '.join(keys.TRANSFORMS[operation])}"
    raise place.error(f"bad '{operation}' transform: {problem}", hint)


def _as_object(text: str, place: Place) -> Json:
    """The object that a call stands for. The value of each argument is YAML."""
    call = re.fullmatch(_CALL, text)
    if call is None:
        raise _unreadable(text, place)
    between_arguments = re.sub(_ARGUMENT, "", call["arguments"])
    if between_arguments.strip():
        raise _unreadable(text, place)

    arguments = {"source": call["source"]}
    for key, value in re.findall(_ARGUMENT, call["arguments"]):
        if _spells_null(key, value):  # Only stored rules get here with one, and there it is the word.
            arguments[key] = value.strip()
            continue
        try:
            arguments |= read_documents(f"{key}: {value}", place.origin)[0]
        except RuleError:
            raise _unreadable(text, place) from None
    return {call["operation"]: arguments}


def _unreadable(text: str, place: Place) -> RuleError:
    return place.error(f"cannot read the transform '{text}'", "write it like replace($A, replace=x, by=y)")
