"""Ends a program together with all that it has started."""

import contextlib
import subprocess


def kill_with_children(process: subprocess.Popen[bytes]) -> None:
    """It does nothing to a process that has ended."""
    if process.poll() is not None:
        return
    import psutil

    with contextlib.suppress(psutil.Error):
        parent = psutil.Process(process.pid)
        for member in [parent, *parent.children(recursive=True)]:
            with contextlib.suppress(psutil.Error):
                member.kill()
    process.kill()
    process.wait()
