"""The `astedit` entry of a pre-commit or prek configuration, for our hook that runs ahead of them."""

import os
import re
import shlex
from typing import Any, NamedTuple

from ..errors import HookError
from ..rules.fields import Place
from ..rules.yaml_reader import read_documents

HOOK_ID = "astedit"


class RunnerEntry(NamedTuple):
    args: tuple[str, ...] = ()
    #: Pairs of a `files` or `exclude` setting and whether a path has to match it.
    filters: tuple[tuple[Any, bool], ...] = ()
    skipped: bool = False

    def covers(self, path: str) -> bool:
        return all(_matches(setting, path) == wanted for setting, wanted in self.filters)


def _matches(setting: Any, path: str) -> bool:
    if isinstance(setting, dict):  # prek's `{glob: ...}`
        from wcmatch import glob

        return glob.globmatch(path, setting.get("glob", ()), flags=glob.GLOBSTAR | glob.BRACE | glob.DOTGLOB)
    try:
        return re.search(str(setting), path) is not None
    except re.error as error:
        raise HookError(f"bad pattern '{setting}' in the hook configuration: {error}", "correct it") from None


def _configuration(root: str) -> tuple[Any, Place]:
    for name in ("prek.toml", ".pre-commit-config.yaml", ".pre-commit-config.yml"):
        if os.path.isfile(path := os.path.join(root, name)):
            with open(path, "rb") as file:
                data = file.read()
            if HOOK_ID.encode() not in data:
                continue
            if not name.endswith(".toml"):
                return next(iter(read_documents(data, name)), {}), Place(name)
            import tomllib

            try:
                return tomllib.loads(data.decode("utf-8-sig")), Place(name)
            except ValueError as error:
                raise HookError(f"{name}: {error}", "correct the file") from None
    return {}, Place("")


def runner_entries(root: str) -> list[RunnerEntry]:
    """One for each entry with our id, or a plain one if there is none."""
    config, place = _configuration(root)
    skip = {name.strip() for variable in ("SKIP", "PREK_SKIP") for name in os.environ.get(variable, "").split(",")}
    entries = []
    for repo in place.items(place.mapping(config, "the configuration"), "repos"):
        for hook in place.items(place.mapping(repo, "a repo"), "hooks"):
            if place.mapping(hook, "a hook").get("id") == HOOK_ID:
                keys = (("files", True), ("exclude", False))
                filters = tuple(
                    (level[key], wanted) for level in (config, hook) for key, wanted in keys if level.get(key)
                )
                stages = place.texts(hook, "stages") or place.texts(config, "default_stages") or ("commit",)
                skipped = bool(skip & {HOOK_ID, hook.get("alias")}) or not {"commit", "pre-commit"} & set(stages)
                # A local entry may give flags in its command as well.
                words = shlex.split(place.text(hook, "entry", ""))
                flags = words[words.index("hook") + 1 :] if "hook" in words else []
                entries.append(RunnerEntry((*flags, *map(str, place.items(hook, "args"))), filters, skipped))
    return entries or [RunnerEntry(skipped=HOOK_ID in skip)]
