"""What became of each hit, and how that is reported."""

from typing import Any, NamedTuple

from ..rules.model import Rule
from ..text.edits import Span
from ..text.source import Source
from .holds import Hold
from .match.captures import Capture
from .match.hits import Hit
from .names.leftovers import Mention, Where
from .results import Match, Status
from .values import Values

#: Outside a search, a report has this many characters of a match.
_EXCERPT = 200
_UNSEARCHED = (
    "the rule's words are here, in a macro or in code that did not parse; look at it yourself"
    ", then mark it ast-grep-ignore, or accept all such places with --allow unparsed-code"
)


class Fate(NamedTuple):
    """A hit and its status."""

    values: Values
    status: Status
    hold: Hold | None = None
    has_loose_comments: bool = False

    @property
    def hit(self) -> Hit:
        return self.values.hit

    def becoming(self, status: Status) -> "Fate":
        return self._replace(status=status)

    def held(self, hold: Hold) -> "Fate":
        return self._replace(status=Status.HELD, hold=hold)


def as_match(fate: Fate, source: Source, span: Span) -> Match:
    """The report of a fate. `span` is its hit's place in the file as it was."""
    rule = fate.hit.rule
    shown = span
    if fate.status is not Status.FOUND:
        shown = Span(span.start, min(span.end, span.start + _EXCERPT))
    message = fate.hold.message if fate.hold else fate.values.expand(rule.message).strip()
    return _report(rule, fate.status, source, span, shown)._replace(
        message=source.restore(message),
        reason=fate.hold.reason if fate.hold else None,
        extra=_extra(fate, source) or None,
        has_loose_comments=fate.has_loose_comments,
        bare_text=_without_comments(fate.hit) if fate.status is Status.FOUND else "",
    )


def _without_comments(hit: Hit) -> str:
    """Empty if the hit has no comment, or nothing else."""
    tree = hit.tree
    if not tree.grammar.comment_mark.search(tree.text, *hit.span):
        return ""
    pieces = []
    start = hit.span.start
    for comment in tree.comments(hit.span):
        pieces.append(tree.text[start : comment.start])
        start = comment.end
    return " ".join([*pieces, tree.text[start : hit.span.end]]).strip() if pieces else ""


def as_unsearched(rule: Rule, source: Source, span: Span) -> Match:
    """The report of a place where a rule might match, if the code there could be parsed."""
    return _report(rule, Status.UNSEARCHED, source, span, shown=span)._replace(
        message=_UNSEARCHED,
        extra={"fix": rule.fix is not None},
    )


def as_leftover(rule: Rule, mention: Mention, source: Source, span: Span) -> Match:
    """The report of a mention that a rule's migration has left. `span` is its place in the file as it was."""
    where = "a string" if mention.where is Where.STRING else "code that no rule matched"
    return _report(rule, Status.LEFTOVER, source, span, shown=span)._replace(
        message=f"{mention.name} is still in {where}",
        extra={"name": mention.name, "where": mention.where.value},
    )


def _report(rule: Rule, status: Status, source: Source, span: Span, shown: Span) -> Match:
    """What every report has. `shown` is the part of its span that it quotes."""
    return Match(
        rule=rule.id,
        status=status,
        severity=rule.severity,
        start=span.start,
        end=span.end,
        region=source.region(*span),
        text=source.restore(shown.of(source.text)),
    )


def _extra(fate: Fate, source: Source) -> dict[str, Any]:
    rule = fate.hit.rule
    optional = {"note": rule.note, "url": rule.url, "metadata": rule.metadata, "labels": _labels(fate.values, source)}
    extra: dict[str, Any] = {key: value for key, value in optional.items() if value}
    if fate.status is Status.FOUND:
        texts = {name: fate.values.text(name) for name in (*rule.variables, *rule.transforms)}
        extra["captures"] = {name: source.restore(text) for name, text in texts.items() if text is not None}
    return extra


def _labels(values: Values, source: Source) -> list[dict[str, str]]:
    labels = []
    for name, label in values.hit.rule.labels.items():
        if isinstance(values.value(name), Capture):
            message = values.expand(label.get("message") or "")
            text = (values.text(name) or "")[:_EXCERPT]
            labels.append({"style": label["style"], "message": source.restore(message), "text": source.restore(text)})
    return labels
