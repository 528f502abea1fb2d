"""What the names in a rule mean, by its `given` and its `imports`.

With `given: [import os]`, the pattern `os.path.exists($P)` has one term: `os.path.exists`, which means
`("os", "path", "exists")`. A builtin is a term too, and means that builtin.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ...languages.base import Home, Language
from ...languages.names import BUILTINS, Import, Meaning, Names, starts_with
from ...rules.model import Rule, Template, own_rules
from ...syntax import patterns
from ...syntax.patterns import Pattern
from ...syntax.tree import Tree
from ...text.edits import Span

_MEMBER = re.compile(r"\s*\.\s*([^\W\d]\w*)")


class Term(NamedTuple):
    """A name in a pattern or a fix, with any members after it, whose meaning the rule knows."""

    span: Span
    name: str
    meaning: Meaning
    #: The rule's import that binds the name; None for a name that has to be unbound.
    imported: Import | None = None
    #: As a plain name it would do something else, as the target of an assignment does.
    needs_its_dot: bool = False


class Vocabulary:
    """The terms of one rule in one language."""

    def __init__(self, rule: Rule, language: Language) -> None:
        self._rule = rule
        self._language = language
        self._home = Home(path=rule.folder, folder=rule.folder)
        self._given = self._imports_in(rule.given or ())
        #: What the fix may need.
        self.imports = self._imports_in(rule.imports)
        self._in_patterns: dict[str, list[Term]] = {}
        self._in_fixes: dict[Template, list[Term]] = {}

    def _names_of(self, text: str) -> Names:
        imports = self._language.imports(Tree(text, self._language.grammar), self._home)
        assert imports is not None, "a rule has names only in a language that has them"
        return imports.names

    def _imports_in(self, statements: Sequence[str]) -> list[Import]:
        return [imported for statement in statements for imported in self._names_of(statement).imports]

    def is_given(self, imported: Import) -> bool:
        return imported in self._given

    def terms_in_pattern(self, source: str) -> list[Term]:
        """In a pattern, a name that only `imports` binds has to be unbound, as a builtin has."""
        if self._rule.given is None:
            return []
        if source not in self._in_patterns:
            unbound = [imported.name for imported in self.imports]
            self._in_patterns[source] = self._terms(source, self._given, unbound)
        return self._in_patterns[source]

    def terms_in_fix(self, template: Template) -> list[Term]:
        """Their spans are those of the template's text. In a fix, `imports` comes before `given`."""
        if template not in self._in_fixes:
            imported_names = {imported.name for imported in self.imports}
            given = [imported for imported in self._given if imported.name not in imported_names]
            self._in_fixes[template] = self._terms("".join(map(str, template)), [*self.imports, *given], [])
        return self._in_fixes[template]

    def imports_used_in(self, code: str) -> list[Import]:
        """Those of `imports` whose names some code uses."""
        named = [imported for imported in self.imports if imported.name and imported.name in code]
        if not named:
            return []
        names = self._names_of(code)
        return [imported for imported in named if names.uses(imported.name)]

    @cached_property
    def migrated(self) -> list[Term]:
        """The things that the rule is there to replace: the given terms of its own patterns."""
        if self._rule.fix is None:
            return []
        sources = (Pattern.of(part["pattern"]).source for part in own_rules(self._rule.config) if "pattern" in part)
        terms = {term.meaning: term for source in sources for term in self.terms_in_pattern(source) if term.imported}
        return list(terms.values())

    def _terms(self, source: str, imports: Sequence[Import], unbound: Sequence[str]) -> list[Term]:
        names = self._names_of(patterns.VARIABLE.sub(lambda found: "_" * len(found[0]), source))
        bound = {imported.name for imported in imports}
        builtins = names.builtins if self._rule.given is not None else frozenset()
        terms = []
        for name in sorted((bound | builtins).union(unbound) - {""}):
            if name not in source:
                continue
            for use in names.uses(name):
                if names.lookup(name, use):
                    continue
                if name in bound:
                    candidates = [imported for imported in imports if imported.name == name]
                    term = _imported_term(candidates, use.span, _members(source, use.end))
                    needs_its_dot = term.span != use.span and not names.can_replace(names.tree.locate(*term.span))
                    terms.append(term._replace(needs_its_dot=needs_its_dot))
                else:
                    terms.append(Term(use.span, name, (BUILTINS, name)))
        return sorted(terms, key=lambda term: term.span)


def _members(source: str, offset: int) -> Iterator[re.Match[str]]:
    """The `.member` parts that follow an offset, up to the first that has a variable in it."""
    while found := _MEMBER.match(source, offset):
        offset = found.end()
        if source.startswith("$", offset):
            return
        yield found


def _imported_term(candidates: Sequence[Import], name: Span, members: Iterator[re.Match[str]]) -> Term:
    end = name.end
    meaning = candidates[0].meaning
    for member in members:
        end = member.end()
        meaning = (*meaning, member[1])
    # `import a.b` and `import a.c` both bind `a`.
    imported = max(candidates, key=lambda one: len(one.module) if starts_with(meaning, one.module) else 0)
    return Term(Span(name.start, end), imported.name, meaning, imported)
