"""The stored form of plans and their states. docs/formats.md describes it."""

import hashlib
import json
from collections.abc import Callable
from typing import Any

from ..errors import DamagedError, PlanError
from ..git.index import Entry
from ..git.worktree import is_safe
from ..rewrite.results import Match, Status, Suggestion
from ..rules.reasons import Reason
from ..skips import Skip
from ..text.source import Region
from .plan import DueCommit, FileChange, Located, Plan, Recipe, Skipped, State, Versions, plan_id

#: Each format so far has only added keys, whose absence means their defaults.
FORMAT = 2
Json = dict[str, Any]


def _checksum(body: Json) -> str:
    return hashlib.sha256(json.dumps(body, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def seal(body: Json) -> bytes:
    return json.dumps({"format": FORMAT, "checksum": _checksum(body), **body}).encode()


def unseal(data: bytes, what: str, hint: str) -> Json:
    try:
        body = json.loads(data)
        version, checksum = body.pop("format"), body.pop("checksum", None)
        if version > FORMAT:
            raise PlanError(f"{what} has format {version}, which is newer than this release", "upgrade git-astedit")
        if version in (1, FORMAT) and checksum == _checksum(body):
            return dict(body)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        pass
    raise DamagedError(f"{what} is damaged", hint)


def _fields(value: Entry | Versions | None) -> Json | None:
    return value and value._asdict()


def encode_plan(plan: Plan) -> Json:
    return {
        "id": plan.id,
        "recipe": plan.recipe._asdict(),
        "files": [
            file._asdict() | {key: _fields(getattr(file, key)) for key in ("entry", "index", "worktree")}
            for file in plan.files
        ],
        "matches": [
            {"path": path, "unstaged": unstaged, **match._asdict(), "reason": match.reason or ""}
            for path, match, unstaged in plan.matches
        ],
        "skipped": [skipped._asdict() for skipped in plan.skipped],
        "more": plan.more,
        "notes": plan.notes,
        "snapshot": plan.snapshot,
    }


def decode_plan(body: Json, name: str, state: State, read: Callable[[str], bytes]) -> Plan:
    try:
        files = tuple(map(_file, body["files"]))
        if plan_id(files) != name or not all(is_safe(file.path) for file in files):
            raise ValueError
        return Plan(
            Recipe(**_with_tuples(body["recipe"])),
            files,
            tuple(map(_located, body["matches"])),
            tuple(Skipped(skipped["path"], Skip(skipped["reason"])) for skipped in body["skipped"]),
            read,
            name,
            state,
            tuple(body["more"]),
            tuple(body["notes"]),
            body["snapshot"],
        )
    except (ValueError, TypeError, KeyError, AttributeError):
        raise DamagedError(f"plan {name} is damaged", "run 'git astedit preview' again") from None


def encode_state(state: State) -> Json:
    due = [commit._asdict() for commit in state.due]
    return state._asdict() | {"due": due, "earlier": [encode_state(earlier) for earlier in state.earlier]}


def decode_state(body: Json) -> State:
    state = State(**_with_tuples(body))
    due = tuple(DueCommit(**commit) for commit in body.get("due", ()))
    return state._replace(due=due, earlier=tuple(map(decode_state, body.get("earlier", ()))))


def _with_tuples(body: Json) -> Json:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in body.items()}


def _file(body: Json) -> FileChange:
    file = FileChange(**body)
    return file._replace(
        entry=body["entry"] and Entry(**body["entry"]),
        index=body["index"] and Versions(**body["index"]),
        worktree=body["worktree"] and Versions(**body["worktree"]),
        lines=None if file.lines is None else tuple((first, last) for first, last in file.lines),
    )


def _located(body: Json) -> Located:
    match = Match(**{key: value for key, value in body.items() if key not in ("path", "unstaged")})
    return Located(body["path"], retyped(match), body["unstaged"])


def retyped(match: Match) -> Match:
    """A match after a trip through JSON, which leaves only lists and strings."""
    return match._replace(
        status=Status(match.status),
        reason=Reason(match.reason) if match.reason else None,
        region=Region(*match.region),
        suggestion=match.suggestion and Suggestion(Region(*match.suggestion[0]), match.suggestion[1]),
        moved=match.moved and Region(*match.moved),
    )
