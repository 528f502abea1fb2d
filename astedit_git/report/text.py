"""Plans and matches for people."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ..api import Located, Match, Plan, Skipped, Status
from ..errors import plural
from ..text.diffs import Hunk, hunks
from ..text.evident_diff import evident_hunks
from .diff import diff_lines
from .style import Style, safe

#: For more files, loading libgit2 is worth its time.
_FEW_FILES = 20
_SKIPS_SHOWN = 10
_WIDEST_PATH_COLUMN = 60
_CAPTURE_CHARACTERS_SHOWN = 100
_COLORS = {"error": "red", "warning": "yellow"}


def report(plan: Plan, style: Style, *, with_diff: bool) -> Iterator[str]:
    """A plan's report, without the closing lines, which depend on the command."""
    if with_diff:
        yield from _as_section(diff(plan, style))
    yield from _as_section(_counts(plan, style))
    yield from _as_section(_left_to_do(plan, style))


def _as_section(lines: Iterable[str]) -> Iterator[str]:
    """The lines, and a blank one after them if there are any."""
    line = None
    for line in lines:
        yield line
    if line is not None:
        yield ""


def diff(plan: Plan, style: Style) -> Iterator[str]:
    """What is staged, then the rewrites that reach only the worktree."""
    yield from _staged_diff(plan, style)
    yield from _worktree_diff(plan, style)


def _staged_diff(plan: Plan, style: Style) -> Iterator[str]:
    for file in plan.files:
        versions = file.readable
        if not versions:
            continue
        if not file.clean:
            yield style("yellow", f"{safe(file.path)} has unstaged edits; this is its staged version:")
        yield from diff_lines(file.path, _hunks_of(plan, versions.before, versions.after), style)


def _worktree_diff(plan: Plan, style: Style) -> Iterator[str]:
    lines_by_path = _unstaged_lines(plan)
    if lines_by_path and not plan.selection.worktree_only:
        if plan.replacements:
            yield ""
        yield style("yellow", "Only in the worktree, not staged:")
    for file in plan.files:
        if not file.worktree or file.path not in lines_by_path:
            continue
        shown: Iterable[Hunk] = _hunks_of(plan, file.worktree.before, file.worktree.after)
        if file.index:
            # The other hunks are in the staged diff.
            lines = sorted(lines_by_path[file.path])
            shown = [hunk for hunk in shown if _covers_any(hunk, lines)]
        yield from diff_lines(file.path, shown, style)


def _hunks_of(plan: Plan, before: str, after: str) -> list[Hunk]:
    old, new = plan.read(before), plan.read(after)
    evident = evident_hunks(old, new) if len(plan.files) <= _FEW_FILES else None
    return evident or hunks(old, new)


def _unstaged_lines(plan: Plan) -> dict[str, list[int]]:
    """By path, the lines of the rewrites that reach only the worktree."""
    by_path = defaultdict(list)
    for located in plan.with_status(Status.REWRITTEN):
        if located.unstaged:
            by_path[located.path].append(located.match.region.line)
    return dict(by_path)


def _covers_any(hunk: Hunk, sorted_lines: Sequence[int]) -> bool:
    before_start = bisect_left(sorted_lines, hunk.old_start)
    before_end = bisect_left(sorted_lines, hunk.old_start + hunk.old_count)
    return before_start < before_end


def _counts(plan: Plan, style: Style) -> Iterator[str]:
    """A row for each file, and then one for each rule if there are several of both."""
    staged = plan.counts()
    unstaged = plan.counts(unstaged=True)
    longest_path = max((len(safe(path)) for path in [*staged, *unstaged]), default=0)
    width = min(_WIDEST_PATH_COLUMN, longest_path)

    def row(path: str, rules: Counter[str]) -> str:
        return f" {safe(path):<{width}} | {rules.total():>3}  {style('dim', _rule_names(rules))}"

    for path, rules in staged.items():
        yield row(path, rules)
    for path, rules in unstaged.items():
        yield f"{row(path, rules)} (worktree only)"
    totals: Counter[str] = sum(staged.values(), Counter())
    if len(totals) > 1 and len(staged) > 1:
        yield ""
        yield from _rule_totals(totals)


def _rule_names(rules: Counter[str]) -> str:
    if len(rules) == 1:
        (rule,) = rules
        return safe(rule)
    return ", ".join(f"{safe(rule)} ({count})" for rule, count in sorted(rules.items()))


def _rule_totals(totals: Counter[str]) -> Iterator[str]:
    width = max(len(safe(rule)) for rule in totals)
    for rule, count in sorted(totals.items()):
        yield f" {safe(rule):<{width}} | {count:>3}"


def _left_to_do(plan: Plan, style: Style) -> Iterator[str]:
    yield from problems([*plan.problems, *plan.leftovers], style)
    yield from skipped(plan.skipped)
    yield from unformatted(plan.unformatted)
    if plan.more:
        files = plural(len(plan.more), "file")
        yield f"A second pass would change {files} again; --repeat runs passes until none does."


