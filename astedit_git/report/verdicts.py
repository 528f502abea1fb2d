"""What `verify` proved, for people and as JSON. It shows the record as it was read, not as the message spells it."""

from collections.abc import Iterator, Sequence

import yaml

from ..api import Record, Standing, Verdict
from ..errors import plural
from ..text.diffs import hunks
from . import json, text
from .diff import diff_lines
from .style import Style, safe

_PATHS_SHOWN = 20
_TITLES = {
    Standing.VERIFIED: "Proven rewrites",
    Standing.NEEDS_REVIEW: "For a person to review",
    Standing.MISMATCH: "Not what their records say",
}


def lines(verdict: Verdict, style: Style) -> Iterator[str]:
    yield f"{style('yellow', verdict.commit[:12])} {safe(verdict.subject)}"
    replay = verdict.replay
    size = f"{plural(replay.counts.total(), 'replacement')} in {plural(len(replay.changes), 'file')}"
    if verdict.standing is Standing.NEEDS_REVIEW:
        yield f"  {style('yellow', 'needs review')}: {safe(verdict.problem)}"
    elif verdict.standing is Standing.MISMATCH:
        yield f"  {style('red', 'not verified')}: {safe(verdict.problem)}"
    else:
        yield f"  {style('green', 'verified')}: {size}"
    yield from (f"    {safe(rule)}: {count}" for rule, count in sorted(replay.counts.items()))
    if verdict.has_other_counts:
        yield f"  the message's counts are out of date; its rules make {size}"
    if verdict.record:
        yield from (f"  {safe(line)}" for line in _record_lines(verdict.record))
    left = [f"{path} ({len(matches)})" for path, matches in verdict.left_by_its_release.items()]
    yield from (f"  {safe(line)}" for line in _listed("held for a comment by the release that made it", left))
    yield from (f"  {line}" for line in text.problems([*replay.held, *replay.unsearched], style))
    yield from (f"  {line}" for line in text.skipped(replay.skipped))
    yield from (f"  {line}" for line in text.unformatted(replay.unformatted))
    yield from _deviation_lines(verdict, style)


def summary(verdicts: Sequence[Verdict], style: Style) -> Iterator[str]:
    """The commits of a range, sorted by what a reviewer has to do about them."""
    for standing, title in _TITLES.items():
        chosen = [verdict for verdict in verdicts if verdict.standing is standing]
        if chosen:
            yield ""
            yield f"{title} ({len(chosen)} of {len(verdicts)}):"
            yield from (f"  {style('yellow', verdict.commit[:12])} {safe(verdict.subject)}" for verdict in chosen)


def _deviation_lines(verdict: Verdict, style: Style) -> Iterator[str]:
    for deviation in verdict.deviations:
        yield f"  {safe(deviation.path)} {deviation.problem}"
        is_binary = b"\0" in deviation.expected or b"\0" in deviation.actual
        if deviation.expected != deviation.actual and not is_binary:
            yield from diff_lines(deviation.path, hunks(deviation.expected, deviation.actual), style)


def _record_lines(record: Record) -> Iterator[str]:
    recipe = record.recipe
    rules = {key: value for key, value in recipe.rules.items() if key != "projectScope"}
    as_yaml = yaml.safe_dump(rules, sort_keys=False, allow_unicode=True, width=100)
    yield from as_yaml.rstrip("\n").split("\n")
    flags = [f"--allow {reason}" for reason in recipe.allow]
    if recipe.repeat:
        flags.insert(0, "--repeat")
    yield f"flags: {' '.join(flags) or 'none'}"
    yield from _listed("formatted", recipe.formatted)
    yield from _scope_lines(record)
    for language, by_folder in recipe.versions.items():
        releases = [f"{version} in {folder or './'}" for folder, version in by_folder.items()]
        yield from _listed(f"judged for {language.capitalize()}", releases)


def _scope_lines(record: Record) -> Iterator[str]:
    """Everything that keeps a record's rules from some of the tree."""
    recipe = record.recipe
    selection = record.selection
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
    yield from _listed("limited to chosen lines", _chosen_lines(record))
    declined = [f"{path} ({len(matches)} declined)" for path, matches in selection.declined.items()]
    yield from _listed("limited to chosen matches", declined)


def _chosen_lines(record: Record) -> list[str]:
    ranges = []
    without_lines = []
    for path, spans in record.selection.lines.items():
        ranges += [f"{path}:{first}-{last}" for first, last in spans]
        if not spans:
            without_lines.append(f"none of {path}")
    return ranges + without_lines


def _listed(title: str, values: object) -> Iterator[str]:
    if not values:
        return
    items = [str(values)]
    if isinstance(values, list | tuple):
        items = [str(value) for value in values]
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
        "standing": verdict.standing,
        "problem": verdict.problem,
        "replacements": replay.counts.total(),
        "files": len(replay.changes),
        "counts": dict(sorted(replay.counts.items())),
        "counts_out_of_date": verdict.has_other_counts,
        "held": list(map(json.match_row, replay.held)),
        "left_by_its_release": {path: len(matches) for path, matches in verdict.left_by_its_release.items()},
        "unsearched": list(map(json.match_row, replay.unsearched)),
        "skipped": list(map(json.skipped_row, replay.skipped)),
        "unformatted": replay.unformatted,
        "record": verdict.record.as_json() if verdict.record else None,
        "deviations": [{"path": found.path, "problem": found.problem} for found in verdict.deviations],
    }
