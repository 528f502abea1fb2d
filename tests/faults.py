"""Runs the real command line, and injects a fault just before one of its writes.

    faults.py ACTION@WHEN COMMAND...

WHEN is the number of a write step, or `EVENT:TEXT` for the first such event that mentions TEXT.
ACTION is a signal's name, `ENOSPC`, `count`, or Python statements. With NO_SWAP set, the system is one that cannot
swap two names. Steps are seen through audit events,
so the product holds no code for this.
"""

import atexit
import errno
import os
import signal
import sys

from astedit_git.cli.main import main

WRITES = {
    "astedit_git.swap",
    "os.rename",
    "os.remove",
    "os.link",
    "os.mkdir",
    "os.rmdir",
    "os.chmod",
    "os.utime",
    "subprocess.Popen",
}
action, _, when = sys.argv[1].rpartition("@")
owner = os.getpid()
steps = 0
fired = False


def watch(event, arguments):
    global steps, fired
    opens_to_write = event == "open" and isinstance(arguments[0], str) and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if fired or os.getpid() != owner or not (event in WRITES or opens_to_write):
        return
    described = repr(arguments[:2])
    if "__pycache__" in described or (
        event == "subprocess.Popen" and "update-index" not in described and "-w" not in arguments[1]
    ):
        return
    steps += 1
    name, _, text = when.partition(":")
    if when == str(steps) or (event == name and text in described):
        fired = True
        if action == "ENOSPC":
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        if action.startswith("SIG"):
            os.kill(owner, getattr(signal, action))
        else:
            exec(action)


if os.environ.get("NO_SWAP"):
    from astedit_git.plans import disk

    disk.swap = lambda one, other: False
if action == "count":
    atexit.register(lambda: print(steps, file=sys.stderr))
sys.dont_write_bytecode = True
sys.addaudithook(watch)
sys.exit(main(sys.argv[2:]))
