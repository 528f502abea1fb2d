"""Runs one rule on its sample, and counts what came of it."""

from collections import Counter
from dataclasses import dataclass, field

from tests.oracle.chains import is_optional
from tests.oracle.command import run_tool
from tests.oracle.corpus import sample
from tests.oracle.judge import find_faults, site_of
from tests.oracle.templates import parse_rule
from tests.oracle.trees import Parser, walk


@dataclass
class Tally:
    language: str
    rule: str
    #: By the headings of the report's columns.
    counts: Counter = field(default_factory=Counter)
    held: Counter = field(default_factory=Counter)
    #: How many files had each kind of fault.
    faults: Counter = field(default_factory=Counter)
    #: Lines for a person, by topic: `wrong`, `held` or `missed`.
    details: dict[str, list[str]] = field(default_factory=lambda: {"wrong": [], "held": [], "missed": []})

    def note(self, topic, source, offset, message):
        line = source.line_of(offset)
        code = source.text.split("\n")[line - 1].strip()[:160] if offset else ""
        self.details[topic].append(f"{self.language} {self.rule} {source.name}:{line}: {message}\n    {code}".rstrip())


def check_rule(language, rule, executable, wanted):
    tally = Tally(language.name, rule.name)
    with Parser(language.parser_command()) as parser:
        tree_rule = parse_rule(rule, language, parser)
        files = sample(tree_rule, parser, wanted)
        if not files:
            raise RuntimeError(f"no {language.name} file has the words of {rule.name}")
        outcomes = run_tool(executable, rule, language, {source.name: source.text for source, _ in files})
        for source, sites in files:
            outcome = outcomes[source.name]
            rewritten = [match for match in outcome.matches if match.status == "rewritten"]
            _count_matches(tally, source, outcome.matches)
            _count_sites(tally, tree_rule, source, sites, outcome)
            _count_faults(tally, source, find_faults(tree_rule, parser, source, sites, rewritten, outcome.output))
    return tally


def _count_matches(tally, source, matches):
    for match in matches:
        if match.status in ("rewritten", "held"):
            tally.counts.update(["matches", match.status])
        if match.status == "held":
            tally.held[match.reason] += 1
            tally.note("held", source, match.start, f"{match.reason}: {match.message}")


def _count_sites(tally, rule, source, sites, outcome):
    reported = {site_of(match, sites, rule) for match in outcome.matches}
    for site in sites:
        if site in reported:
            tally.counts.update(_features(site, source))
        else:
            tally.counts["missed"] += 1
            tally.note("missed", source, site.node.start, "; ".join(["missed", *outcome.unchecked]))


def _features(site, source):
    """The hard things at a site. A spread or a named argument counts only if it is itself captured."""
    captured = [node for nodes in site.captures.values() for node in nodes]
    features = {
        "spread": any(node.kind == "Spread" for node in captured),
        "named": any(node.kind == "Named" for node in captured),
        "comment": any(site.node.start <= comment.start < site.node.end for comment in source.comments),
        "chain": any(is_optional(inner) for node in captured for inner in walk(node)),
    }
    return [name for name, is_present in features.items() if is_present]


def _count_faults(tally, source, faults):
    if faults:
        tally.counts["wrong"] += 1
    tally.faults.update({fault.kind for fault in faults})
    for fault in faults:
        tally.note("wrong", source, fault.offset, f"{fault.kind}: {fault.detail}")
