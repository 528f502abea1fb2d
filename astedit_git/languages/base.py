"""What a language provides to the rewrite core.

A language is a subclass of `Language`. It has to give its grammar; every other member of this class has a default
that suits a language with braces whose grammar can be trusted. Many members say where it cannot be: tree-sitter
accepts more than compilers do, and a few grammars have an operator in the wrong place.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Protocol

from ..syntax import engine
from ..syntax.engine import Json
from ..syntax.grammar import Grammar
from ..syntax.node import Node
from ..syntax.tree import Tree
from ..text.edits import Span
from . import operands
from .control import Control
from .operands import Misgrouping
from .scoping import Scoping

if TYPE_CHECKING:
    from .imports import Imports
    from .names import Names

#: For `words_that_end_statements`, where a line break ends a statement after any word.
ANY_WORD = re.compile(r"\w+")


class Objection(NamedTuple):
    """Something that a language's compiler would refuse."""

    offset: int
    message: str
    #: Parentheses or a space might mend it. They cannot mend an `await` outside a coroutine.
    is_about_syntax: bool = True


class Judge(Protocol):
    """Stands in for a language's compiler, which is stricter than its grammar."""

    def new_objections(self, before: Tree, after: Tree) -> list[Objection]:
        """What the compiler would refuse in `after` and did not in `before`."""

    def leaves_it_to_its_program(self, result: Tree, is_routine: bool) -> bool:
        """Whether a result has no new objection unless `refused` says so. `is_routine` means that every change was."""

    def refused(self, texts: Sequence[str]) -> set[int]:
        """The positions of the texts that the judge's program objects to, from as few runs of it as may be."""


class Island(NamedTuple):
    """Code of another language inside a file."""

    span: Span
    language: str


class Home(NamedTuple):
    """Where a file stands. Both are from the repository's root."""

    path: str = ""
    #: The folder that the rules govern, with a final slash unless it is the root.
    folder: str = ""


class Attached(NamedTuple):
    """The comments that belong to one piece of code. Each is a regular expression to search a comment for."""

    #: A directive for its own line, such as `noqa`.
    same_line: str = ""
    #: A directive for the line below, such as `@ts-expect-error`.
    next_line: str = ""
    #: The documentation of the declaration below.
    documentation: str = ""
    #: It looks like any other comment, so it is documentation only at the top level of a file.
    is_documentation_plain: bool = False
    #: Not a comment, but the code of a declaration that is only an import. A comment above it is for more than it.
    undocumented: str = ""


class Filling(NamedTuple):
    """A fix that is about to be filled in: its texts, and between each two the code that goes there."""

    texts: Sequence[str]
    #: None for text that is no capture.
    captures: Sequence[Span | None]


class Routine(NamedTuple):
    """The code in which the kinds and tokens next to an expression decide all about it. See `rewrite/routine`."""

    #: The kinds that a match and its result may be, and that may stand between it and its statement.
    kinds: frozenset[str]
    #: The kinds that this statement may be. A clause with a body of its own counts as one.
    statement_kinds: frozenset[str]
    #: A regular expression for what can change a reading from further off, anywhere in the same expression.
    hazard: str
    #: One for a start of a statement that may be taken for a keyword or a docstring, by what stands further off.
    doubtful_start: str


class Passage(NamedTuple):
    """A part of a file that parses as it does there, once some text is put before and after it."""

    before: str
    span: Span
    after: str


class Example(NamedTuple):
    """A rule with one test, for `git astedit init` to start from."""

    id: str
    message: str
    pattern: str
    fix: str
    before: str
    after: str


class KnownFormatter(NamedTuple):
    """A formatter that `git astedit init` can suggest."""

    name: str
    command: str
    #: By a glob for the name of a file at the root, a regular expression for text in it that shows the formatter's use.
    signs: Mapping[str, str]


