"""SARIF 2.1.0, with what GitHub code scanning requires."""

import os
import re
from collections.abc import Sequence
from urllib.parse import quote

from .. import __version__
from ..api import Region
from .diagnostics import Diagnostic
from .json import Json, dumps

_LEVELS = {"error": "error", "warning": "warning"}
#: GitHub reads only the second.
_FINGERPRINT_KEYS = ("astedit/v1", "primaryLocationLineHash")


def _text(text: str) -> Json:
    """A SARIF message. In one, braces mark placeholders and `[a](b)` is a link."""
    text = re.sub(r"\[([^\[\]]*)\](?=\()", r"\\[\1\\]", text)
    return {"text": text.replace("{", "{{").replace("}", "}}")}


def _region(region: Region) -> Json:
    return {
        "startLine": region.line,
        "startColumn": region.column,
        "endLine": region.end_line,
        "endColumn": region.end_column,
    }


def _rule(example: Diagnostic) -> Json:
    title = f"git astedit rule {example.match.rule}"
    note = (example.match.extra or {}).get("note") or title
    rule: Json = {
        "id": example.match.rule,
        "shortDescription": _text(title),
        "fullDescription": _text(note),
        "help": _text(note),
        "defaultConfiguration": {"level": _LEVELS.get(example.match.severity, "note")},
    }
    if example.url:
        rule["helpUri"] = quote(example.url, safe="%/:?#[]@!$&'()*+,;=")
    return rule


def _result(found: Diagnostic, index: int) -> Json:
    artifact = {"uri": quote(os.fsencode(found.path)), "uriBaseId": "%SRCROOT%"}
    result = {
        "ruleId": found.match.rule,
        "ruleIndex": index,
        "level": _LEVELS.get(found.match.severity, "note"),
        "message": _text(found.message),
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": _region(found.match.region)}}],
        "partialFingerprints": dict.fromkeys(_FINGERPRINT_KEYS, found.fingerprint),
    }
    if found.suggestion:
        replacement = {
            "deletedRegion": _region(found.suggestion.region),
            "insertedContent": {"text": found.suggestion.text},
        }
        result["fixes"] = [{"artifactChanges": [{"artifactLocation": artifact, "replacements": [replacement]}]}]
    return result


def render(found: Sequence[Diagnostic]) -> bytes:
    examples = {diagnostic.match.rule: diagnostic for diagnostic in found}
    indexes = {rule: index for index, rule in enumerate(examples)}
    run = {
        "tool": {
            "driver": {
                "name": "git-astedit",
                "version": __version__,
                "rules": list(map(_rule, examples.values())),
            }
        },
        "columnKind": "unicodeCodePoints",
        "results": [_result(diagnostic, indexes[diagnostic.match.rule]) for diagnostic in found],
    }
    return dumps({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})
