"""Keeps a pick on the list of a rebase or a cherry-pick for as long as it is not made.

git takes a failure of a merge strategy for a conflict: in any step before 2.56, and since then in a `merge` step.
`git rebase --continue` then finds nothing staged, and goes on without the commit. So the strategy first puts its step
back on the list, as git does when its own strategy fails, and takes it off once the result is in the index. However it
ends in between, `--continue` tries again.

Until this has run, a kill could still cost the commit. So it imports nothing that takes time, and starts no git.
"""

import os


class PendingPick:
    """The pick of one commit, or the merge of one, if it is a step of a list."""

    def __init__(self, head: str, other: str) -> None:
        """`head` and `other` are the last two arguments that git gives a strategy."""
        self._is_merge = head == "HEAD"
        self._commit = other.encode()
        # git starts a strategy at the root, and sets this variable unless the repository is in `.git` there.
        self._git_dir = os.environ.get("GIT_DIR", ".git")
        self._list: str | None = None
        self._original = b""
        #: The git command that goes on with the list; empty if the pick is on none.
        self.command = ""

    def put_back(self) -> None:
        # A rebase has moved the step to the end of `done`. A cherry-pick still has it first, and will pass over it.
        done = _read(os.path.join(self._git_dir, "rebase-merge", "done")).rstrip()
        if self._repeat(done.rpartition(b"\n")[2], os.path.join(self._git_dir, "rebase-merge", "git-rebase-todo")):
            self.command = "rebase"
            return
        todo = os.path.join(self._git_dir, "sequencer", "todo")
        if self._repeat(_read(todo).partition(b"\n")[0], todo):
            self.command = "cherry-pick"

    def take_off(self) -> None:
        if self._list:
            _replace(self._list, self._original)
            self._list = None
            self.command = ""

    def _repeat(self, step: bytes, todo: str) -> bool:
        """Put a step first on a list, if it is this pick."""
        if not self._is_this(step.split()):
            return False
        self._original = _read(todo)
        _replace(todo, step + b"\n" + self._original)
        self._list = todo
        return True

    def _is_this(self, step: list[bytes]) -> bool:
        if self._is_merge:
            # Such a step names what it merges only by a label.
            return step[:1] in ([b"merge"], [b"m"])
        # Any other is a command, perhaps an option, and then the commit: `fixup -C 1a2b3c4 Subject`.
        names = [word for word in step[1:3] if not word.startswith(b"-")]
        return bool(names) and self._commit.startswith(names[0])


def tip_being_rebased(git_dir: str) -> str | None:
    """Where the branch was when the rebase that is under way began."""
    return _read(os.path.join(git_dir, "rebase-merge", "orig-head")).decode().strip() or None


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except (FileNotFoundError, NotADirectoryError):
        return b""


def _replace(path: str, data: bytes) -> None:
    with open(f"{path}.astedit", "wb") as file:
        file.write(data)
    os.replace(f"{path}.astedit", path)
