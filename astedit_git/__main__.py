"""`python -m astedit_git`."""

import sys

if __name__ == "__main__":
    # -m puts the current folder first on the path, where a repository's own struct.py would replace Python's.
    if not sys.flags.safe_path:
        del sys.path[0]

    from .cli.main import console

    console()
