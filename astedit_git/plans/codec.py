"""The stored form of plans and their states. docs/formats.md describes it.

Every key is spelt out here, so renaming a field changes no stored byte. A key that is read with `get` came after
format 1, and its absence means its default.
"""

import re
from collections.abc import Callable
from sys import intern

from ..errors import DamagedError
from ..git.index import Entry, Flag
from ..git.worktree import is_safe
from ..rewrite.results import Match, MatchKey, Status, Suggestion
from ..rules.reasons import Reason
from ..skips import Skip
from ..text.source import Region
from .long_lists import Rows
from .plan import DueCommit, FileChange, Located, Plan, Skipped, State, StateName, Versions, plan_id
from .recipe import Declined, Recipe, Selection
from .sealing import MALFORMED, Json

_SNAPSHOT = re.compile(rb'"snapshot": "([0-9a-f]{40})"')

# Plans


def encode_plan(plan: Plan) -> Json:
    return {
        "id": plan.id,
        "recipe": _encode_recipe_and_selection(plan.recipe, plan.selection),
        "files": [_encode_file(file) for file in plan.files],
        "matches": Rows(plan.matches, _encode_located),
        "skipped": [{"path": file.path, "reason": file.reason} for file in plan.skipped],
        "more": plan.more,
        "notes": plan.notes,
        "snapshot": plan.snapshot,
        "unformatted": plan.unformatted,
    }


def decode_plan(body: Json, name: str, state: State, read: Callable[[str], bytes]) -> Plan:
    """The plan that is stored under the id `name`."""
    damaged = DamagedError(f"plan {name} is damaged", "run 'git astedit preview' again")
    try:
        plan = Plan(
            recipe=_decode_recipe(body["recipe"]),
            selection=_decode_selection(body["recipe"]),
            read=read,
            files=tuple(_decode_file(file) for file in body["files"]),
            matches=tuple(_decode_located(located) for located in body["matches"]),
            skipped=tuple(Skipped(file["path"], Skip(file["reason"])) for file in body["skipped"]),
            id=name,
            state=state,
            more=tuple(body["more"]),
            notes=tuple(body["notes"]),
            snapshot=body["snapshot"],
            unformatted=tuple(body.get("unformatted", ())),
        )
        stays_in_worktree = all(is_safe(file.path) for file in plan.files)
    except MALFORMED:
        raise damaged from None
    if plan_id(plan.files) != name or not stays_in_worktree:
        raise damaged
    return plan


def snapshot_in(stored: bytes) -> str | None:
    """The id of a stored plan's snapshot, from the plan's last bytes and unchecked.

    A rule's metadata can have a key of that name too, but `encode_plan` puts the real one after all such.
    """
    found = _SNAPSHOT.match(stored, max(0, stored.rfind(b'"snapshot": ')))
    return found[1].decode() if found else None


def _encode_recipe_and_selection(recipe: Recipe, selection: Selection) -> Json:
    return {
        "rules": recipe.rules,
        "repeat": recipe.repeat,
        "allow": recipe.allow,
        "pathspecs": recipe.pathspecs,
        "only": selection.paths,
        "protected": recipe.protected,
        "staged": selection.staged,
        "base": selection.base,
        "changed_lines": selection.changed_lines,
        "untracked": selection.untracked,
        "worktree_only": selection.worktree_only,
        "declined": encode_declined(selection.declined),
        "declined_in_worktree": encode_declined(selection.declined_in_worktree),
        "python": recipe.versions.get("python", {}),
        "formatted": recipe.formatted,
    }


def _decode_recipe(body: Json) -> Recipe:
    return Recipe(
        rules=body["rules"],
        repeat=body["repeat"],
        allow=tuple(body["allow"]),
        pathspecs=tuple(body["pathspecs"]),
        protected=tuple(body["protected"]),
        versions={"python": body["python"]} if body.get("python") else {},
        formatted=tuple(body.get("formatted", ())),
        goes_by_names_alone="formatted" not in body,
    )


def _decode_selection(body: Json) -> Selection:
    paths = None
    if body["only"] is not None:
        paths = tuple(body["only"])
    return Selection(
        paths=paths,
        staged=body["staged"],
        base=body["base"],
        changed_lines=body["changed_lines"],
        untracked=body["untracked"],
        worktree_only=body["worktree_only"],
        declined=decode_declined(body["declined"]),
        declined_in_worktree=decode_declined(body["declined_in_worktree"]),
    )


def encode_declined(declined: Declined) -> Json:
    body = {}
    for path, keys in declined.items():
        body[path] = [[key.rule, key.start, key.end] for key in keys]
    return body


def decode_declined(body: Json) -> Declined:
    declined = {}
    for path, rows in body.items():
        declined[path] = [MatchKey(rule=str(rule), start=int(start), end=int(end)) for rule, start, end in rows]
    return declined


