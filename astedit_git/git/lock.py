"""git's index lock, taken so that its owner can be proved after a crash."""

import contextlib
import os
import time

from ..errors import LockedError

_PATIENCE = 3.0


class IndexLock:
    """The file `index.lock`. git only cares that it exists, so it can hold the token of the write that took it."""

    def __init__(self, index_path: str, token: str) -> None:
        self._path = f"{index_path}.lock"
        self._content = f"git-astedit {token}\n".encode()

    def acquire(self, scratch: str) -> None:
        """Take the lock, waiting a little for another git. `scratch` is a folder of ours beside the index."""
        prepared = os.path.join(scratch, "owner")
        self._write(prepared)
        deadline = time.monotonic() + _PATIENCE
        while True:
            try:
                return self._create(prepared)
            except FileExistsError:
                if time.monotonic() > deadline:
                    raise LockedError(
                        f"the index is locked: {self._path} exists",
                        "wait for the other git process; if there is none, remove that file",
                    ) from None
                time.sleep(0.01)

    def _create(self, prepared: str) -> None:
        try:
            # A link appears whole, so no crash leaves a lock without its owner's name.
            os.link(prepared, self._path)
        except FileExistsError:
            raise
        except OSError:  # FAT and some network drives have no links.
            self._write(self._path)

    def _write(self, path: str) -> None:
        with open(path, "xb") as file:
            file.write(self._content)
            file.flush()
            os.fsync(file.fileno())

    def is_held(self) -> bool:
        """Whether the lock exists and is this one."""
        with contextlib.suppress(OSError), open(self._path, "rb") as file:
            return file.read(len(self._content) + 1) == self._content
        return False

    def release(self) -> None:
        """Remove the lock if it is this one, and never anyone else's."""
        if self.is_held():
            os.remove(self._path)
