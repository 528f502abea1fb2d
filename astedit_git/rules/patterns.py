"""A pattern as ast-grep parses it: its variables, its fixed tokens, and whether it parses at all."""

import re
from functools import cache
from itertools import pairwise, zip_longest
from typing import NamedTuple

from ast_grep_py import SgNode

from ..languages.catalog import LANGUAGES
from ..syntax import engine
from ..syntax.engine import Json

VARIABLE = re.compile(r"(\$\$\$|\$\$?)([A-Z_][A-Z0-9_]*)|\$\$\$")
MAX_DEPTH = 200


class Token(NamedTuple):
    text: str
    kind: str
    named: bool
    #: ast-grep passes over punctuation and keywords that follow `$$$`.
    optional: bool
    #: Whether the previous token is its neighbour under one parent.
    after_sibling: bool
    #: No variable stands between the previous token and this one.
    adjacent: bool
    #: It is called, with at least one argument.
    takes_argument: bool


class Pattern(NamedTuple):
    source: str
    selector: str | None
    strictness: str

    @classmethod
    def of(cls, value: str | Json) -> "Pattern":
        if isinstance(value, str):
            return cls(value, None, "smart")
        return cls(value["context"], value.get("selector"), value.get("strictness") or "smart")

    def rule(self) -> Json:
        selector = {"selector": self.selector} if self.selector else {}
        return {"pattern": {"context": self.source, "strictness": self.strictness, **selector}}


def variables(text: str) -> dict[str, bool]:
    """Each name that a pattern binds, and whether it takes many nodes."""
    return {name: sigil == "$$$" for sigil, name in VARIABLE.findall(text) if name and name[0] != "_"}


def _respell(source: str, language: str) -> str:
    sigil = LANGUAGES[language].sigil
    return re.sub(r"\$+(?=[A-Z_])|(?<!\$)\$\$\$(?!\$)", lambda run: sigil * len(run[0]), source)


@cache
def _variable_test(language: str) -> re.Pattern[str]:
    sigil = re.escape(LANGUAGES[language].sigil)
    return re.compile(f"({sigil}{{3}})[A-Z0-9_]*|{sigil}{{1,2}}[A-Z_][A-Z0-9_]*")


def _only_child(node: SgNode) -> SgNode | None:
    children = node.children()
    return children[0] if len(children) == 1 or (len(children) == 2 and not children[1].text()) else None


@cache
def top_node(pattern: Pattern, language: str) -> SgNode:
    node = engine.parse(_respell(pattern.source, language), language)
    if pattern.selector:
        return node.find(kind=pattern.selector) or node
    while child := _only_child(node):
        node = child
    return node


@cache
def tokens(pattern: Pattern, language: str) -> tuple[Token, ...]:
    found: list[Token] = []
    adjacent = False
    is_variable = _variable_test(language).fullmatch

    def visit(nodes: list[SgNode]) -> None:
        nonlocal adjacent
        after_many = after_token = False
        for node, following in zip_longest(nodes, nodes[1:]):
            text = node.text()
            if variable := is_variable(text):
                after_many, after_token, adjacent = bool(variable[1]), False, False
            elif not node.is_leaf():
                visit(node.children())
                after_many = after_token = False
            elif text:
                after_many = after_many and not node.is_named()
                is_call = following is not None and following.kind() in ("argument_list", "arguments")
                arguments = [is_variable(child.text()) for child in following.named_children()] if is_call else []
                has_argument = any(not (variable and variable[1]) for variable in arguments)
                found.append(Token(text, node.kind(), node.is_named(), after_many, after_token, adjacent, has_argument))
                after_token = adjacent = True

    visit([top_node(pattern, language)])
    return tuple(found)


def always_binds(pattern: Pattern, name: str, language: str) -> bool:
    """Whether `$name` is a node of the pattern, and not, say, a part of a string."""
    spelt = LANGUAGES[language].sigil + name
    return bool(engine.find_all(top_node(pattern, language), {"rule": {"regex": f"^{re.escape(spelt)}$"}}))


