"""Words the notes of a pass as matches for reports."""

from typing import Any

from ..rules.model import Rule
from ..rules.reasons import ADVICE, RISKS
from ..text.source import Source
from .binding import Bound
from .one_pass import Note
from .results import Match, Status
from .site import Capture, Span
from .stops import Hold

_EXCERPT = 200


def explain(hold: Hold) -> str:
    problem, way_out, _ = ADVICE[hold.reason]
    detail = " ".join(hold.detail.split())
    detail = f" ({detail[:157]}...)" if len(detail) > 160 else f" ({detail})" if detail else ""
    allow = f", or accept it with --allow {hold.reason}" if hold.reason in RISKS else ""
    return f"{problem}{detail}; {way_out}{allow}"


def as_match(source: Source, note: Note, span: Span) -> Match:
    """`span` is the note's place in the file as it was."""
    bound, rule = note.bound, note.bound.matcher.rule
    searching = note.status == Status.FOUND
    text = source.text[span[0] : span[1] if searching else min(span[1], span[0] + _EXCERPT)]
    extra: dict[str, Any] = {key: value for key in ("note", "url", "metadata") if (value := getattr(rule, key))}
    if labels := _labels(source, bound):
        extra["labels"] = labels
    if searching:
        values = {name: bound.text(name) for name in (*rule.variables, *rule.transforms)}
        extra["captures"] = {name: source.restore(value) for name, value in values.items() if value is not None}
    message = explain(note.hold) if note.hold else bound.expand(rule.message).strip()
    return Match(
        rule.id,
        note.status,
        rule.severity,
        *span,
        source.region(*span),
        source.restore(text),
        source.restore(message),
        note.hold.reason if note.hold else None,
        None,
        extra or None,
    )


def as_unsearched(source: Source, rule: Rule, span: Span) -> Match:
    """A place where the rule might match, if the code there could be parsed."""
    message = "the rule's words are here, in a macro or in code that did not parse; look at it yourself"
    message += ", then mark it ast-grep-ignore, or accept all such places with --allow unparsed-code"
    text = source.restore(source.text[span[0] : span[1]])
    extra = {"fix": rule.fix is not None}
    return Match(rule.id, Status.UNSEARCHED, rule.severity, *span, source.region(*span), text, message, extra=extra)


def _labels(source: Source, bound: Bound) -> list[dict[str, str]]:
    return [
        {
            "style": label["style"],
            "message": source.restore(bound.expand(label.get("message") or "")),
            "text": source.restore((bound.text(name) or "")[:_EXCERPT]),
        }
        for name, label in bound.matcher.rule.labels.items()
        if isinstance(bound.value(name), Capture)
    ]
