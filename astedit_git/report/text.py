"""Plans and matches for people."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ..api import Located, Plan, Skipped
from ..errors import plural
from ..text.diffs import hunks
from .diff import diff_lines
from .style import Style, safe

_SKIPS_SHOWN = 10
_COLORS = {"error": "red", "warning": "yellow"}


def diff(plan: Plan, style: Style) -> Iterator[str]:
    for file in plan.files:
        if versions := file.readable:
            if not file.clean:
                yield style("yellow", f"{safe(file.path)} has unstaged edits; this is its staged version:")
            yield from diff_lines(file.path, hunks(*map(plan.read, versions)), style)
    lines = defaultdict(list)
    for path, match, unstaged in plan.with_status("rewritten"):
        if unstaged:
            lines[path].append(match.region.line)
    if lines and not plan.selection.worktree_only:
        yield from ([""] if plan.replacements else [])
        yield style("yellow", "Only in the worktree, not staged:")
    for file in plan.files:
        if file.worktree and (own := sorted(lines.get(file.path, ()))):
            every = hunks(*map(plan.read, file.worktree))
            shown = [h for h in every if bisect_left(own, h.old_start) < bisect_left(own, h.old_start + h.old_count)]
            yield from diff_lines(file.path, shown if file.index else every, style)


def counts(plan: Plan, style: Style) -> Iterator[str]:
    staged, unstaged = plan.counts(), plan.counts(unstaged=True)
    rows = [(safe(path), rules, "") for path, rules in staged.items()]
    rows += [(safe(path), rules, " (worktree only)") for path, rules in unstaged.items()]
    width = min(60, max((len(path) for path, _, _ in rows), default=0))
    for path, rules, remark in rows:
        yield f" {path:<{width}} | {rules.total():>3}  {style('dim', _by_rule(rules))}{remark}"
    if len(total := sum(staged.values(), Counter())) > 1 and len(staged) > 1:
        yield ""
        width = max(len(safe(rule)) for rule in total)
        yield from (f" {safe(rule):<{width}} | {count:>3}" for rule, count in sorted(total.items()))


def _by_rule(rules: Counter[str]) -> str:
    return ", ".join(safe(rule) + (f" ({count})" if len(rules) > 1 else "") for rule, count in sorted(rules.items()))


def _place(located: Located, style: Style) -> str:
    region = located.match.region
    return f"{style('magenta', safe(located.path))}:{region.line}:{region.column}:"


def problems(found: Iterable[Located], style: Style) -> Iterator[str]:
    """Held matches, findings, and places that could not be searched."""
    explained = set()
    for located in found:
        match = located.match
        label = {"held": f"held ({match.reason})", "unsearched": "not searched"}.get(match.status, match.severity)
        message = " ".join((match.message or match.text.partition("\n")[0]).split())
        label = style(_COLORS.get(match.severity, "cyan"), label)
        yield f"{_place(located, style)} {label} [{safe(match.rule)}] {safe(message)}"
        extra = match.extra or {}
        for item in extra.get("labels", ()):
            yield f"    {safe(item['text'])}" + (f": {safe(item['message'])}" if item["message"] else "")
        if match.rule not in explained:
            explained.add(match.rule)
            yield from (f"    {safe(line)}" for key in ("note", "url") for line in extra.get(key, "").splitlines())


def skipped(files: Sequence[Skipped]) -> Iterator[str]:
    by_reason = defaultdict(list)
    for path, reason in files:
        by_reason[reason].append(path)
    for reason, paths in by_reason.items():
        yield from (f"skipped {safe(path)} ({reason}): {reason.explanation}" for path in paths[:_SKIPS_SHOWN])
        if len(paths) > _SKIPS_SHOWN:
            yield f"and {len(paths) - _SKIPS_SHOWN} more skipped ({reason}); --format json lists them all"


def summary(plan: Plan) -> str:
    statuses = Counter(located.match.status.value for located in plan.matches)
    staged, unstaged = plan.counts(), plan.counts(unstaged=True)
    parts = [f"{plural(plan.replacements, 'replacement')} in {plural(len(staged), 'file')}"] if staged else []
    if unstaged:
        parts.append(f"{plural(statuses['rewritten'] - plan.replacements, 'replacement')} only in the worktree")
    parts = parts or ["nothing to rewrite"]
    parts += [plural(statuses["finding"], "finding")] if statuses["finding"] else []
    parts += [
        f"{statuses[name]} {name}" for name in ("held", "suppressed", "superseded", "unchanged") if statuses[name]
    ]
    parts += [f"{plural(statuses['unsearched'], 'place')} not searched"] if statuses["unsearched"] else []
    return ", ".join(parts + ([f"{plural(len(plan.skipped), 'file')} skipped"] if plan.skipped else []))


def report(plan: Plan, style: Style, with_diff: bool = True) -> list[str]:
    """All but the closing lines, which depend on the command."""
    sections = [
        list(diff(plan, style)) if with_diff else [],
        list(counts(plan, style)),
        [
            *problems(plan.problems, style),
            *skipped(plan.skipped),
        ],
    ]
    if plan.more:
        sections[-1].append(
            f"A second pass would change {plural(len(plan.more), 'file')} again; --repeat runs passes until none does."
        )
    return [line for section in sections if section for line in (*section, "")]


def matches(found: Iterable[Located], style: Style) -> Iterator[str]:
    for located in found:
        match = located.match
        first, *rest = re.split(r"\r?\n", match.text)
        yield f"{_place(located, style)} {safe(first)}"
        yield from (f"  {safe(line)}" for line in rest)
        for name, value in (match.extra or {}).get("captures", {}).items():
            shown = safe(" ".join(value.split()))
            yield style("dim", f"    ${name} = {shown if len(shown) <= 100 else shown[:97] + '...'}")
