"""What the checks know about a tree-sitter grammar: the roles of its kinds of node, and how it reads patterns.

The checks never ask whether a node is a `line_comment` or a `statement_block`. They ask whether it is a comment or a
sequence, and each module in `languages/` says which of its kinds those are.
"""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple


class Roles(NamedTuple):
    """What one kind of node is. It can be several things, and most kinds are none."""

    #: A comment, or a part of one that has "comment" in its kind, which is what ast-grep goes by.
    comment: bool = False
    #: White space that has a node of its own, such as a backslash at the end of a line.
    spacing: bool = False
    #: A string, a regular expression or a here-document, or a part of one.
    string: bool = False
    #: Code inside a string.
    interpolation: bool = False
    #: Free text, in which words run together.
    prose: bool = False
    #: Code that the grammar does not parse, such as the arguments of a macro.
    unparsed: bool = False
    #: A sound file may leave it empty. Any other empty node is a token that the parser made up.
    may_be_empty: bool = False
    #: The same code has such a node in one reading and none in another, as the brackets of `a[b]` have in a type.
    incidental: bool = False

    #: Its children are statements or members.
    sequence: bool = False
    #: It is no sequence, but a `;` parts its children all the same.
    parted_by_semicolons: bool = False
    #: A statement that declares nothing.
    statement: bool = False
    #: A declaration or a definition, or the block or body of anything. Like a statement, it is no expression.
    declaration: bool = False
    #: A statement with a body that it runs. Where that can be one bare statement, replacing it needs care.
    control: bool = False

    #: An identifier, which no letter can touch.
    name: bool = False
    #: An expression, such as a call, that may be deleted only from a list or as a statement. Deleting any other
    #: node is judged by the tree alone.
    value: bool = False
    #: Values stand in it as items, and the last of them may go.
    list: bool = False
    #: A list that needs a comma to stay one when a single item is left.
    tuple: bool = False
    #: The arguments of a call, with their parentheses.
    arguments: bool = False
    #: The parameters of a function, with their parentheses.
    parameters: bool = False
    #: It means something only in its own place: `k=v` outside a call is an assignment.
    place_bound: bool = False

    #: Its parentheses may be those of the call around it, so that all its items together are one value.
    bare_value: bool = False

    #: An operator between two operands.
    operation: bool = False
    #: One node for all of `a < b == c`, so an operand that spills into it still looks whole.
    chain: bool = False
    #: It takes in all that follows, as a lambda does, though the grammar lets it be an operand.
    loose: bool = False
    #: None of its operands can be loose.
    tight: bool = False
    #: `a ? b : c`, of which only the first operand cannot be loose.
    ternary: bool = False

    #: It assigns to its first item.
    assignment: bool = False
    #: It assigns to its only operand, as `a++` does.
    increment: bool = False
    #: Assigning to it assigns to what it holds, as with `(a)` and `a, b`.
    target_group: bool = False
    #: A value that is no variable, such as a call. The grammar lets it be assigned to, but the language does not.
    temporary: bool = False

    #: A function, a method or a lambda. Its code runs when it is called.
    function: bool = False
    #: A loop or a comprehension. Its code may run many times.
    loop: bool = False
    #: An `if` or a ternary. Of the children after its condition, only one runs.
    branching: bool = False
    #: Running it twice may differ from running it once, as with a call or an assignment.
    effect: bool = False
    #: A call, a member or an index, whose first child is what it applies to. A run of them is a chain.
    link: bool = False

    #: An item that stands for any number of items, as `...a` does.
    spread: bool = False
    #: An argument that goes by its name, not by its position.
    named_argument: bool = False
    #: No item that goes by its position may follow it.
    ends_list: bool = False

    #: Its first child is a key, which its list may have only once.
    keyed: bool = False
    #: A tag or an element among code. After its first item come its attributes or its children.
    tag: bool = False

    #: An attribute or a decorator that is a sibling of its subject, and stands before it.
    modifies_next: bool = False
    #: The mark of a here-document whose text stands further down, outside of the statement.
    opens_later_text: bool = False


_NO_ROLES = Roles()


class Grammar:
    """One of ast-grep's grammars.

    `kinds` gives, for each role in `Roles`, the kinds that have it, parted by spaces.

    `sigil` is what ast-grep puts in place of `$`, so that a pattern's variable parses as a name.

    `contexts` are surroundings for a fragment that the grammar misreads at the top of a file; `@` is the fragment.

    `stand_in_contexts` are for a grammar in which no variable parses: a pattern is sound if it parses in one of them
    with a number in place of each variable.
    """

    def __init__(
        self,
        name: str,
        *,
        kinds: Mapping[str, str],
        line_comments: tuple[str, ...] = (),
        block_comments: tuple[str, ...] = (),
        sigil: str = "$",
        contexts: tuple[str, ...] = (),
        stand_in_contexts: tuple[str, ...] = (),
    ) -> None:
        self.name = name
        self.kinds = {role: listed.split() for role, listed in kinds.items()}
        #: The marks that open a comment.
        self.line_comments = line_comments
        self.block_comments = block_comments
        self.sigil = sigil
        self.contexts = contexts
        self.stand_in_contexts = stand_in_contexts
        self._roles: dict[str, Roles] = {}

    def roles(self, kind: str) -> Roles:
        if kind not in self._roles:
            held = {role: True for role, kinds in self.kinds.items() if kind in kinds}
            self._roles[kind] = Roles(**held) if held else _NO_ROLES
        return self._roles[kind]

    @cached_property
    def comment_mark(self) -> re.Pattern[str]:
        """Finds whatever may open a comment."""
        return re.compile("|".join(map(re.escape, (*self.line_comments, *self.block_comments))))
