"""Fetches one commit of another repository into a scratch one, with the limits that git puts on a submodule's URL."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import GitError, plural
from ..processes import kill_with_children
from .repository import Repository, find_git

_TIME_LIMIT_KEY = "astedit.fetchTimeout"
_DEFAULT_SECONDS = 30
#: These carry `git -c`, which git also passes on to a submodule.
_SETTINGS = ("GIT_CONFIG_PARAMETERS", "GIT_CONFIG_COUNT")
_SHA256_DIGITS = 64
_COMPLAINT_BYTES = 2000


def is_url(text: str) -> bool:
    """Whether git could take a text for neither an option nor a path from some folder, and it has no line break."""
    if text.startswith(("-", ".")) or not text.isprintable() or "%0a" in text.lower():
        return False
    return ":" in text or os.path.isabs(text)


def without_credentials(text: str) -> str:
    return re.sub(r"(?<=://)[^/\s]*@", "", text)


@contextmanager
def fetched(repository: Repository, url: str, commit: str) -> Iterator[Repository]:
    """A bare repository that has the commit. It is thrown away afterwards."""
    # In a hook, git's variables name the user's repository and index.
    local = set(repository.run("rev-parse", "--local-env-vars").decode().split()).difference(_SETTINGS)
    env = {name: value for name, value in os.environ.items() if name not in local}
    env["GIT_PROTOCOL_FROM_USER"] = "0"
    seconds = repository.seconds(_TIME_LIMIT_KEY, _DEFAULT_SECONDS)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        env["GIT_DIR"] = folder
        git = _Git(folder, env, seconds)
        algorithm = "sha256" if len(commit) == _SHA256_DIGITS else "sha1"
        fetch = ("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc")
        complaint = git.run("init", "--quiet", "--bare", "--template=", f"--object-format={algorithm}")
        complaint = complaint or git.run(*fetch, "--depth=1", "--", url, commit)
        # Some servers give out only their branches and tags, and only whole.
        if complaint and git.run(*fetch, "--", url, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"):
            raise GitError("git could not fetch it", _hint_for(complaint), map(without_credentials, complaint))
        scratch = Repository(folder, allow_bare=True, env=env)
        if scratch.commit_named(commit) != commit:
            raise GitError(
                "git could not fetch it: the repository has no such commit", "check 'rev', and that it is pushed"
            )
        yield scratch


def _hint_for(complaint: list[str]) -> str:
    if any("'file'" in line for line in complaint):
        return "as for a submodule, a local repository needs: git config --global protocol.file.allow always"
    return "check the URL, your access to it and the network; once it has been fetched, it works offline"


class _Git:
    """Runs git commands that share one time limit."""

    def __init__(self, folder: str, env: dict[str, str], seconds: int) -> None:
        self._folder = folder
        self._env = env
        self._seconds = seconds
        self._deadline = time.monotonic() + seconds

    def run(self, *arguments: str) -> list[str]:
        """What git says if the command fails; empty if it succeeds."""
        with tempfile.TemporaryFile() as said:
            process = subprocess.Popen(
                [find_git(), *arguments],
                cwd=self._folder,
                env=self._env,
                stdin=subprocess.DEVNULL,
                stdout=said,
                stderr=said,
            )
            try:
                status = process.wait(max(0, self._deadline - time.monotonic()))
            except subprocess.TimeoutExpired:
                problem = f"git could not fetch it in {plural(self._seconds, 'second')}"
                raise GitError(problem, f"check the network, or raise {_TIME_LIMIT_KEY}") from None
            finally:
                kill_with_children(process)
            said.seek(0)
            lines = [line for line in os.fsdecode(said.read(_COMPLAINT_BYTES)).splitlines() if line.strip()]
        if status == 0:
            return []
        return lines or [f"git {arguments[0]} failed"]
