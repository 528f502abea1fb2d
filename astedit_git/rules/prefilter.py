"""Text that every match of a rule must contain, so that most files need no parsing.

A need is a list of clauses, and a clause holds when any of its clues is in the text. No clauses
means that anything may match.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..syntax.engine import Json
from . import patterns
from .model import RELATIONS
from .patterns import Pattern, Token

#: Grammars in which only white space and comments can stand between the tokens of a run.
_RUN_LANGUAGES = frozenset({"python", "javascript", "typescript", "tsx", "go", "rust", "java"})
_RUN_STARTS = frozenset({".", "::", "==", "!=", "===", "!==", ",", "("})
#: Grammars whose keywords are spelt in one way only. ast-grep compares keywords by kind, not by text.
_EXACT_KEYWORDS = _RUN_LANGUAGES | {"c", "cpp", "csharp", "lua", "swift", "kotlin"}
_NAMES = frozenset({"identifier", "property_identifier", "field_identifier", "type_identifier"})
_LETTERS = bytes(b if b == 95 or bytes([b]).isalpha() else 32 for b in range(256))


class Clue(NamedTuple):
    text: bytes
    #: The text is a name, so no letter touches it.
    is_word: bool = False
    #: Finds the text together with the tokens that come beside it.
    run: re.Pattern[bytes] | None = None


Need = list[tuple[Clue, ...]]


class Haystack:
    """One text, asked about many needs."""

    def __init__(self, data: bytes, many_rules: bool) -> None:
        self._data = data
        # Splitting into words costs about as much as twenty searches.
        self._words = set(data.translate(_LETTERS).split()) if many_rules else None

    def meets(self, need: Need) -> bool:
        for clause in need:
            for clue in clause:
                if self._has(clue):
                    break
            else:
                return False
        return True

    def _has(self, clue: Clue) -> bool:
        if clue.run:
            return clue.run.search(self._data) is not None
        if clue.is_word and self._words is not None:
            return clue.text in self._words
        return clue.text in self._data


def need_of(config: Json, language: str) -> Need:
    utils: dict[str, Need] = {}

    def of_rule(rule: Json) -> Need:
        need = _of_pattern(Pattern.of(rule["pattern"]), language) if "pattern" in rule else []
        if "regex" in rule:
            need += _of_regex(rule["regex"])
        for inner in (*rule.get("all", ()), *(rule[key] for key in RELATIONS if key in rule)):
            need += of_rule(inner)
        if rule.get("any"):
            need += _either([of_rule(branch) for branch in rule["any"]])
        if name := rule.get("matches"):
            if name not in utils:
                utils[name] = []  # What a util needs of itself adds nothing.
                utils[name] = of_rule(config["utils"][name])
            need += utils[name]
        return list(dict.fromkeys(need))

    need = of_rule(config["rule"])
    # A constraint counts only where its variable is sure to be bound.
    top = config["rule"].get("pattern")
    for name, constraint in config.get("constraints", {}).items():
        if isinstance(top, str) and patterns.always_binds(Pattern.of(top), name, language):
            need += of_rule(constraint)
    return sorted(dict.fromkeys(need), key=_rank)


def _rank(clause: tuple[Clue, ...]) -> tuple[bool, int]:
    """Cheap and telling clauses come first."""
    return any(clue.run for clue in clause), -min(len(clue.text) for clue in clause)


def _either(branches: Sequence[Need]) -> Need:
    if not all(branches):
        return []
    shared = [clause for clause in branches[0] if all(clause in branch for branch in branches)]
    best = (min([c for c in branch if c not in shared] or branch, key=_rank) for branch in branches)
    return [*shared, tuple(dict.fromkeys(clue for clause in best for clue in clause))]


def _of_pattern(pattern: Pattern, language: str) -> Need:
    if pattern.strictness == "signature":
        return []
    keywords_count = pattern.strictness in ("cst", "smart") and language in _EXACT_KEYWORDS
    found = patterns.tokens(pattern, language)
    usable = (t for t in found if t.kind != "ERROR" and (t.named or (keywords_count and not t.optional)))
    need = [clause for token in usable for clause in _of_token(token)]
    if keywords_count and language in _RUN_LANGUAGES:
        need += [(clue,) for end in range(len(found)) for clue in _runs(found[max(0, end - 2) : end + 1], language)]
    return need


def _is_name(token: Token) -> bool:
    return token.named and bool(re.fullmatch(r"\w+", token.text, re.ASCII))


def _runs(tokens: Sequence[Token], language: str) -> Iterator[Clue]:
    """The last token, if it is a name, with the operator or owner before it, or with the start of its arguments."""
    *before, token = tokens
    previous = before[-1] if before else None
    if not _is_name(token):
        return

    def then(following: str) -> str:
        """Between two tokens may stand comments, and punctuation that ast-grep passes over."""
        mark = "#" if language == "python" else "//"
        step = rf"""(?>{mark}[^\n]*|\s+|[^\w'"`()\[\]{{}}])"""
        # A long gap, a block comment or an odd line ending is taken for a yes.
        unsure = rf"{step}{{40}}"
        odd = rf"/\*|<!--|-->|{mark}[^\n]*?(?:\r[^\n]|\xe2\x80[\xa8\xa9])"
        return rf"(?:{step}{{0,40}}?(?:{following}|{odd})|{unsure})"

    name = token.text
    if previous and token.after_sibling and previous.text in _RUN_STARTS and not previous.optional:
        is_member = previous.text == "." and previous.adjacent and _is_name(before[0])
        start = before[0].text if is_member else re.escape(previous.text)
        yield Clue(name.encode(), run=re.compile((start + then(name)).encode()))
    if token.takes_argument:
        yield Clue(name.encode(), run=re.compile((name + then(r"\((?!\))")).encode()))


def _of_token(token: Token) -> Need:
    if token.kind in _NAMES and re.fullmatch(r"[A-Za-z0-9_]+", token.text):
        words = [Clue(word.encode(), is_word=True) for word in re.findall(r"[A-Za-z_]+", token.text)]
        return [(clue,) for clue in (*words, *([] if token.text.isalpha() else [Clue(token.text.encode())]))]
    if not token.named and token.text != token.kind:
        return []
    # Only ASCII within one line is spelt with the same bytes in every file.
    return [(Clue(part.encode()),) for part in re.findall(r"[!-~]+", token.text)]


def _of_regex(regex: str) -> Need:
    """Only the plain shapes: a literal, or alternatives of literals, with or without anchors."""
    literal = r"(?:[A-Za-z0-9_ #@:=,-]|\\[.$()\[\]*+?])+"
    shape = re.fullmatch(rf"\^?(?:\((?:\?:)?({literal}(?:\|{literal})*)\)|({literal}(?:\|{literal})*))\$?", regex)
    if not shape:
        return []
    return [tuple(Clue(part.replace("\\", "").encode()) for part in (shape[1] or shape[2]).split("|"))]
