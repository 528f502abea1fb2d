"""Our entries in a pre-commit or prek configuration, for the installed hook that runs beside those runners.

That hook does what the entries say. Where it cannot, it must do nothing and leave the work to the runner.
"""

import os
import re
import shlex
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..config.files import Files
from ..errors import AsteditError, HookError
from ..git import index
from ..git.repository import Repository
from ..rules.fields import Place
from ..rules.yaml_reader import read_documents
from .install import installed_runner

_CONFIG_NAMES = ("prek.toml", ".pre-commit-config.yaml", ".pre-commit-config.yml")
_NESTED_CONFIGS = tuple(f":(glob)*/**/{name}" for name in _CONFIG_NAMES)
#: The hooks of .pre-commit-hooks.yaml, with the flags of their commands.
_OUR_HOOKS = {"astedit": (), "astedit-check": ("--check",)}
_OUR_COMMAND = re.compile(r"(?:git[- ]astedit(?:\.exe)?|astedit_git)\s+(?:hook|check)\b")

Json = dict[str, Any]


class CannotFollow(HookError):
    def __init__(self, problem: str) -> None:
        hint = "leave it to the runner, whose own entry is safe; 'git astedit uninstall' removes an installed hook"
        super().__init__(problem, hint)


class RunnerEntry(NamedTuple):
    #: None stands for a configuration that has no entry of ours.
    args: tuple[str, ...] | None = None
    #: Pairs of a `files` or `exclude` setting and whether a path has to match it.
    filters: tuple[tuple[Any, bool], ...] = ()
    types: tuple[str, ...] = ()
    types_or: tuple[str, ...] = ()
    exclude_types: tuple[str, ...] = ()
    #: `SKIP` names it.
    skipped: bool = False
    is_for_another_stage: bool = False

    def covers(self, root: str, path: str) -> bool:
        if not all(_matches(setting, path) == wanted for setting, wanted in self.filters):
            return False
        if not (self.types or self.types_or or self.exclude_types):
            return True
        tags = _tags(os.path.join(root, path))
        has_one_of_them = not self.types_or or not tags.isdisjoint(self.types_or)
        return tags.issuperset(self.types) and has_one_of_them and tags.isdisjoint(self.exclude_types)


def runner_entries(repository: Repository, files: Files) -> list[RunnerEntry]:
    """One for each entry of ours, or a plain one if there is none."""
    _refuse_nested(repository, files)
    skip = {name.strip() for variable in ("SKIP", "PREK_SKIP") for name in os.environ.get(variable, "").split(",")}
    for name in _CONFIG_NAMES:
        if not files.is_file(path := os.path.join(repository.root, name)) or b"astedit" not in (
            data := files.read(path)
        ):
            continue
        config, place = _parsed(data, name), Place(name)
        entries = [_entry(config, hook, is_local, place, skip) for hook, is_local in _our_hooks(config, place)]
        # A report at another stage says nothing about commits. A fix that was moved to another stage does.
        if entries := [e for e in entries if not (e.is_for_another_stage and "--check" in (e.args or ()))]:
            return entries
    return [RunnerEntry(skipped="astedit" in skip)]


def _refuse_nested(repository: Repository, files: Files) -> None:
    """prek runs each folder's configuration as a project of its own, from that folder. An orphan keeps its files."""
    if not (nested := index.paths(repository, _NESTED_CONFIGS)) or not _may_use_prek(repository, files):
        return
    for name in nested:
        if not files.is_file(path := os.path.join(repository.root, name)):
            continue
        data = files.read(path)
        if b"astedit" not in data and b"orphan" not in data:
            continue
        try:
            config = _parsed(data, name)
            matters = config.get("orphan") or any(_our_hooks(config, Place(name)))
        except AsteditError:
            continue  # A template, which no runner can read either.
        if matters:
            raise CannotFollow(f"the installed hook cannot follow the nested configuration {name}")


def _may_use_prek(repository: Repository, files: Files) -> bool:
    if runner := installed_runner(repository):
        return runner == "prek"
    return any(files.is_file(os.path.join(repository.root, name)) for name in _CONFIG_NAMES)


def _parsed(data: bytes, name: str) -> Json:
    if not name.endswith(".toml"):
        return Place(name).mapping(next(iter(read_documents(data, name)), {}), "the configuration")
    import tomllib

    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except ValueError as error:
        raise HookError(f"{name}: {error}", "correct the file") from None


def _our_hooks(config: Json, place: Place) -> Iterator[tuple[Json, bool]]:
    """Each hook that runs this program, and whether it is a local one."""
    for repo in place.items(config, "repos"):
        for hook in place.items(place.mapping(repo, "a repo"), "hooks"):
            name = place.text(place.mapping(hook, "a hook"), "id", "")
            if name in _OUR_HOOKS or _OUR_COMMAND.search(place.text(hook, "entry", "")):
                yield hook, repo.get("repo") == "local"


def _entry(config: Json, hook: Json, is_local: bool, place: Place, skip: set[str]) -> RunnerEntry:
    name = place.text(hook, "id", "")
    stages = place.texts(hook, "stages")
    if not stages and (is_local or name != "astedit"):  # Ours names its own stages, which overrule the default.
        stages = place.texts(config, "default_stages")
    is_off = bool(stages) and {"commit", "pre-commit"}.isdisjoint(stages)
    keys = (("files", True), ("exclude", False))
    return RunnerEntry(
        _arguments(name, place.text(hook, "entry", ""), [str(word) for word in place.items(hook, "args")]),
        tuple((level[key], wanted) for level in (config, hook) for key, wanted in keys if level.get(key)),
        place.texts(hook, "types"),
        place.texts(hook, "types_or"),
        place.texts(hook, "exclude_types"),
        skipped=not skip.isdisjoint((name, place.text(hook, "alias", name))),
        is_for_another_stage=is_off,
    )


def _arguments(name: str, command: str, args: list[str]) -> tuple[str, ...]:
    """The options of `hook` that do what the entry does."""
    try:
        words = shlex.split(command)
    except ValueError:
        words = []
    if "hook" in words:
        return (*words[words.index("hook") + 1 :], *args)
    if re.search(r"astedit\S*\s+check\b", command):
        return ("--check",)  # Its options are those of another command, but it writes nothing.
    return (*_OUR_HOOKS.get(name, ()), *args)


def _matches(setting: Any, path: str) -> bool:
    if isinstance(setting, dict):  # prek's `{glob: ...}`
        from wcmatch import glob

        return glob.globmatch(path, setting.get("glob", ()), flags=glob.GLOBSTAR | glob.BRACE | glob.DOTGLOB)
    try:
        return re.search(str(setting), path) is not None
    except re.error as error:
        raise HookError(f"bad pattern '{setting}' in the hook configuration: {error}", "correct it") from None


def _tags(location: str) -> set[str]:
    """The file's types, from the library that pre-commit asks."""
    from identify import identify

    if os.path.lexists(location):
        return identify.tags_from_path(location)
    return {identify.FILE, *identify.tags_from_filename(location)}
