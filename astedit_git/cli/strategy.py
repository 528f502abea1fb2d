"""The entry point of `git-merge-astedit`, the merge strategy.

git takes exit status 1 for conflicts that are ready to be resolved, and would commit a merge without the other side's
changes if that were untrue. So every failure, even one to import the rest of the package, has to end in 2.
"""

import os
import sys

from ..git.sequencer import PendingPick

_CLEAN = 0
_STOPPED = 1
_NOT_MERGED = 2


def main(arguments: list[str]) -> int:
    head, other = ["", "", *arguments][-2:]
    pick = PendingPick(head, other)
    try:
        pick.put_back()
        from .process import collect_seldom

        collect_seldom()
        from .merge import run

        stops = run(arguments, on_merged=pick.take_off)
    except BaseException as error:
        _say(f"error: git-merge-astedit stopped: {error!r}")
        stops = None
    if stops is not None:
        return _STOPPED if stops else _CLEAN
    if pick.command:
        _say(f"hint: the commit was not picked; 'git {pick.command} --continue' tries it again")
    return _NOT_MERGED


def _say(line: str) -> None:
    try:  # noqa: SIM105 (contextlib takes time to import)
        os.write(2, f"{line}\n".encode(errors="backslashreplace"))
    except OSError:
        pass


def console() -> None:
    os._exit(main(sys.argv[1:]))
