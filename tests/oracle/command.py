"""Runs the real command line on a scratch repository, and reads what it did."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import yaml

from tests.support import isolated_env


class Match(NamedTuple):
    """A match as the tool reports it, with offsets in the original text."""

    start: int
    end: int
    status: str
    reason: str = ""
    message: str = ""


class Outcome(NamedTuple):
    """What the tool did to one file."""

    output: str
    matches: list[Match]
    #: Why the tool could not look at the file, or at a part of it.
    unchecked: list[str]


def run_tool(executable, rule, language, texts):
    """The outcome for each of the files, which are given as texts by name."""
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        repository = scratch / "repository"
        env = isolated_env(scratch / "home")

        def run(*command):
            done = subprocess.run(command, cwd=repository, env=env, capture_output=True, encoding="utf-8")
            if done.returncode != 0:
                raise RuntimeError(f"{command} failed:\n{done.stdout}{done.stderr}")
            return done.stdout

        _write(repository, texts)
        run("git", "init", "--quiet")
        run("git", "add", "--force", ".")
        run("git", "commit", "--quiet", "--message", "Sample")
        report = json.loads(run(executable, "fix", "--format", "json", "-j1", *_options(rule, language, scratch)))
        matches = _matches(report, repository, texts)
        return {
            name: Outcome((repository / name).read_bytes().decode(), matches[name], _unchecked(report, name))
            for name in texts
        }


def _write(repository, texts):
    for name, text in texts.items():
        path = repository / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())


def _options(rule, language, scratch):
    if not rule.as_yaml:
        return [f"--pattern={rule.pattern}", f"--rewrite={rule.fix}"]
    document = {
        "id": rule.name,
        "language": list(language.dialects),
        "rule": {"pattern": rule.pattern},
        "constraints": {variable: {"regex": f"^({names})$"} for variable, names in rule.where.items()},
        # A fix of several lines is written with YAML's `|`, which adds a newline.
        "fix": f"{rule.fix}\n" if "\n" in rule.fix else rule.fix,
    }
    path = scratch / "rule.yml"
    path.write_text(yaml.safe_dump(document))
    return ["--rules", path]


def _matches(report, repository, texts):
    """The matches of each file. The report only counts those that were rewritten; the stored plan lists them."""
    matches = {name: [] for name in texts}
    if report["id"] is None:
        rows = [row | {"status": "held"} for row in report["held"]]
    else:
        plan = json.loads((repository / f".git/astedit/plans/{report['id']}.json").read_text(encoding="utf-8"))
        keys = ("line", "column", "end_line", "end_column")
        rows = [row | dict(zip(keys, row["region"], strict=False)) for row in plan["matches"]]
    for row in rows:
        text = texts[row["path"]]
        start = _offset(text, row["line"], row["column"])
        end = _offset(text, row["end_line"], row["end_column"])
        matches[row["path"]].append(Match(start, end, row["status"], row["reason"], row["message"]))
    return matches


def _offset(text, line, column):
    rest = text.split("\n", line - 1)[-1]
    return len(text) - len(rest) + column - 1


def _unchecked(report, name):
    skipped = [f"skipped: {row['reason']}" for row in report["skipped"] if row["path"] == name]
    unsearched = [f"line {row['line']} was not searched" for row in report["unsearched"] if row["path"] == name]
    return skipped + unsearched
