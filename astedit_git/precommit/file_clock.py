"""Tells when a file was last written, in a way that can be compared with when a process started."""

import os
import time

from ..plans.folder import Folder

#: A process may have started this much later than the system says, and a file been written this much later.
TICK = 0.01
#: FAT rounds a file's time down to an even second.
_COARSEST_FILE_TIME = 2.0


class FileClock:
    """Reads the dates of files by this machine's clock. On a network drive they come from another."""

    def __init__(self, folder: Folder) -> None:
        self._ahead = _seconds_ahead(folder)

    def last_written(self, location: str) -> float | None:
        """When a file was last written, in seconds since the epoch; None if there is no such file."""
        try:
            status = os.lstat(location)
        except OSError:
            return None
        # No program can put a ctime back. On Windows it is when the file was made.
        written = status.st_ctime
        if os.name == "nt":
            written = max(written, status.st_mtime)
        if written.is_integer():
            written += _COARSEST_FILE_TIME
        return written - self._ahead


def _seconds_ahead(folder: Folder) -> float:
    """How far the clock that dates the files is ahead of ours."""
    before = time.time()
    theirs = folder.now()
    after = time.time()
    is_our_clock = before - 2 * TICK <= theirs <= after
    is_too_coarse_to_tell = theirs.is_integer()
    if is_our_clock or is_too_coarse_to_tell:
        return 0.0
    return theirs - after
