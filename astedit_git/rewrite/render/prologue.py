"""Keeps a docstring or a `"use strict"` at the start of its body, where a fix puts something before it.

def $F():                        def $F():
    log()        is read as          $PROLOGUE
    $$$BODY                          log()
                                     $$$BODY      less its docstring
"""

from collections.abc import Mapping

from ...languages.base import Language
from ...rules.model import Template, Variable
from ...syntax.tree import Tree
from ...text.edits import Span
from ...text.lines import skip_forward
from ..match.captures import EMPTY, Capture, Shape
from .site import Site, Value
from .template import HOLE, template_of, texts_of, variables_of

#: No rule can have a variable of this name.
_PROLOGUE = Variable("prologue", many=True)


def with_prologue_first(tree: Tree, site: Site) -> tuple[Template, Mapping[str, Value]]:
    """A site's template and values, with a variable of its own for a prologue that would be displaced."""
    variables = variables_of(site.template)
    for position, variable in enumerate(variables):
        capture = site.values[variable.name]
        if not isinstance(capture, Capture) or variables.count(variable) > 1:
            continue
        prologue = _prologue_in(tree, capture.span, site.language)
        template = prologue and _with_variable_at_start(site.template, position, site.language)
        if prologue and template:
            rest = Span(skip_forward(tree.text, prologue.end, " \t\r\n"), capture.span.end)
            parts = {
                _PROLOGUE.name: Capture(prologue, Shape.NODES),
                variable.name: EMPTY if rest.is_empty else capture._replace(span=rest, shape=Shape.NODES),
            }
            return template, {**site.values, **parts}
    return site.template, site.values


def _prologue_in(tree: Tree, capture: Span, language: Language) -> Span | None:
    """The start of a capture, as far as the end of its prologue and of a comment on that line."""
    first = None if capture.is_empty else tree.token_after(capture.start)
    body = first.enclosing_statement().parent if first else None
    statements = [one for one in language.prologue(body) if capture.covers(one.span)] if body else []
    if not statements:
        return None
    end = statements[-1].end
    following = tree.at(skip_forward(tree.text, end))
    if following.is_a.comment and following.end <= capture.end:
        end = following.end
    return Span(capture.start, end)


def _with_variable_at_start(template: Template, position: int, language: Language) -> Template | None:
    """The template with the new variable first in the body that has this one. None if nothing stands before it."""
    texts = texts_of(template)
    whole = HOLE.join(texts)
    offset = len(HOLE.join(texts[: position + 1]))
    sketch = Tree(whole.replace(HOLE, "x"), language.grammar)
    bodies = (above for above in sketch.at(offset).lineage() if above.parent and language.can_have_prologue(above))
    body = next(bodies, None)
    if body is None or not body.items or body.items[0].start >= offset:
        return None
    start = body.items[0].start
    separator = "\n" + sketch.lines.indent(start) if sketch.lines.is_first(start) else " "
    variables = variables_of(template)
    variables.insert(whole.count(HOLE, 0, start), _PROLOGUE)
    return template_of(whole[:start] + HOLE + separator + whole[start:], variables)
