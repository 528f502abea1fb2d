"""The rule files of another repository at one commit. They are fetched once, and then kept in the user's cache.

The cache has one file for each commit, which is replaced in a single step: a checksum on its first line, then a JSON
object with the bytes of each rule file as Latin-1.
"""

import contextlib
import json
import os
import posixpath
import sys
import tempfile

from ..errors import RuleError
from ..git import commits, remote
from ..git.repository import Repository, split
from ..rules.fields import Place
from ..rules.yaml_reader import MAX_BYTES, read_documents
from ..text.checksums import checked_body, with_checksum
from . import discovery


def rule_files(repository: Repository, url: str, commit: str) -> dict[str, bytes]:
    """By path, in the order in which they run."""
    path = os.path.join(_cache_folder(), commit)
    files = _read(path, commit)
    if files is None:
        with remote.fetched(repository, url, commit) as scratch:
            files = _rule_files_in(scratch, commit)
        # Without a cache, the rules can still run.
        with contextlib.suppress(OSError):
            _write(path, commit, files)
    return files


def _rule_files_in(scratch: Repository, commit: str) -> dict[str, bytes]:
    """What would run at the root of that repository."""
    sizes = {}
    for item in split(scratch.run("ls-tree", "-r", "-z", "--long", commit)):
        head, _, path = item.partition("\t")
        sizes[path] = head.split()[-1]
    configs = commits.files_in(scratch, commit, sizes.keys() & set(discovery.SGCONFIG_FILES))
    folders = [discovery.RULE_FOLDER]
    for name, data in sorted(configs.items(), reverse=True)[:1]:
        place = Place(name)
        config = place.mapping(next(iter(read_documents(data, name)), {}), "the document")
        folders += [posixpath.normpath(folder) for folder in place.texts(config, "ruleDirs")]
    paths = [name for name in discovery.RULE_FILES if name in sizes]
    paths += [path for folder in folders for path in sizes if discovery.is_rule_file_in(folder, path)]
    if sum(int(sizes[path]) for path in paths if sizes[path].isdigit()) > MAX_BYTES:
        raise RuleError(f"its rule files are larger than {MAX_BYTES // 1_000_000} MB", "split the repository")
    contents = commits.files_in(scratch, commit, set(paths))
    if not contents:
        raise RuleError("it has no rules", "put .astedit.yaml, .astedit/ or an sgconfig.yml at its root")
    return {path: contents[path] for path in paths if path in contents}


def _cache_folder() -> str:
    base = os.environ.get("XDG_CACHE_HOME", "")
    if not os.path.isabs(base):
        base = os.path.expanduser(os.path.join("~", ".cache"))
        if sys.platform == "win32":
            base = os.environ.get("LOCALAPPDATA", base)
    return os.path.join(base, "git-astedit", "rules")


def _read(path: str, commit: str) -> dict[str, bytes] | None:
    """None if the entry is absent or damaged."""
    try:
        with open(path, "rb") as file:
            body = checked_body(commit, file.read())
    except OSError:
        return None
    if body is None:
        return None
    return {name: text.encode("latin-1") for name, text in json.loads(body).items()}


def _write(path: str, commit: str, files: dict[str, bytes]) -> None:
    body = json.dumps({name: data.decode("latin-1") for name, data in files.items()}).encode()
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with tempfile.TemporaryDirectory(dir=os.path.dirname(path)) as folder:
        temporary = os.path.join(folder, commit)
        # The rules may be private.
        with open(os.open(temporary, os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o600), "wb") as file:
            file.writelines(with_checksum(commit, body))
        os.replace(temporary, path)
