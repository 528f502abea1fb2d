"""Our entries in a pre-commit or prek configuration, for the installed hook that runs beside those runners.

That hook does what the entries say. Where it cannot, it must do nothing and leave the work to the runner. With

    exclude: ^vendor/
    repos:
      - repo: local
        hooks: [{id: fix, entry: git-astedit hook, args: [--proceed], types: [python]}]

it runs with `--proceed`, on the Python files outside `vendor/`.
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
from .runners import Runner, installed_runner

_CONFIG_NAMES = ("prek.toml", ".pre-commit-config.yaml", ".pre-commit-config.yml")
_NESTED_CONFIGS = tuple(f":(glob)*/**/{name}" for name in _CONFIG_NAMES)
#: The hooks of .pre-commit-hooks.yaml, with the flags of their commands.
_OUR_HOOKS = {"astedit": (), "astedit-check": ("--check",)}
_OUR_COMMAND = re.compile(r"(?:git[- ]astedit(?:\.exe)?|astedit_git)\s+(?:hook|check)\b")
#: The runners' names for the moment before a commit, old and new.
_BEFORE_A_COMMIT = frozenset({"commit", "pre-commit"})

Json = dict[str, Any]


class CannotFollow(HookError):
    """The installed hook cannot do what the configuration says."""

    def __init__(self, problem: str) -> None:
        hint = "leave it to the runner, whose own entry is safe; 'git astedit uninstall' removes an installed hook"
        super().__init__(problem, hint)


class PathFilter:
    """A `files` or `exclude` setting: a regular expression, or prek's `{glob: ...}`."""

    def __init__(self, setting: Any, *, excludes: bool) -> None:
        self._setting = setting
        self._excludes = excludes

    def lets_through(self, path: str) -> bool:
        if self._excludes:
            return not self._matches(path)
        return self._matches(path)

    def _matches(self, path: str) -> bool:
        setting = self._setting
        if isinstance(setting, dict):
            from wcmatch import glob

            return glob.globmatch(path, setting.get("glob", ()), flags=glob.GLOBSTAR | glob.BRACE | glob.DOTGLOB)
        try:
            return re.search(str(setting), path) is not None
        except re.error as error:
            raise HookError(f"bad pattern '{setting}' in the hook configuration: {error}", "correct it") from None


class RunnerEntry(NamedTuple):
    """What one entry of ours asks for: the options of `hook`, on which files, and whether in this commit at all."""

    #: None stands for a configuration that has no entry of ours.
    args: tuple[str, ...] | None = None
    filters: tuple[PathFilter, ...] = ()
    #: A file must have all of these types, one of the next, and none of the last.
    types: tuple[str, ...] = ()
    types_or: tuple[str, ...] = ()
    exclude_types: tuple[str, ...] = ()
    #: `SKIP` names it.
    skipped: bool = False
    is_for_another_stage: bool = False

    def covers(self, root: str, path: str) -> bool:
        """Whether the runner would pass this file to the entry."""
        if not all(path_filter.lets_through(path) for path_filter in self.filters):
            return False
        if not (self.types or self.types_or or self.exclude_types):
            return True
        types = _types_of(os.path.join(root, path))
        has_one_of_them = not self.types_or or not types.isdisjoint(self.types_or)
        return types.issuperset(self.types) and has_one_of_them and types.isdisjoint(self.exclude_types)


def runner_entries(repository: Repository, files: Files) -> list[RunnerEntry]:
    """Our entries in the first configuration that has any, or a plain entry if none has."""
    _refuse_nested(repository, files)
    for name in _CONFIG_NAMES:
        data = _read(repository, files, name)
        if b"astedit" not in data:
            continue
        entries = [entry for entry in _Configuration(name, data).entries() if _bears_on_commits(entry)]
        if entries:
            return entries
    return [RunnerEntry(skipped="astedit" in _skipped_names())]


def _bears_on_commits(entry: RunnerEntry) -> bool:
    """A report at another stage says nothing about commits. A fix that was moved to another stage does."""
    only_reports = "--check" in (entry.args or ())
    return not (entry.is_for_another_stage and only_reports)


def _refuse_nested(repository: Repository, files: Files) -> None:
    """Raise if a configuration in a sub-folder has a say. prek runs each as a project of its own, from that folder."""
    nested = index.paths(repository, _NESTED_CONFIGS)
    if not nested or not _may_use_prek(repository, files):
        return
    for name in nested:
        if _has_a_say(name, _read(repository, files, name)):
            raise CannotFollow(f"the installed hook cannot follow the nested configuration {name}")


