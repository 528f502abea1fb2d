"""Imports pygit2 when it is first needed: the import is slow, and fails on some machines."""

import os
from functools import cache
from typing import Any


@cache
def pygit2() -> Any:
    """The module."""
    # On import pygit2 points libgit2 at the CA certificates, and raises if there are none. We never
    # use the network, so any folder will do.
    import ssl

    paths = ssl.get_default_verify_paths()
    name = paths.openssl_capath_env
    before = os.environ.get(name)
    if not (paths.cafile or paths.capath):
        os.environ[name] = os.path.dirname(__file__)
    try:
        import pygit2
    finally:
        os.environ.pop(name, None)
        if before is not None:
            os.environ[name] = before
    return pygit2
