"""The entry point, and the one place where errors become exit codes."""

import contextlib
import os
import sys
from collections.abc import Sequence

from ..errors import AsteditError, InternalError, UsageError, from_os_error
from . import parser, process
from .terminal import Terminal


def _forget_preview() -> None:
    """Leave no plan remembered. A mistyped preview is still the last, so `apply` must not mean the one before."""
    from ..api import Workspace

    with contextlib.suppress(AsteditError, OSError):
        Workspace().forget_preview()


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    terminal = Terminal(wants_json=parser.wants_json(words))
    process.prepare()
    try:
        command, options = parser.parse(words)
        return int(command.run(options, terminal))
    except KeyboardInterrupt:
        terminal.say("interrupted")
        return 130
    except AsteditError as error:
        if isinstance(error, UsageError) and words[:1] in (["preview"], ["fix"]):
            _forget_preview()
        terminal.fail(error)
        return error.status
    except OSError as error:
        terminal.fail(from_os_error(error))
        return 2
    except ImportError as error:
        python = f"{sys.executable} (Python {sys.version.split()[0]})"
        hint = "install git-astedit again, with a Python for which its libraries have wheels"
        terminal.fail(AsteditError(f"{python} cannot load {error.name or 'a library'}", hint, [str(error)]))
        return 2
    except MemoryError:
        terminal.fail(AsteditError("out of memory", "narrow the scope with a pathspec"))
        return 2
    except Exception as error:
        terminal.fail(InternalError(error))
        return 2
    finally:
        terminal.end_progress()


def console() -> None:
    """`main` for a process of its own, without the collections and the teardown that a short run has no use for."""
    process.collect_seldom()
    status = main()
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError):
            stream.flush()
    os._exit(status)
