"""Fills in a site's template."""

import re

from ..rules.model import Variable
from .site import RESULT, Capture, Change, Choice, Computed, Site, Slot
from .template import laid_out, string_lines, without
from .tree import Tree

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
#: Pairs of characters that would be read as one token.
_FUSING = re.compile(r"([-+&|<>*/=.])\1|/\*|[-+*/<>!=&|]=|<-|->|&\^")


def _is_word(character: str) -> bool:
    return character.isalnum() or character == "_"


class _Writer:
    def __init__(self, spaced: bool) -> None:
        self.text = ""
        self.copies: list[tuple[int, int, int]] = []
        self._spaced = spaced

    def keep_apart(self, following: str) -> None:
        if self._spaced and _FUSING.fullmatch(self.text[-1:] + following[:1]):
            self.text += " "

    def reindent(self, text: str, old: str, new: str, literal: set[int], source: int | None) -> None:
        """Write text whose later lines move from one indentation to another."""
        lines = text.split("\n") if old != new else [text]
        parts = [self.text]
        size = len(self.text)
        offset = 0
        for number, line in enumerate(lines):
            # A last line that is blank is the indentation of what the template goes on with.
            has_code = bool(line.strip()) or number == len(lines) - 1
            added, cut = _shift(line, old, new) if number and has_code and number not in literal else ("", 0)
            lead = "\n" + added if number else ""
            if source is not None:
                self.copies.append((size + len(lead), source + offset + cut, len(line) - cut))
            parts += [lead, line[cut:]]
            size += len(lead) + len(line) - cut
            offset += len(line) + 1
        self.text = "".join(parts)


def _shift(line: str, old: str, new: str) -> tuple[str, int]:
    """What to put in front of a line, and how much to take off it."""
    if line.startswith(old):
        return new, len(old)
    # It stands left of the capture's first line: an `else` after a block, or a comment parked at the margin.
    if new.startswith(old):
        return "" if line.startswith(("#", "//")) else new[len(old) :], 0
    step = old.removeprefix(new)
    return "", len(step) if line.startswith(step) else 0


def is_deletion(site: Site) -> bool:
    values = (site.values[part.name] if isinstance(part, Variable) else Computed(part) for part in site.template)
    return all(v.start == v.end if isinstance(v, Capture) else v.text in ("", "\n") for v in values)


def render(tree: Tree, site: Site, choice: Choice) -> Change:
    start, end = site.range
    body = _fill(tree, site, choice)
    opening, closing = ("(", ")") if RESULT in choice.wrap else ("", "")

    # A lone expression stands for its statement, so that the fix may be several, and ends with one `;`.
    tail = site.tail or (";" if choice.terminated else "")
    node = tree.locate(start, end)
    if site.range == site.span == (node.start, node.end) and (statement := node.statement()).end > end:
        tail, end = tree.text[end : statement.end], statement.end
    if tail and body.text.rstrip().endswith(tail.strip()):
        tail = ""

    text = opening + body.text + closing + tail
    lead = trail = ""
    if not site.quoted and not (node.is_a.prose or node.is_a.comment):
        lead = _gap(tree.text[max(0, start - 1) : start], text[:1], choice.spaced)
        trail = _gap(text[-1:], tree.text[end : end + 1], choice.spaced)
    at = len(lead + opening)
    wrapped = (len(lead), at + len(body.text + closing))
    slots = [slot._replace(start=slot.start + at, end=slot.end + at) for slot in body.slots]
    if tail:
        slots.append(Slot(RESULT, wrapped[1], wrapped[1] + len(tail), "tail"))
    copies = tuple((a + at, b, size) for a, b, size in body.copies)
    bare = (at, at + len(body.text))
    return Change(start, end, lead + text + trail, (site,), bare, wrapped, tuple(slots), copies, choice)


def _gap(left: str, right: str, spaced: bool) -> str:
    return " " if (_is_word(left) and _is_word(right)) or (spaced and _FUSING.fullmatch(left + right)) else ""


