"""Who owns `await`, `yield`, `return`, `break`, `this` and their like in JavaScript and TypeScript."""

import re

from ...syntax.node import Node
from ..control import Control, Keyword, has_word, jumps

#: An arrow function has no `this` or `arguments` of its own.
_PLAIN_FUNCTION_KINDS = (
    "function_declaration",
    "function_expression",
    "generator_function",
    "generator_function_declaration",
    "method_definition",
)
_FUNCTION_KINDS = (*_PLAIN_FUNCTION_KINDS, "arrow_function")
#: Their code runs as if it were a method.
_INITIALIZER_KINDS = ("field_definition", "public_field_definition", "class_static_block")
_LOOP_KINDS = ("do_statement", "for_in_statement", "for_statement", "while_statement")
_RECEIVER_KINDS = (*_PLAIN_FUNCTION_KINDS, *_INITIALIZER_KINDS)
_COMMONJS = re.compile(r"\brequire\(|\bmodule\.exports\b|^exports\.", re.MULTILINE)


class EcmascriptControl(Control):
    def is_keyword(self, token: Node) -> bool:
        if token.text == "target":
            return token.parent is not None and token.parent.kind == "meta_property"
        return super().is_keyword(token)

    def governs(self, owner: Node, child: Node) -> bool:
        return child.kind not in ("computed_property_name", "decorator")

    def lack(self, token: Node, path: str) -> str:
        owner = self.owner_of(token)
        if token.text in ("await", "yield") and owner and not owner.children[-1].span.covers(token.span):
            return "the body of its function"
        if token.text == "await":
            if next(self.stops(token), None) is None:
                return "an async function, in a file that is no ES module" if _is_commonjs(token, path) else ""
            return "" if owner and has_word(owner, "async") else "an async function"
        if token.text == "yield":
            return "" if owner and has_word(owner, "*") else "a generator"
        if token.text == "super":
            return "" if owner and owner.kind in ("method_definition", *_INITIALIZER_KINDS) else "a method"
        return super().lack(token, path)


def _is_commonjs(token: Node, path: str) -> bool:
    if path.lower().endswith((".cjs", ".cts")):
        return True
    *_, root = token.lineage()
    is_a_module = any(node.kind in ("import_statement", "export_statement") for node in root.items)
    if is_a_module or path.lower().endswith((".mjs", ".mts")):
        return False
    return _COMMONJS.search(token.source) is not None


CONTROL = EcmascriptControl(
    [
        *jumps(_LOOP_KINDS, ("switch_statement",), _FUNCTION_KINDS),
        Keyword("await", _FUNCTION_KINDS, _INITIALIZER_KINDS),
        Keyword("yield", _FUNCTION_KINDS, _INITIALIZER_KINDS),
        Keyword("this", _RECEIVER_KINDS, needs_owner=False),
        Keyword("super", _RECEIVER_KINDS),
        Keyword("arguments", _PLAIN_FUNCTION_KINDS, needs_owner=False, kind="identifier"),
        Keyword("target", _RECEIVER_KINDS),
    ],
    label_kinds=("statement_identifier",),
)
