import json

import jsonschema
import pytest

from tests.support import OLD_TO_NEW, PROJECT

RULES = """\
{id: 'a,b', language: py, rule: {pattern: old($X)}, fix: new($X), severity: error, message: "100% $X\\n::stop::"}
---
{id: found, language: py, rule: {pattern: bad()}, note: Why not., url: 'https://example.invalid/x'}
"""
TEXT = "s = '🎈é'; old(1)\nbad()\nbad()\n"


@pytest.fixture
def report(repo):
    repo.commit({".astedit.yaml": RULES, "a b.py": TEXT})
    return lambda form: repo.astedit("check", "--format", form, status=1).stdout


def test_sarif_is_valid(report):
    schema = PROJECT / ".tools/npm/node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
    if not schema.exists():
        pytest.skip("the schema is not installed; .ci/run provides it")
    jsonschema.validate(json.loads(report("sarif")), json.loads(schema.read_bytes()))


def test_sarif_has_what_github_needs(report):
    (run,) = json.loads(report("sarif"))["runs"]
    place = run["results"][0]["locations"][0]["physicalLocation"]
    assert (run["columnKind"], place["artifactLocation"]["uri"]) == ("unicodeCodePoints", "a%20b.py")
    assert place["region"] == {"startLine": 1, "startColumn": 11, "endLine": 1, "endColumn": 17}
    assert all(
        rule[key]["text"]
        for rule in run["tool"]["driver"]["rules"]
        for key in ("shortDescription", "fullDescription", "help")
    )


def test_an_rdjson_suggestion_counts_bytes(report):
    found = json.loads(report("rdjson"))["diagnostics"][0]
    (suggestion,) = found["suggestions"]
    start, end = (suggestion["range"][key]["column"] - 1 for key in ("start", "end"))
    assert (
        TEXT.encode()[:start] + suggestion["text"].encode() + TEXT.encode()[end:] == TEXT.replace("old", "new").encode()
    )
    assert found["location"]["range"] == suggestion["range"]


def test_github_annotations_are_escaped(report):
    assert report("github").splitlines()[0] == (
        "::error file=a b.py,line=1,endLine=1,col=11,endColumn=17,title=a%2Cb::100%25 1%0A::stop::"
    )


def test_gitlab_fingerprints_are_distinct_and_survive_line_shifts(repo, report):
    before = json.loads(report("gitlab"))
    repo.commit({"a b.py": f"import x\n\n{TEXT}"})
    after = json.loads(report("gitlab"))
    assert [row["location"]["lines"]["begin"] for row in after] == [3, 4, 5]
    assert [row["fingerprint"] for row in before] == [row["fingerprint"] for row in after]
    assert len({row["fingerprint"] for row in after}) == 3


def test_sarif_fingerprints_are_under_the_key_that_github_reads(report):
    (run,) = json.loads(report("sarif"))["runs"]
    assert len({result["partialFingerprints"]["primaryLocationLineHash"] for result in run["results"]}) == 3


def test_more_annotations_than_github_shows_are_listed_in_the_log(repo, report):
    repo.commit({"many.py": "bad()\n" * 12})
    assert "- many.py:12 [found]" in report("github")


@pytest.mark.parametrize("command", ["check", "search"])
def test_source_code_is_no_workflow_command(repo, command):
    text = 'old("""\n ::error::a\n::add-mask::b\nc ##[error]d\n""")\n'
    repo.commit({"a.py": text, "::warning::e.py": "old(1)\n"})

    for form in ("text", "json"):
        done = repo.astedit(command, *OLD_TO_NEW, "--format", form)
        shown = done.stdout + done.stderr
        assert [line for line in shown.splitlines() if line.strip().startswith("::") or "##[" in line] == []


def suggested(repo, form):
    """The lines on which a suggestion is offered."""
    report = json.loads(repo.astedit("check", "--format", form, status=1).stdout)
    if form == "rdjson":
        return [row["location"]["range"]["start"]["line"] for row in report["diagnostics"] if row["suggestions"]]
    results = report["runs"][0]["results"]
    return [row["locations"][0]["physicalLocation"]["region"]["startLine"] for row in results if "fixes" in row]


@pytest.mark.parametrize("form", ["rdjson", "sarif"])
@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("import os\nold(1)\nplain()\n", [3]),
        ("from pathlib import Path\nold(1)\n", [2]),
        ("def f():\n    count = 0\n    def g():\n        nonlocal count\n", []),
    ],
    ids=["needs an import", "has the import", "needs another edit"],
)
def test_only_suggestions_that_work_alone_are_offered(repo, form, text, lines):
    importing = {
        "pat": "old($X)",
        "out": "Path($X)",
        "metadata": {"astedit": {"imports": ["from pathlib import Path"]}},
    }
    ops = [importing, {"pat": "plain()", "out": "other()"}, {"pat": "count", "out": "total"}]
    repo.commit({".astedit.yaml": json.dumps({"language": "python", "ops": ops}), "a.py": text})
    assert suggested(repo, form) == lines