def _fill(tree: Tree, site: Site, choice: Choice) -> Change:
    start = site.range[0]
    empty = frozenset(
        name
        for name, value in site.values.items()
        if (value.start == value.end if isinstance(value, Capture) else value.many and not value.text)
    )
    template = without(site.template, empty, tree.language)
    indent = "" if site.quoted else tree.indent(start)
    indents = [indent] * len(template)
    if any("\n" in part for part in template if isinstance(part, str)):
        unit = "" if site.quoted else "\t" if "\t" in indent else tree.indent_unit
        unit = "    " if unit == "\t" and indent.startswith(" ") else unit
        template, indents = laid_out(template, tree.language, indent, unit, tree.newline(start))

    pieces = [part for part in template if isinstance(part, str)]
    variables = [part for part in template if isinstance(part, Variable)]
    out = _Writer(choice.spaced)
    out.text = pieces[0]
    slots = []
    for key, variable in enumerate(variables):
        value = site.values[variable.name]
        before, after = pieces[key], pieces[key + 1]
        joined = (
            _is_word(before[-1:])
            or _is_word(after[:1])
            or (not before and key > 0)
            or (not after and key + 1 < len(variables))
        )
        out.text += "(" if key in choice.wrap else ""
        if isinstance(value, Computed):
            out.keep_apart(value.text)
            at = len(out.text)
            text = _without_separator(value.text, after) if value.many else value.text
            new = value.indent if site.quoted else indents[key]
            literal = string_lines(text, tree.language) if value.indent != new else set()
            out.reindent(text, value.indent, new, literal, None)
            shape, kind = "nodes" if value.many else "text", ""
        else:
            span, old = _with_layout(tree, value, before, after) if variable.many else (None, "")
            if span is None:
                code = tree.code_span(value.start, value.end) if tree.text[value.start] in "#/-" else None
                span, old = value[:2], tree.indent(code[0] if code else value.start)
            else:
                out.text, after = out.text.rstrip(" "), after.lstrip(" ")
            text = tree.text[span[0] : span[1]]
            text = _without_separator(text, after) if value.shape != "text" else text
            out.keep_apart(text)
            at = len(out.text)
            new = old if site.quoted else indents[key]
            literal = tree.string_lines(span[0], span[0] + len(text)) if old != new else set()
            out.reindent(text, old, new, literal, span[0])
            shape, kind = value.shape, value.kind
        if len(out.text) > at:
            slots.append(Slot(key, at, len(out.text), "joined" if joined else shape, kind))
        out.text += ")" if key in choice.wrap else ""
        out.keep_apart(after)
        out.text += after
    return Change(0, 0, out.text, slots=tuple(slots), copies=tuple(out.copies))


def _without_separator(text: str, after: str) -> str:
    """Drop a final separator that the template writes again."""
    doubled = text.endswith((",", ";")) and after.lstrip().startswith(text[-1])
    return text[:-1].rstrip() if doubled else text


def _with_layout(tree: Tree, capture: Capture, before: str, after: str) -> tuple[tuple[int, int] | None, str]:
    """A list that stood on its own lines between brackets, and goes between the same ones, keeps its lines."""
    opener = before.rstrip(" ")[-1:]
    if opener not in _CLOSERS or not after.lstrip(" ").startswith(_CLOSERS[opener]):
        return None, ""
    text = tree.text
    start, end = capture.start, capture.end
    while start and text[start - 1].isspace():
        start -= 1
    while text[end : end + 1].isspace():
        end += 1
    if text[start - 1 : start] + text[end : end + 1] != opener + _CLOSERS[opener]:
        return None, ""
    ends_in_comment = tree.locate(capture.end - 1, capture.end).is_a.comment and "\n" in text[capture.end : end]
    first = tree.locate(capture.start, capture.start + 1)
    lead = text[start : first.end + 1 if first.is_a.comment else capture.start]
    if "\n" in lead or ends_in_comment:
        return (start, end), tree.indent(start)
    return None, ""
