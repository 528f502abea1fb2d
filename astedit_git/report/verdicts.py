"""What `verify` proved, for people and as JSON. It shows the record as it was read, not as the message spells it."""

from collections.abc import Iterator, Sequence

import yaml

from ..api import Record, Verdict
from ..errors import plural
from ..text.diffs import hunks
from . import json, text
from .diff import diff_lines
from .style import Style, safe

_PATHS_SHOWN = 20


def lines(verdict: Verdict, style: Style) -> Iterator[str]:
    yield f"{style('yellow', verdict.commit[:12])} {safe(verdict.subject)}"
    replay = verdict.replay
    size = f"{plural(replay.counts.total(), 'replacement')} in {plural(len(replay.changes), 'file')}"
    if verdict.problem:
        yield f"  {style('red', 'not verified')}: {safe(verdict.problem)}"
    else:
        yield f"  {style('green', 'verified')}: {size}"
    yield from (f"    {safe(rule)}: {count}" for rule, count in sorted(replay.counts.items()))
    if verdict.has_other_counts:
        yield f"  the message's counts are out of date; its rules make {size}"
    if verdict.record:
        yield from (f"  {safe(line)}" for line in _record_lines(verdict.record))
    yield from (f"  {line}" for line in text.problems([*replay.held, *replay.unsearched], style))
    yield from (f"  {line}" for line in text.skipped(replay.skipped))
    for deviation in verdict.deviations:
        yield f"  {safe(deviation.path)} {deviation.problem}"
        expected, actual = deviation.expected, deviation.actual
        if expected != actual and b"\0" not in expected + actual:
            yield from diff_lines(deviation.path, hunks(expected, actual), style)


def _record_lines(record: Record) -> Iterator[str]:
    recipe, selection = record.recipe, record.selection
    rules = {key: value for key, value in recipe.rules.items() if key != "projectScope"}
    yield from yaml.safe_dump(rules, sort_keys=False, allow_unicode=True, width=100).rstrip("\n").split("\n")
    flags = ["--repeat"] * recipe.repeat + [f"--allow {risk}" for risk in recipe.allow]
    yield f"flags: {' '.join(flags) or 'none'}"
    yield f"scope: {' '.join(recipe.pathspecs) or 'every tracked file'}"
    # Only a record whose rules could be built is sure to have this shape.
    project = recipe.rules.get("projectScope")
    if isinstance(project, dict):
        yield from _listed("rules that keep to what ast-grep scans", project.get("rules"))
        yield from _listed("  only in", project.get("within"))
        yield from _listed("  not in", project.get("ignored"))
    yield from _listed("limited to chosen paths", selection.paths)
    yield from _listed("limited by leaving out", selection.omitted)
    yield from _listed("left alone as rule files", recipe.protected)
    ranges = [f"{path}:{first}-{last}" for path, spans in selection.lines.items() for first, last in spans]
    yield from _listed(
        "limited to chosen lines", ranges + [f"none of {p}" for p, s in selection.lines.items() if not s]
    )
    declined = [f"{path} ({len(matches)} declined)" for path, matches in selection.declined.items()]
    yield from _listed("limited to chosen matches", declined)
    for language, by_folder in recipe.versions.items():
        releases = [f"{version} in {folder or './'}" for folder, version in by_folder.items()]
        yield from _listed(f"judged for {language.capitalize()}", releases)


def _listed(title: str, values: object) -> Iterator[str]:
    if not values:
        return
    items = [str(value) for value in values] if isinstance(values, list | tuple) else [str(values)]
    yield f"{title}: {', '.join(items[:_PATHS_SHOWN])}"
    if len(items) > _PATHS_SHOWN:
        yield f"  and {len(items) - _PATHS_SHOWN} more; --format json lists them all"


def as_json(verdicts: Sequence[Verdict]) -> json.Json:
    return json.envelope(commits=list(map(_row, verdicts)))


def _row(verdict: Verdict) -> json.Json:
    replay = verdict.replay
    return {
        "commit": verdict.commit,
        "verified": not verdict.problem,
        "problem": verdict.problem,
        "replacements": replay.counts.total(),
        "files": len(replay.changes),
        "counts": dict(sorted(replay.counts.items())),
        "counts_out_of_date": verdict.has_other_counts,
        "held": list(map(json.match_row, replay.held)),
        "unsearched": list(map(json.match_row, replay.unsearched)),
        "skipped": list(map(json.skipped_row, replay.skipped)),
        "record": verdict.record.as_json() if verdict.record else None,
        "deviations": [{"path": found.path, "problem": found.problem} for found in verdict.deviations],
    }
