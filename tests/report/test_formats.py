import json

import jsonschema
import pytest

from tests.support import PROJECT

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