def _has_a_say(name: str, data: bytes) -> bool:
    """Whether a nested configuration runs us, or is an orphan, which keeps its files from the outer one."""
    if b"astedit" not in data and b"orphan" not in data:
        return False
    try:
        configuration = _Configuration(name, data)
        return configuration.is_orphan or configuration.runs_us
    except AsteditError:
        return False  # A template, which no runner can read either.


def _may_use_prek(repository: Repository, files: Files) -> bool:
    runner = installed_runner(repository)
    if runner is not None:
        return runner is Runner.PREK
    return any(files.is_file(os.path.join(repository.root, name)) for name in _CONFIG_NAMES)


def _read(repository: Repository, files: Files, name: str) -> bytes:
    """A configuration's contents; empty if there is no such file."""
    path = os.path.join(repository.root, name)
    if not files.is_file(path):
        return b""
    return files.read(path)


class _Configuration:
    """One configuration file. It lists `repos`, and each of those lists `hooks`."""

    def __init__(self, name: str, data: bytes) -> None:
        self._place = Place(name)
        if name.endswith(".toml"):
            self._top = _parse_toml(data, name)
        else:
            documents = read_documents(data, name)
            self._top = self._place.mapping(next(iter(documents), {}), "the configuration")

    @property
    def is_orphan(self) -> bool:
        return bool(self._top.get("orphan"))

    @property
    def runs_us(self) -> bool:
        return next(self._our_hooks(), None) is not None

    def entries(self) -> list[RunnerEntry]:
        return [self._entry(repo, hook) for repo, hook in self._our_hooks()]

    def _our_hooks(self) -> Iterator[tuple[Json, Json]]:
        """Each hook that runs this program, after its repo."""
        place = self._place
        for repo in place.items(self._top, "repos"):
            for hook in place.items(place.mapping(repo, "a repo"), "hooks"):
                name = place.text(place.mapping(hook, "a hook"), "id", "")
                if name in _OUR_HOOKS or _OUR_COMMAND.search(place.text(hook, "entry", "")):
                    yield repo, hook

    def _entry(self, repo: Json, hook: Json) -> RunnerEntry:
        place = self._place
        name = place.text(hook, "id", "")
        stages = self._stages(repo, hook)
        command = place.text(hook, "entry", "")
        args = [str(word) for word in place.items(hook, "args")]
        return RunnerEntry(
            args=_arguments(name, command, args),
            filters=(*_path_filters(self._top), *_path_filters(hook)),
            types=place.texts(hook, "types"),
            types_or=place.texts(hook, "types_or"),
            exclude_types=place.texts(hook, "exclude_types"),
            skipped=not _skipped_names().isdisjoint((name, place.text(hook, "alias", name))),
            is_for_another_stage=bool(stages) and _BEFORE_A_COMMIT.isdisjoint(stages),
        )

    def _stages(self, repo: Json, hook: Json) -> tuple[str, ...]:
        """The moments at which the runner runs a hook, which it calls stages. Empty means at all of them."""
        stages = self._place.texts(hook, "stages")
        # The hook that we publish names its own stages, which overrule the default.
        is_published = hook.get("id") == "astedit" and repo.get("repo") != "local"
        if stages or is_published:
            return stages
        return self._place.texts(self._top, "default_stages")


def _parse_toml(data: bytes, name: str) -> Json:
    import tomllib

    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except ValueError as error:
        raise HookError(f"{name}: {error}", "correct the file") from None


def _skipped_names() -> set[str]:
    """The hooks that the user has switched off for this commit."""
    names = os.environ.get("SKIP", "").split(",") + os.environ.get("PREK_SKIP", "").split(",")
    return {name.strip() for name in names}


def _path_filters(settings: Json) -> Iterator[PathFilter]:
    """The filters of a hook, or of the whole configuration."""
    if settings.get("files"):
        yield PathFilter(settings["files"], excludes=False)
    if settings.get("exclude"):
        yield PathFilter(settings["exclude"], excludes=True)


def _arguments(name: str, command: str, args: list[str]) -> tuple[str, ...]:
    """The options of `hook` that do what the entry does."""
    try:
        words = shlex.split(command)
    except ValueError:
        words = []
    if "hook" in words:
        in_command = words[words.index("hook") + 1 :]
        return (*in_command, *args)
    if re.search(r"astedit\S*\s+check\b", command):
        return ("--check",)  # Its options are those of another command, but it writes nothing.
    return (*_OUR_HOOKS.get(name, ()), *args)


def _types_of(location: str) -> set[str]:
    """The file's types, from the library that pre-commit asks."""
    from identify import identify

    if os.path.lexists(location):
        return identify.tags_from_path(location)
    return {identify.FILE, *identify.tags_from_filename(location)}
