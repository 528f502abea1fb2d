"""Spells a fix with the imports that a file has, and says which it lacks.

With `imports: [from datetime import timezone]`, the fix `now(timezone.utc)` is spelt `now(dt.timezone.utc)` under
`import datetime as dt`. In a file that cannot reach `timezone`, it stays as it is and needs that import.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ...languages.imports import Imports
from ...languages.names import BUILTINS, Import, Reference, starts_with
from ...rules.model import Template, edited_template
from ...rules.reasons import Reason
from ...syntax.node import Node
from ...text.edits import Edit
from ..holds import Hold
from .vocabulary import Term, Vocabulary


@dataclass(slots=True)
class ImportUse:
    """What one site has to do with the file's imports."""

    #: The file's imports through which the pattern's names were matched.
    matched_through: list[Import] = field(default_factory=list)
    #: The file's imports with which the fix is spelt.
    reused: list[Import] = field(default_factory=list)
    #: The rule's imports that the fix needs and the file lacks.
    wanted: list[Import] = field(default_factory=list)
    #: The names that the pattern matched where nothing binds them.
    matched_unbound: list[str] = field(default_factory=list)
    #: The matched code itself loads a module.
    loads_a_module: bool = False

    def take_in(self, inner: "ImportUse") -> None:
        """Adds what a rewriter's match inside this one has to do with them."""
        self.matched_through += inner.matched_through
        self.reused += inner.reused
        self.wanted += inner.wanted
        self.matched_unbound += inner.matched_unbound


class Speller:
    """Spells the fix for the match at one node. `references` are the terms of its pattern there."""

    def __init__(self, imports: Imports, vocabulary: Vocabulary, node: Node, references: Sequence[Reference]) -> None:
        self._imports = imports
        self._names = imports.names
        self._vocabulary = vocabulary
        self._node = node
        self.use = ImportUse(
            matched_through=[imported for reference in references for imported in reference.through],
            matched_unbound=[reference.spelling for reference in references if not reference.through],
            loads_a_module=any(reference.loads_its_module for reference in references),
        )
        self.holds = [Hold(Reason.UNCLEAR_NAME, one.spelling) for one in references if not one.is_certain]

    def spell(self, template: Template) -> Template:
        terms = self._vocabulary.terms_in_fix(template)
        edits = [Edit(*term.span, spelling) for term in terms if (spelling := self._other_spelling(term))]
        text = "".join(map(str, template))
        for wanted in self._vocabulary.imports:
            if self._imports.is_implied(wanted, text) and not self._imports.has_loaded(wanted, self._node):
                self.use.wanted.append(wanted)
        return edited_template(template, edits)

    def provide_for(self, text: str) -> None:
        """Asks for the imports that the result of a transform uses. That text stays as the transform spells it."""
        for wanted in self._vocabulary.imports_used_in(text):
            in_scope = self._names.imports_behind(wanted.name, self._node)
            same = (one for one in in_scope if one.meaning == wanted.meaning)
            usable = [one for one in same if self._imports.is_in_effect(one, self._node) and self._is_visible(one)]
            self.use.reused += usable
            if not usable:
                self.use.wanted.append(wanted)

    def _other_spelling(self, term: Term) -> str | None:
        """How the file can spell a term; None if it is to stay as the rule spells it."""
        if term.imported is None:
            self._check_builtin(term)
            return None
        wanted = self._as_type_or_value(term.imported)
        for imported in self._imports_that_reach(term, wanted):
            self.use.reused.append(imported)
            return ".".join((imported.name, *term.meaning[len(imported.meaning) :]))
        if term.meaning == term.imported.meaning and not self._imports.can_name(term.imported, self._node):
            self.holds.append(Hold(Reason.CHANGES_BINDING, f"'{term.name}' would be no variable here"))
        self.use.wanted.append(wanted)
        return None

    def _as_type_or_value(self, wanted: Import) -> Import:
        """A type is replaced by types, and a name that the file imported as a value stays one."""
        matched = self.use.matched_through
        first_word = self._names.tree.at(self._node.start).text
        if any(old.is_type_only and old.name == first_word for old in matched):
            return replace(wanted, is_type_only=True)
        if wanted.is_type_only and any(not old.is_type_only and old.name == wanted.name for old in matched):
            return replace(wanted, is_type_only=False)
        return wanted

    def _check_builtin(self, term: Term) -> None:
        bindings = self._names.lookup(term.name, self._node)
        if any(not binding.imported or binding.imported.meaning != (BUILTINS, term.name) for binding in bindings):
            self.holds.append(Hold(Reason.CHANGES_BINDING, f"'{term.name}' is not the builtin here"))

    def _imports_that_reach(self, term: Term, wanted: Import) -> Iterator[Import]:
        """The file's imports with which a term can be spelt here: first those of the match, then the most direct."""
        names = self._names.names_leading_to(term.meaning)
        in_scope = (one for name in names for one in self._names.imports_behind(name, self._node))
        leading_there = [one for one in in_scope if starts_with(term.meaning, one.meaning)]
        matched = self.use.matched_through
        for imported in sorted(leading_there, key=lambda one: (one not in matched, -len(one.meaning))):
            if self._is_usable(imported, wanted, term) and self._is_visible(imported):
                yield imported

    def _is_usable(self, imported: Import, wanted: Import, term: Term) -> bool:
        if term.needs_its_dot and imported.meaning == term.meaning:
            return False
        # The matched code has already relied on this import, for the very thing that the rule imports.
        if imported in self.use.matched_through and self._vocabulary.is_given(wanted):
            return True
        is_in_effect = self._imports.is_in_effect(imported, self._node)
        return is_in_effect and self._imports.can_stand_for(imported, wanted, term.meaning)

    def _is_visible(self, imported: Import) -> bool:
        """Whether the import's name is sure to mean that import here."""
        bindings = self._names.lookup(imported.name, self._node)
        imports = [binding.imported for binding in bindings]
        return imported in imports and all(other and other.meaning == imported.meaning for other in imports)
