"""Works out the text that every match of a rule must contain, so that most files need no parsing.

A need is a list of clauses, and a clause holds when any of its clues is in the text. No clauses means that anything
may match. `any: [pattern: os.remove($P), pattern: os.unlink($P)]` needs the word `os`, and one of `remove` and
`unlink`. A need may let through a file without a match, but must never stop one that has a match.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from ...languages.base import Language
from ...rules.model import RELATIONS, with_patterns_replaced
from ...syntax import patterns
from ...syntax.engine import ERROR, Json
from ...syntax.patterns import Pattern, Token

if TYPE_CHECKING:
    from ..names.vocabulary import Vocabulary

#: Tokens that are worth looking for together with the name after them.
_RUN_STARTS = frozenset({".", "::", "==", "!=", "===", "!==", ",", "("})
_LONGEST_GAP = 40
#: Not a key of ast-grep's. It stands in for a pattern whose need has been worked out in another way.
_READY_NEED = "need"
_ONLY_LETTERS = bytes(byte if byte == ord("_") or bytes([byte]).isalpha() else ord(" ") for byte in range(256))
#: Splitting a text into words costs about as much as this many searches.
_MANY_RULES = 20
#: Most runs are never asked for, since their words are lacking.
_compiled = cache(re.compile)


class Clue(NamedTuple):
    """Text to look for."""

    text: bytes
    #: The text is a name, so no letter touches it.
    is_word: bool = False
    #: A regular expression for the text together with the tokens that come beside it.
    run: bytes = b""


Clause = tuple[Clue, ...]
Need = list[Clause]


class Haystack:
    """One text, which will be asked about the needs of this many rules."""

    def __init__(self, data: bytes, rules: int = 1) -> None:
        self._data = data
        self._words = set(data.translate(_ONLY_LETTERS).split()) if rules > _MANY_RULES else None

    def meets(self, need: Need) -> bool:
        # This runs for every rule on every file, and plain loops are quicker than generators.
        for clause in need:
            for clue in clause:
                if self._has(clue):
                    break
            else:
                return False
        return True

    def _has(self, clue: Clue) -> bool:
        if clue.run:
            return _compiled(clue.run).search(self._data) is not None
        if clue.is_word and self._words is not None:
            return clue.text in self._words
        return clue.text in self._data


def need_of(config: Json, language: Language) -> Need:
    """The need of a whole rule, with its cheapest and most telling clauses first."""
    needs = _Needs(config.get("utils", {}), language)
    need = needs.of_rule(config["rule"])
    # A constraint counts only where its variable is sure to capture something.
    pattern = config["rule"].get("pattern")
    for name, constraint in config.get("constraints", {}).items():
        if isinstance(pattern, str) and patterns.always_captures(Pattern(pattern), name, language.grammar):
            need += needs.of_rule(constraint)
    return sorted(dict.fromkeys(need), key=_rank)


def need_with_names(config: Json, language: Language, vocabulary: "Vocabulary") -> Need:
    """The need of a rule with `given`. However a file spells `os.path.exists`, it has the word `exists` somewhere."""

    def without_spelling(value: str | Json) -> Json:
        pattern = Pattern.of(value)
        terms = vocabulary.terms_in_pattern(pattern.source)
        if imported := [term for term in terms if term.imported]:
            return {_READY_NEED: [clause for term in imported for clause in _of_meaning(term.meaning, language)]}
        if terms and language.builtins_module:
            return {_READY_NEED: _or_imported(_of_pattern(pattern, language), language.builtins_module)}
        return {"pattern": value}

    need = need_of(with_patterns_replaced(config, without_spelling), language)
    for_leftovers = [_of_meaning(term.meaning, language) for term in vocabulary.migrated]
    return _either([need, *for_leftovers]) if for_leftovers else need


def _or_imported(need: Need, module: str) -> Need:
    """A file that imports a builtin from its module still has its name, but perhaps not beside the same tokens."""
    return [(*clause, Clue(module.encode())) if any(clue.run for clue in clause) else clause for clause in need]


def _of_meaning(meaning: Sequence[str], language: Language) -> Need:
    """What every file has that reaches a meaning. That may be nothing, as for a module that is named by its path."""
    *owners, last = meaning
    if not _is_plain_word(last):
        return []
    need: Need = [(_as_a_word(last),)]
    for position, word in enumerate(owners):
        detour = language.ways_around_a_name(is_last_owner=position == len(owners) - 1)
        if detour and _is_plain_word(word):
            need.append((_as_a_word(word), *(Clue(b"", run=one) for one in detour)))
    return need


def _as_a_word(word: str) -> Clue:
    return Clue(word.encode(), run=rf"{word}\b(?<!\w{word})".encode())


def _is_plain_word(text: str) -> bool:
    return text.isascii() and text.isidentifier()


class _Needs:
    """Works out the needs of the parts of one rule."""

    def __init__(self, utils: Json, language: Language) -> None:
        self._utils = utils
        self._language = language
        self._of_utils: dict[str, Need] = {}

    def of_rule(self, rule: Json) -> Need:
        need: Need = list(rule.get(_READY_NEED, ()))
        if "pattern" in rule:
            need += _of_pattern(Pattern.of(rule["pattern"]), self._language)
        if "regex" in rule:
            need += _of_regex(rule["regex"])
        relatives = [rule[key] for key in RELATIONS if key in rule]
        for required in (*rule.get("all", ()), *relatives):
            need += self.of_rule(required)
        if rule.get("any"):
            need += _either([self.of_rule(branch) for branch in rule["any"]])
        if rule.get("matches"):
            need += self._of_util(rule["matches"])
        return list(dict.fromkeys(need))

    def _of_util(self, name: str) -> Need:
        if name not in self._of_utils:
            self._of_utils[name] = []  # What a util needs of itself adds nothing.
            self._of_utils[name] = self.of_rule(self._utils[name])
        return self._of_utils[name]


def _rank(clause: Clause) -> tuple[bool, int]:
    is_slow = any(clue.run for clue in clause)
    shortest = min(len(clue.text) for clue in clause)
    return is_slow, -shortest


def _either(branches: Sequence[Need]) -> Need:
    """What any of the branches needs: all that they share, and one of the best clauses that each has besides."""
    if not all(branches):
        return []
    shared = [clause for clause in branches[0] if all(clause in branch for branch in branches)]
    alternatives: list[Clue] = []
    for branch in branches:
        own = [clause for clause in branch if clause not in shared]
        alternatives += min(own or branch, key=_rank)
    return [*shared, tuple(dict.fromkeys(alternatives))]


def _of_pattern(pattern: Pattern, language: Language) -> Need:
    if pattern.strictness == "signature":
        return []
    keywords_count = pattern.strictness in ("cst", "smart") and language.has_exact_keywords
    tokens = patterns.tokens(pattern, language.grammar)
    clues: list[Clue] = []
    for token in tokens:
        is_required = token.is_named or (keywords_count and not token.is_optional)
        if is_required and token.kind != ERROR:
            clues += _of_token(token)
    if keywords_count and language.has_plain_gaps:
        for index in range(len(tokens)):
            clues += _runs_to(tokens, index, language)
    return [(clue,) for clue in clues]


def _of_token(token: Token) -> list[Clue]:
    if token.is_a.name and re.fullmatch(r"[A-Za-z0-9_]+", token.text):
        clues = [Clue(word.encode(), is_word=True) for word in re.findall(r"[A-Za-z_]+", token.text)]
        if not token.text.isalpha():
            clues.append(Clue(token.text.encode()))
        return clues
    if not token.is_named and token.text != token.kind:
        return []
    # Only ASCII within one line is spelt with the same bytes in every file.
    return [Clue(part.encode()) for part in re.findall(r"[!-~]+", token.text)]


def _runs_to(tokens: Sequence[Token], index: int, language: Language) -> Iterator[Clue]:
    """Clues for a name together with what is beside it: `os.remove`, `== None` or `super(x`."""
    token = tokens[index]
    if not _is_name(token):
        return
    name = token.text
    if lead := _lead_of(tokens, index):
        yield Clue(name.encode(), run=_run(lead, name, language))
    if token.takes_argument:
        yield Clue(name.encode(), run=_run(name, r"\((?!\))", language))


def _lead_of(tokens: Sequence[Token], index: int) -> str:
    """A regular expression for the owner or the operator before a token; empty if none is sure to be there."""
    if not tokens[index].follows_sibling:
        return ""
    previous = tokens[index - 1]
    if previous.text not in _RUN_STARTS or previous.is_optional:
        return ""
    if previous.text == "." and previous.follows_token and _is_name(tokens[index - 2]):
        return tokens[index - 2].text
    return re.escape(previous.text)


def _run(first: str, second: str, language: Language) -> bytes:
    """Finds one token after another. Between them may stand comments, and punctuation that ast-grep passes over."""
    line_comment, *other_marks = (*language.grammar.line_comments, *language.grammar.block_comments)
    step = rf"""(?>{line_comment}[^\n]*|\s+|[^\w'"`()\[\]{{}}])"""
    # Another sort of comment, an odd line ending or a long gap is taken for a yes.
    odd_line_ending = rf"{line_comment}[^\n]*?(?:\r[^\n]|\xe2\x80[\xa8\xa9])"
    endings = "|".join([second, *map(re.escape, other_marks), odd_line_ending])
    return rf"{first}(?:{step}{{0,{_LONGEST_GAP}}}?(?:{endings})|{step}{{{_LONGEST_GAP}}})".encode()


def _is_name(token: Token) -> bool:
    return token.is_named and bool(re.fullmatch(r"\w+", token.text, re.ASCII))


def _of_regex(regex: str) -> Need:
    """The need of a plain regular expression: a literal, or alternatives of literals, with or without anchors."""
    literal = r"(?:[A-Za-z0-9_ #@:=,-]|\\[.$()\[\]*+?])+"
    alternatives = rf"({literal}(?:\|{literal})*)"
    plain = re.fullmatch(rf"\^?(?:\((?:\?:)?{alternatives}\)|{alternatives})\$?", regex)
    if not plain:
        return []
    literals = (plain[1] or plain[2]).replace("\\", "").split("|")
    return [tuple(Clue(text.encode()) for text in literals)]