def problems(found: Iterable[Located], style: Style) -> Iterator[str]:
    """Held matches, findings, and places that could not be searched. A rule is explained at the first of them."""
    explained = set()
    for located in found:
        match = located.match
        first_line, _, _ = match.text.partition("\n")
        message = _one_line(match.message or first_line)
        heading = style(_COLORS.get(match.severity, "cyan"), _heading(match))
        yield f"{_place(located, style)} {heading} [{safe(match.rule)}] {message}"
        yield from _labels(match)
        if match.rule not in explained:
            explained.add(match.rule)
            yield from _explanation(match)


def _heading(match: Match) -> str:
    if match.status is Status.HELD:
        return f"held ({match.reason})"
    if match.status is Status.UNSEARCHED:
        return "not searched"
    if match.status is Status.LEFTOVER:
        return "leftover"
    return match.severity


def _labels(match: Match) -> Iterator[str]:
    extra = match.extra or {}
    for label in extra.get("labels", ()):
        line = f"    {safe(label['text'])}"
        if label["message"]:
            line += f": {safe(label['message'])}"
        yield line


def _explanation(match: Match) -> Iterator[str]:
    extra = match.extra or {}
    for key in ("note", "url"):
        for line in extra.get(key, "").splitlines():
            yield f"    {safe(line)}"


def skipped(files: Sequence[Skipped]) -> Iterator[str]:
    """The first few skipped files of each kind."""
    by_reason = defaultdict(list)
    for file in files:
        by_reason[file.reason].append(file.path)
    for reason, paths in by_reason.items():
        for path in paths[:_SKIPS_SHOWN]:
            yield f"skipped {safe(path)} ({reason}): {reason.explanation}"
        if len(paths) > _SKIPS_SHOWN:
            yield f"and {len(paths) - _SKIPS_SHOWN} more skipped ({reason}); --format json lists them all"


def unformatted(paths: Sequence[str]) -> Iterator[str]:
    """The first few files on which their formatter could not be used."""
    for path in paths[:_SKIPS_SHOWN]:
        yield f"unformatted {safe(path)}: the formatter could not be used on it"
    if len(paths) > _SKIPS_SHOWN:
        yield f"and {len(paths) - _SKIPS_SHOWN} more unformatted; --format json lists them all"


def summary(plan: Plan) -> str:
    """A plan's numbers, such as `3 replacements in 2 files, 1 held`."""
    statuses = Counter(located.match.status for located in plan.matches)
    unstaged = statuses[Status.REWRITTEN] - plan.replacements
    parts = []
    if plan.replacements:
        parts.append(f"{plural(plan.replacements, 'replacement')} in {plural(len(plan.counts()), 'file')}")
    if unstaged:
        parts.append(f"{plural(unstaged, 'replacement')} only in the worktree")
    if not parts:
        parts.append("nothing to rewrite")
    if statuses[Status.FINDING]:
        parts.append(plural(statuses[Status.FINDING], "finding"))
    for status in (Status.HELD, Status.SUPPRESSED, Status.SUPERSEDED, Status.UNCHANGED):
        if statuses[status]:
            parts.append(f"{statuses[status]} {status}")
    if statuses[Status.UNSEARCHED]:
        parts.append(f"{plural(statuses[Status.UNSEARCHED], 'place')} not searched")
    if statuses[Status.LEFTOVER]:
        parts.append(plural(statuses[Status.LEFTOVER], "leftover"))
    return ", ".join([*parts, *_files_left(plan)])


def _files_left(plan: Plan) -> Iterator[str]:
    if plan.skipped:
        yield f"{plural(len(plan.skipped), 'file')} skipped"
    if plan.unformatted:
        yield f"{plural(len(plan.unformatted), 'file')} unformatted"


def matches(found: Iterable[Located], style: Style) -> Iterator[str]:
    """The matches of a search, each with its captures."""
    for located in found:
        first, *rest = re.split(r"\r?\n", located.match.text)
        yield f"{_place(located, style)} {safe(first)}"
        for line in rest:
            yield f"  {safe(line)}"
        extra = located.match.extra or {}
        for name, captured in extra.get("captures", {}).items():
            yield style("dim", f"    ${name} = {_shortened(_one_line(captured))}")


def _place(located: Located, style: Style) -> str:
    region = located.match.region
    return f"{style('magenta', safe(located.path))}:{region.line}:{region.column}:"


def _one_line(text: str) -> str:
    return safe(" ".join(text.split()))


def _shortened(text: str) -> str:
    if len(text) <= _CAPTURE_CHARACTERS_SHOWN:
        return text
    return text[: _CAPTURE_CHARACTERS_SHOWN - len("...")] + "..."
