"""The keys that have a meaning in each part of a rule file or a project."""

from .model import RELATIONS

PROJECT = (
    "ruleDirs", "utilDirs", "testConfigs", "languageGlobs", "customLanguages", "languageInjections",
    "outlineRules",
)  # fmt: skip
TEST_CONFIG = ("testDir", "snapshotDir")
INJECTION = ("hostLanguage", "injected", "rule", "constraints", "utils")
GLOBAL_UTIL = ("id", "language", "rule", "constraints", "utils", "arguments")

REWRITER = ("id", "rule", "constraints", "utils", "transform", "fix")
RULE = (
    *REWRITER, "language", "rewriters", "message", "note", "severity", "labels", "files", "ignores", "url",
    "metadata",
)  # fmt: skip
LABEL = ("style", "message")
GLOB = ("glob", "caseInsensitive")
FIX = ("template", "expandStart", "expandEnd", "title")
#: What each operation takes besides `source`.
TRANSFORMS = {
    "replace": ("replace", "by"),
    "substring": ("startChar", "endChar"),
    "convert": ("toCase", "separatedBy"),
    "rewrite": ("rewriters", "joinBy"),
}

MATCHER = ("pattern", "kind", "regex", "nthChild", "range", *RELATIONS, "all", "any", "not", "matches")
#: What a relation takes besides the keys of a matcher.
RELATION = ("stopBy", "field")
PATTERN = ("context", "selector", "strictness")
NTH_CHILD = ("position", "ofRule", "reverse")
RANGE = ("start", "end")
POSITION = ("line", "column")

SHORT_FORM = ("ops", "paths", "language")
OP = ("pat", "out", "id", "message", "severity", "metadata")
TEST = ("id", "language", "valid", "invalid", "cases")
CASE = ("before", "after")

EXTENDING = ("extends",)
EXTENDED = ("pack", "repo", "rev", "skip")

STORED_RULES = ("rules", "utils", "base", "languageGlobs", "languageInjections", "projectScope", "scripts")
PROJECT_SCOPE = ("rules", "within", "ignored")
