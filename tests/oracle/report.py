"""The table of results, and the verdict."""

from tests.oracle.tally import Tally

COLUMNS = ("matches", "rewritten", "held", "missed", "wrong", "spread", "named", "comment", "chain")
#: Holds for code that the pattern omits or that would run twice. They count neither as held nor as matches.
LEFT_ASIDE = ("drops-code", "changes-evaluation")
LARGEST_HELD_SHARE = 0.01


def total(tallies, language="all"):
    summed = Tally(language, "total")
    for tally in tallies:
        summed.counts += tally.counts
        summed.held += tally.held
        summed.faults += tally.faults
    return summed


def heading():
    return _line("language", "rule", COLUMNS, "held by reason; wrong files by fault")


def row(tally):
    remarks = [_listed(counter) for counter in (tally.held, tally.faults)]
    remark = remarks[0] + (f"; WRONG: {remarks[1]}" if tally.faults else "")
    return _line(tally.language, tally.rule, [tally.counts[column] for column in COLUMNS], remark.lstrip("; "))


def verdict(summed):
    """Whether the tool passes, and a sentence that gives the figures."""
    aside = sum(summed.held[reason] for reason in LEFT_ASIDE)
    held = summed.counts["held"] - aside
    matches = summed.counts["matches"] - aside
    share = held / max(matches, 1)
    wrong = summed.counts["wrong"]
    passes = matches > 0 and wrong == 0 and share <= LARGEST_HELD_SHARE
    return passes, (
        f"Wrong files: {wrong}. Held: {held} of {matches} matches, or {share:.2%} (at most {LARGEST_HELD_SHARE:.0%}), "
        f"leaving aside {aside} for {' or '.join(LEFT_ASIDE)}."
    )


def _listed(counter):
    return ", ".join(f"{name} {count}" for name, count in counter.most_common())


def _line(language, rule, cells, remark):
    figures = " ".join(f"{cell:>{max(len(column), 5)}}" for column, cell in zip(COLUMNS, cells, strict=True))
    return f"{language:<10} {rule:<18} {figures}  {remark}".rstrip()
