"""One form of tree for every compiler, and the process that supplies it.

A program in parsers/ reads lines of JSON with a file's `name` and `text`. It answers each with `errors`, and if there
are none, a `tree` and the `comments`. With `compile` it gives only errors, those that are found after parsing included.

An error is `[line, message]`, and a comment `[start, text]`.
A node is `[kind, value, start, end, fields]`, with offsets in characters. Every field is a list of nodes, and an empty
one is left out. Grouping parentheses, empty statements and the braces of an `if` or a loop in JavaScript make no node.
Kinds and fields have the compiler's names, except these, which the check has to know in every language:

| Name | Is |
|---|---|
| `Identifier`, `Property` | The name of a variable; a name after a dot |
| `Spread`, `Named` | `*a`, `**a`, `...a` or `a...`; `key=a` |
| `ExpressionStatement` | A statement that is one `expression` |
| `Preamble` | A docstring or a directive such as `"use strict"`, where it counts as one |
| `ChainEnd` | The parentheses that end an optional chain, as in `(a?.b).c` |
| The field `arguments` | The arguments of a call, as they were written |
| The field `head` | In JavaScript, what stands before a `.`, `[`, `(` or `!` |
"""

import json
import subprocess
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(slots=True, eq=False)
class Node:
    kind: str
    value: str
    start: int
    end: int
    fields: dict[str, list["Node"]]

    def field(self, name):
        return self.fields.get(name, [])

    def children(self):
        return [child for children in self.fields.values() for child in children]

    def with_fields(self, fields):
        filled = {name: children for name, children in fields.items() if children}
        return Node(self.kind, self.value, self.start, self.end, filled)


class Comment(NamedTuple):
    start: int
    text: str


@dataclass(frozen=True)
class Source:
    """A file that parses."""

    name: str
    text: str
    tree: Node
    comments: list[Comment]

    def line_of(self, offset):
        return self.text.count("\n", 0, offset) + 1


class Diagnostic(NamedTuple):
    line: int
    message: str

    def __str__(self):
        return f"line {self.line}: {self.message}"


class ParseError(Exception):
    """The compiler refused a text."""


class Parser:
    """A running program from parsers/."""

    def __init__(self, command):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate()

    def parse(self, name, text):
        answer = self._ask({"name": name, "text": text, "compile": False})
        if answer["errors"]:
            raise ParseError(str(Diagnostic(*answer["errors"][0])))
        comments = [Comment(*comment) for comment in answer["comments"]]
        return Source(name, text, _node(*answer["tree"]), comments)

    def compile_errors(self, source):
        answer = self._ask({"name": source.name, "text": source.text, "compile": True})
        return [Diagnostic(*error) for error in answer["errors"]]

    def _ask(self, request):
        print(json.dumps(request), file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        if not answer:
            raise RuntimeError(f"the parser died on {request['name']}")
        return json.loads(answer)


def _node(kind, value, start, end, fields):
    children = {name: [_node(*child) for child in nodes] for name, nodes in fields.items()}
    return Node(kind, value, start, end, children)


def walk(node, stop_at=()):
    """The node and everything in it. Nodes of the kinds in `stop_at` are given, but not entered."""
    pending = [node]
    while pending:
        found = pending.pop()
        yield found
        if found.kind not in stop_at:
            pending.extend(found.children())


def first_difference(left, right):
    """The outermost pair of nodes that are not alike, or None if the two trees are the same."""
    if (left.kind, left.value) != (right.kind, right.value) or left.fields.keys() != right.fields.keys():
        return left, right
    for name, children in left.fields.items():
        others = right.fields[name]
        for child, other in zip(children, others, strict=False):
            if difference := first_difference(child, other):
                return difference
        if len(children) != len(others):
            return left, right
    return None
