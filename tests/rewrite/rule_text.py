"""Writes short rules, so that a test shows only what matters. A rule with other keys is written out as YAML."""

import yaml


def rule(language, *, id="r", fix=None, imports=(), **matcher):
    """One YAML document, such as `rule("python", pattern="old($X)", fix="new($X)")`. `+` joins several."""
    document = {"id": id, "language": language, "rule": matcher}
    if fix is not None:
        document["fix"] = fix
    if imports:
        document["metadata"] = {"astedit": {"imports": list(imports)}}
    return yaml.safe_dump(document, explicit_start=True)


def python_rules(*pairs):
    """A rule for each pair of pattern and fix, with the ids r0, r1 and so on."""
    return "".join(rule("python", id=f"r{n}", pattern=pattern, fix=fix) for n, (pattern, fix) in enumerate(pairs))


def named_op(pattern, fix, given=None, imports=()):
    """An op that says what its names mean, as `-p`, `-r`, `--given` and `--import` do. `+` joins several."""
    names = {"imports": list(imports)} if given is None else {"given": list(given), "imports": list(imports)}
    return yaml.safe_dump({"ops": [{"pat": pattern, "out": fix, "metadata": {"astedit": names}}]}, explicit_start=True)


def with_rewriter(fix):
    """A rule for `f(...)` that gives each `old($X)` among the arguments this fix."""
    document = {
        "language": "js",
        "rule": {"pattern": "f($$$A)"},
        "rewriters": [{"id": "inner", "rule": {"pattern": "old($X)"}, "fix": fix}],
        "transform": {"B": {"rewrite": {"source": "$$$A", "rewriters": ["inner"]}}},
        "fix": "g($B)",
    }
    return yaml.safe_dump(document)