# Files


def _encode_file(file: FileChange) -> Json:
    return {
        "path": file.path,
        "entry": _encode_entry(file.entry),
        "sha256": file.sha256,
        "index": _encode_versions(file.index),
        "worktree": _encode_versions(file.worktree),
        "clean": file.clean,
        "filtered": file.filtered,
        "lines": file.lines,
    }


def _decode_file(body: Json) -> FileChange:
    lines = None
    if body["lines"] is not None:
        lines = tuple((first, last) for first, last in body["lines"])
    return FileChange(
        path=body["path"],
        entry=_decode_entry(body["entry"]),
        sha256=body["sha256"],
        index=_decode_versions(body["index"]),
        worktree=_decode_versions(body["worktree"]),
        clean=body["clean"],
        filtered=body["filtered"],
        lines=lines,
    )


def _encode_entry(entry: Entry | None) -> Json | None:
    if entry is None:
        return None
    return {"blob": entry.blob, "mode": entry.mode, "flag": entry.flag}


def _decode_entry(body: Json | None) -> Entry | None:
    if body is None:
        return None
    return Entry(blob=body["blob"], mode=body["mode"], flag=Flag(body["flag"]))


def _encode_versions(versions: Versions | None) -> Json | None:
    if versions is None:
        return None
    return {"before": versions.before, "after": versions.after}


def _decode_versions(body: Json | None) -> Versions | None:
    if body is None:
        return None
    return Versions(before=body["before"], after=body["after"])


# Matches


def _encode_located(located: Located) -> Json:
    return {"path": located.path, "unstaged": located.unstaged, **encode_match(located.match)}


def _decode_located(body: Json) -> Located:
    return Located(path=intern(body["path"]), match=decode_match(body), unstaged=body["unstaged"])


def encode_match(match: Match) -> Json:
    suggestion = None
    if match.suggestion:
        suggestion = [_encode_region(match.suggestion.region), match.suggestion.text]
    moved = None
    if match.moved:
        moved = _encode_region(match.moved)
    return {
        "rule": match.rule,
        "status": match.status,
        "severity": match.severity,
        "start": match.start,
        "end": match.end,
        "region": _encode_region(match.region),
        "text": match.text,
        "message": match.message,
        "reason": match.reason or "",
        "suggestion": suggestion,
        "extra": match.extra,
        "moved": moved,
    }


def decode_match(body: Json) -> Match:
    reason = None
    if body["reason"]:
        reason = Reason(body["reason"])
    suggestion = None
    if body["suggestion"]:
        region, text = body["suggestion"]
        suggestion = Suggestion(region=_decode_region(region), text=text)
    moved = None
    if body.get("moved"):
        moved = _decode_region(body["moved"])
    return Match(
        rule=intern(body["rule"]),
        status=Status(body["status"]),
        severity=intern(body["severity"]),
        start=body["start"],
        end=body["end"],
        region=_decode_region(body["region"]),
        text=body["text"],
        message=body["message"],
        reason=reason,
        suggestion=suggestion,
        extra=body["extra"],
        moved=moved,
    )


def _encode_region(region: Region) -> list[int]:
    return [region.line, region.column, region.end_line, region.end_column, region.byte_column, region.end_byte_column]


def _decode_region(row: list[int]) -> Region:
    line, column, end_line, end_column, byte_column, end_byte_column = row
    return Region(
        line=line,
        column=column,
        end_line=end_line,
        end_column=end_column,
        byte_column=byte_column,
        end_byte_column=end_byte_column,
    )


# States


def encode_state(state: State) -> Json:
    return {
        "name": state.name,
        "reason": state.reason,
        "time": state.time,
        "applied": state.applied,
        "staged": state.staged,
        "branch": state.branch,
        "due": [_encode_due_commit(commit) for commit in state.due],
        "earlier": [encode_state(earlier) for earlier in state.earlier],
    }


def decode_state(body: Json) -> State:
    return State(
        name=StateName(body["name"]),
        reason=body["reason"],
        time=body["time"],
        applied=tuple(body["applied"]),
        staged=body["staged"],
        branch=body.get("branch", ""),
        due=tuple(_decode_due_commit(commit) for commit in body.get("due", ())),
        earlier=tuple(decode_state(earlier) for earlier in body.get("earlier", ())),
    )


def _encode_due_commit(commit: DueCommit) -> Json:
    return {
        "text": commit.text,
        "rule": commit.rule,
        "counts": commit.counts,
        "files": commit.files,
        "record": commit.record,
        "head": commit.head,
    }


def _decode_due_commit(body: Json) -> DueCommit:
    return DueCommit(
        text=body["text"],
        rule=body["rule"],
        counts=body["counts"],
        files=body["files"],
        record=body["record"],
        head=body["head"],
    )