def too_deep(pattern: Pattern, language: str) -> bool:
    level = [top_node(pattern, language)]
    for _ in range(MAX_DEPTH):
        level = [child for node in level for child in node.children()]
        if not level:
            return False
    return True


def too_deep_in_a_context(source: str, language: str) -> bool:
    """Whether a fragment is too deep by itself or in any of the language's surroundings for one."""
    texts = [context.replace("@", source) for context in ("@", *LANGUAGES[language].contexts)]
    return any(too_deep(Pattern.of(text), language) for text in texts)


def is_sound(node: SgNode, language: str) -> bool:
    """Whether a pattern's tree has no error, apart from a missing `;` and the variables themselves."""
    text = node.text()
    if _variable_test(language).fullmatch(text):
        return True
    if node.kind() == "ERROR" and language == "json":
        # No variable is valid JSON, and an error node matches a node of any kind with the same parts.
        filled = VARIABLE.sub("0", text)
        return any(not engine.parse(form % filled, language).find(kind="ERROR") for form in ("{%s}", "[%s]"))
    if node.kind() == "ERROR":
        # `{ $$$B }` in Java: an error around nothing but variables still matches.
        parts = [child.text() for child in node.children()]
        return bool(parts) and all(_variable_test(language).fullmatch(part) for part in parts)
    if not text:
        return node.kind() in (";", "")
    children = node.children()
    # In `const $A`, a language without `const` sees a name and then a stray variable.
    stray = any(_is_stray(before, after, language) for before, after in pairwise(children))
    return not stray and all(is_sound(child, language) for child in children)


def _is_stray(before: SgNode, after: SgNode, language: str) -> bool:
    is_many = any(
        found and found[1] for found in map(_variable_test(language).fullmatch, (before.text(), after.text()))
    )
    touching = re.search(r"[\w)\]]$", before.text()) and before.is_named() and after.is_named()
    return "ERROR" in (before.kind(), after.kind()) and bool(touching) and not is_many


@cache
def fit(source: str, language: str) -> Pattern | None:
    """The pattern that a bare fragment means in a language, or None if it does not parse there.

    At the top of a file, C reads `f($A)` as a declaration and Go reads `a.b($A)` as a conversion.
    """
    if "\n" not in source or not source.startswith((" ", "\t")):
        source = source.strip()
    if too_deep_in_a_context(source, language):
        return None
    bare = Pattern(source, None, "smart")
    if not _variable_test(language).fullmatch(_respell(source, language)):
        for context in LANGUAGES[language].contexts:
            if placed := _place(source, context, language):
                return placed
    if engine.complaint({"rule": bare.rule()}, language) or not is_sound(top_node(bare, language), language):
        return None
    return bare


def _place(source: str, context: str, language: str) -> Pattern | None:
    whole = context.replace("@", source)
    root = engine.parse(_respell(whole, language), language)
    if not is_sound(root, language):
        return None
    start = context.index("@")
    end = start + len(source)
    node = root
    while inner := [c for c in node.children() if engine.span(c)[0] <= start and end <= engine.span(c)[1]]:
        node = inner[0]
    if (
        node.text().rstrip() != _respell(source, language)
        or not node.is_named()
        or node.is_leaf()
        or node.kind() == "ERROR"
    ):
        return None
    placed = Pattern(whole, node.kind(), "smart")
    return placed if engine.span(top_node(placed, language)) == engine.span(node) else None


def outline(pattern: Pattern, language: str) -> str:
    """The pattern's tree on one line."""
    sigil = LANGUAGES[language].sigil

    def show(node: SgNode) -> str:
        text = node.text()
        if _variable_test(language).fullmatch(text):
            return re.sub(f"^{re.escape(sigil)}{{1,3}}", lambda run: "$" * len(run[0]), text)
        if node.is_leaf():
            return f"{node.kind()}:{text}" if node.is_named() else text
        return f"{node.kind()}[{' '.join(show(child) for child in node.children() if child.text())}]"

    return show(top_node(pattern, language))