class Language:
    """One language: its grammar, and all that the core has to know beyond that."""

    grammar: ClassVar[Grammar]

    @property
    def name(self) -> str:
        return self.grammar.name

    # Patterns

    #: Names that the language itself spells with `$` and capitals, so that ast-grep takes them for variables.
    native_variables: ClassVar[frozenset[str]] = frozenset()
    #: Each keyword has one spelling. ast-grep compares keywords by kind, so only then can a file be searched for one.
    has_exact_keywords: ClassVar[bool] = False
    #: Only white space and comments can stand between the tokens of `a.b` and of `f(x`.
    has_plain_gaps: ClassVar[bool] = False

    def other_shapes(self, fragment: str, tree: Tree, constraints: Json) -> Iterable[Json]:
        """Rules for the other trees that the grammar makes of a pattern's code in this file, in some places.

        `constraints` has the engine's config for the constraint on each variable.
        """
        return ()

    def misread_lead(self, node: Node) -> int:
        """How many characters at the start of a node belong to the code around it, whatever the grammar says."""
        return 0

    def is_cut_short(self, node: Node) -> bool:
        """Whether a node's last operand really goes on after it, as `b` does if `a + b!` is read as `(a + b)!`."""
        top = node
        while top.parent is not None and top.parent.end == node.end:
            top = top.parent
        if top.parent is None or top.index > 0:
            return False
        return top.start + self.misread_lead(top.parent) > node.start + self.misread_lead(node)

    # Layout

    #: Besides comments, what stays at the margin when the code around it is indented.
    margin_marks: ClassVar[tuple[str, ...]] = ()
    #: Words after which a line break ends the statement.
    words_that_end_statements: ClassVar[re.Pattern[str] | None] = None
    #: What stands in a body that may not be empty.
    empty_body: ClassVar[str] = ""

    def body_from(self, first: Node) -> Iterable[Node] | None:
        """The statements of a body that may not be empty, if this node is the first of one."""
        return None

    #: What goes around a bare body to make it a block. None if that is never done.
    block_brackets: ClassVar[tuple[str, str] | None] = None
    #: What keeps a statement from continuing the line before it.
    statement_guard: ClassVar[str] = ""
    #: A list whose closing bracket has a line of its own must end in a comma.
    needs_final_comma: ClassVar[bool] = False

    def is_bare_body(self, statement: Node) -> bool:
        """Whether a statement is the whole body of an `if` or a loop, and no second one can be put beside it."""
        is_controlled = statement.parent is not None and statement.parent.is_a.control
        return is_controlled and operands.is_braceless_body(statement)

    def ends_itself(self, fragment: str) -> bool:
        """Whether some code ends with the block of an `if` or a loop, after which a `;` would be a stray one."""
        if self.block_brackets is None or not fragment.endswith("}"):
            return False
        block = Tree(fragment, self.grammar).at(len(fragment) - 1).parent
        return block is not None and block.is_a.sequence and block.parent is not None and block.parent.is_a.control

    def key_to_keep(self, node: Node) -> str:
        """What has to be written before a name that is replaced, where the name also served as something else."""
        return ""

    def fitted_to_text(self, place: Node, filling: Filling) -> Filling:
        """A fix with braces around the code that goes into text, and none around the code that comes out of it."""
        return filling

    # Structure

    #: It is text with markup, in which neighbouring nodes merge freely, so only syntax errors are looked for.
    is_markup: ClassVar[bool] = False
    groups_with_parentheses: ClassVar[bool] = True
    misgroupings: ClassVar[Sequence[Misgrouping]] = ()
    #: For a kind that is bound to its place, the kind that it has where it is assigned to.
    kinds_as_targets: ClassVar[Mapping[str, str]] = {}

    #: Without it, every match is checked by itself.
    routine: ClassVar[Routine | None] = None

    #: Whether `parts_at` can find any. Such a language needs a judge, since its grammar then never sees the whole file.
    has_parts: ClassVar[bool] = False

    def parts_at(self, text: str, offsets: Iterable[int]) -> list[Span] | None:
        """At some sorted offsets, the parts of a text that no expression reaches out of. None if that is unclear."""
        return None

    def as_passage(self, text: str, part: Span) -> Passage | None:
        """None if one of those parts cannot be parsed by itself."""
        return None

    def is_misgrouped(self, node: Node) -> bool:
        """Whether the grammar takes this node for an operand of its parent, and the language would not."""
        return any(misgrouping.applies_to(node) for misgrouping in self.misgroupings)

    def needs_parentheses(self, node: Node) -> bool:
        """Whether the grammar accepts this node bare, and the language reads it differently or refuses it."""
        return self.is_misgrouped(node) or self.is_cut_short(node) or operands.is_loose_operand(node)

    def is_read_anew(self, old: Node, new: Node) -> bool:
        """Whether a node needs parentheses in order to be used as the one was that it has come from or replaced."""
        return False

    def is_split_by_macro(self, tree: Tree, code: Span) -> bool:
        """Whether code needs parentheses because a macro sees it as mere tokens."""
        return False

    def is_misplaced(self, node: Node) -> bool:
        """Whether the grammar accepts this node where the language would not, even in parentheses."""
        return False

    def has_missed_an_end(self, node: Node) -> bool:
        """Whether the language ends a statement in this node or right beside it, where the grammar reads on."""
        return False

    def opens_a_statement(self, token: Node) -> bool:
        """Whether a token that should start an expression was read as the start of a block or a declaration."""
        return False

    # Meaning

    control: ClassVar[Control | None] = None
    #: The marks that make a link of a chain optional, so that the rest of the chain is skipped on a null.
    optional_marks: ClassVar[Sequence[str]] = ()
    scoping: ClassVar[Scoping | None] = None

    def refused_use_of_chain(self, link: Node) -> str:
        """What is done with an optional link's chain that the language refuses, as in "assigned to"; else nothing."""
        return "assigned to" if operands.is_assigned(operands.whole_chain(link)) else ""

    def names(self, tree: Tree, home: Home) -> "Names | None":
        """A file's names. None if the language has no model of them."""
        if self.scoping is None:
            return None
        from .lexical import LexicalNames

        return LexicalNames(tree, home, self.scoping)

    def has_effect(self, node: Node) -> bool:
        """Whether running a node twice may differ from running it once, whatever its children do."""
        return node.is_a.effect

    def is_repeated(self, node: Node, loop: Node) -> bool:
        """Whether a node in a loop runs in every round, unlike the collection that the loop goes through."""
        run_once = filter(None, map(loop.sg.field, ("right", "value", "init", "initializer")))
        return not any(engine.span(part).covers(node.span) for part in run_once)

    def may_repeat(self, node: Node) -> bool:
        """Whether a loop or a function is there to run its code often. One that is given nothing only puts it off."""
        heads = filter(None, map(node.sg.field, ("parameters", "parameter", "declarator")))
        return node.is_a.loop or any(head.text().strip("()| _") for head in heads)

    def condition_of(self, branching: Node) -> Node | None:
        condition = branching.sg.field("condition")
        return next((child for child in branching.children if child.sg == condition), None)

    def is_spread(self, item: Node) -> bool:
        return any(node.is_a.spread for node in item.wrappers())

    def is_named_argument(self, item: Node) -> bool:
        return any(node.is_a.named_argument for node in item.wrappers())

    def ends_list(self, item: Node) -> bool:
        """Whether the language refuses an item that goes by its position after this one."""
        return self.is_named_argument(item) or any(node.is_a.ends_list for node in item.wrappers())

    attached: ClassVar[Attached] = Attached()

    def modifies_next(self, node: Node) -> bool:
        """Whether a node is an attribute of the sibling after it."""
        return node.is_a.modifies_next

    def comment_at(self, token: Node) -> Node | None:
        """The comment that ends with a token, together with any braces that it needs in order to stand there."""
        return token if token.is_a.comment else None

    def can_have_prologue(self, body: Node) -> bool:
        return False

    def prologue(self, body: Node) -> list[Node]:
        """The statements that mean something only at the start of a body, such as a docstring."""
        return []

    def is_text(self, node: Node) -> bool:
        """Whether a node is text that stands among code, without quotes."""
        return False

    def is_markup_among_text(self, node: Node) -> bool:
        """Whether a node stands among text and is more than its own spelling, as a tag or code in braces is."""
        return False

    def is_shown_as_text(self, node: Node) -> bool:
        """Whether the program gets to see how this code is spelt."""
        return False

    def judge(self, version: str | None) -> Judge | None:
        """A new judge for a release of the language, or for its default release."""
        return None

    def means_the_same(self, one: str, other: str) -> bool:
        """Whether the language is sure to read two texts alike, whatever the grammar makes of them."""
        return False

    #: Whether `means_the_same` can ever say so. Asking costs a second rendering.
    can_compare_texts: ClassVar[bool] = False

    def accepts_only_ascii(self, text: str) -> bool:
        """Whether a file says that it is not UTF-8, so that any other letter that is added would be misread."""
        return False

    def ties_other_edits(self, old: str, new: str, line: str) -> bool:
        """Whether an edit may compile only beside other edits, as one that adds `async` does.

        `line` runs from the start of the edit's first line to the end of the old text.
        """
        return False

    #: An unused import does not compile, so every rewrite has to remove those that it leaves.
    refuses_unused_imports: ClassVar[bool] = False

    #: What a relative import means depends on the folder that the rule governs.
    has_names_by_folder: ClassVar[bool] = False

    #: The module from which a builtin can be imported, and so get another spelling.
    builtins_module: ClassVar[str] = ""

    def has_plain_builtins(self, text: str) -> bool:
        """Whether a file's text shows that each builtin goes by its own name, unless that very name is declared."""
        return False

    def ways_around_a_name(self, is_last_owner: bool) -> Sequence[bytes]:
        """Regular expressions for the imports by which a file may reach `a.b.c` without the word `a`, or without `b`.

        Empty if there is no telling.
        """
        return ()

    def imports(self, tree: Tree, home: Home) -> "Imports | None":
        """A file's imports, with the model of its names. None if the language has no such model."""
        return None

    # Releases

    #: The releases that code can be judged for, oldest first.
    versions: ClassVar[Sequence[str]] = ()
    #: The files in which a project says which release it needs. A folder's first one that does counts.
    version_files: ClassVar[Sequence[str]] = ()

    def declared_version(self, file_name: str, text: str) -> str | None:
        """The oldest release that one of the `version_files` allows."""
        return None

    # Embedded code

    #: The languages that a file can hold without any `languageInjections`.
    guests: ClassVar[Sequence[str]] = ()

    def islands(self, tree: Tree) -> list[Island]:
        """Where those guests stand in a file."""
        return []

    # Getting started

    example: ClassVar[Example | None] = None
    #: Of those that a project shows signs of, the first is suggested.
    formatters: ClassVar[Sequence[KnownFormatter]] = ()
    #: How a call's arguments follow its name in a pattern.
    call_arguments: ClassVar[str] = "($$$ARGS)"
