"""A small program that kills the workers of a parent that has died.

A worker inside the parser runs no Python code, so it cannot notice that by itself. The parent writes `+PID` for each
worker that it starts and `-PID` for each that it stops. However the parent ends, the system closes this input.
"""

import os
import signal
import sys


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    running = set()
    for line in sys.stdin:
        if line.startswith("+"):
            running.add(int(line[1:]))
        else:
            running.discard(int(line[1:]))
    for pid in running:
        try:
            os.kill(pid, signal.SIGTERM)
        except OSError:
            continue


if __name__ == "__main__":
    main()
