"""Refuses patterns that ast-grep would accept and misread, or could not cope with."""

from collections.abc import Sequence

from ..errors import RuleError
from ..languages.base import Language
from ..languages.catalog import load_language
from ..syntax import fragments, patterns
from ..syntax.patterns import Pattern
from .fields import Place

_LONGEST_QUOTE = 300


def refuse_native_variables(source: str, language: Language, place: Place) -> None:
    """Refuses something like `$HOME`, which looks like the language's own variable and would match anything."""
    for signs, name in patterns.VARIABLE.findall(source):
        if signs == "$" and name in language.native_variables:
            raise place.error(
                f"${name} in a pattern is a wildcard: it matches any code, not the variable",
                f"write $VAR and add \"constraints: {{VAR: {{regex: '^\\${name}$'}}}}\"",
            )


def refuse_deep_pattern(pattern: Pattern, language: Language, place: Place) -> None:
    if patterns.is_too_deep(pattern, language.grammar):
        raise _too_deep(place)


def fragment_as_pattern(fragment: str, language: str) -> Pattern | None:
    """The pattern that a bare fragment means in the language of this name, or None if it does not parse there."""
    return fragments.as_pattern(fragment, load_language(language).grammar)


def unparsed_pattern(fragment: str, languages: Sequence[str], place: Place) -> RuleError:
    """The error for a fragment that parses in none of these languages. No languages means all of them."""
    if any(fragments.is_too_deep_anywhere(fragment, load_language(name).grammar) for name in languages):
        return _too_deep(place)
    where = f"as {' or '.join(languages)}" if languages else "in any language"
    if len(fragment) > _LONGEST_QUOTE:
        fragment = f"{fragment[:_LONGEST_QUOTE]}..."
    hint = "a pattern is one complete expression or statement; in a shell, put it in single quotes"
    return place.error(f"the pattern '{fragment}' does not parse {where}", hint)


def _too_deep(place: Place) -> RuleError:
    problem = f"a pattern is nested too deeply: its syntax tree has more than {patterns.MAX_DEPTH} levels"
    return place.error(problem, "put a variable in place of the inner part")
