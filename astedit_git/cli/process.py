"""What both entry points set up."""

import gc
import os
import signal


def prepare() -> None:
    """Make SIGTERM an interruption like Ctrl-C, and keep the engine's errors cheap."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # With this set, ast-grep-py builds a stack trace, slowly, for every pattern that it refuses.
    os.environ["RUST_LIB_BACKTRACE"] = "0"


def collect_seldom() -> None:
    """Loading the modules makes many objects and no garbage, and whatever parses files collects its own trees."""
    gc.set_threshold(300_000)
