"""Lets the first signal interrupt a write, and none interrupt the settling that follows."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType


@contextmanager
def interruptible_once() -> Iterator[Callable[[], None]]:
    """Turn the first signal into a `KeyboardInterrupt`, and ignore the rest.

    It yields a function. Once that has been called, even a first signal is ignored.
    """
    is_listening = True

    def stop_listening() -> None:
        nonlocal is_listening
        is_listening = False

    def interrupt(number: int, frame: FrameType | None) -> None:
        if is_listening:
            stop_listening()
            raise KeyboardInterrupt

    previous = {}
    for number in _stopping_signals():
        # An ignored signal stays ignored, as under nohup. None is a handler from outside Python, which we could
        # not put back.
        if signal.getsignal(number) not in (signal.SIG_IGN, None):
            previous[number] = signal.signal(number, interrupt)
    try:
        yield stop_listening
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def _stopping_signals() -> list[int]:
    """The signals that ask a process to stop. Only the main thread can handle any, and Windows has no SIGHUP."""
    if threading.current_thread() is not threading.main_thread():
        return []
    return [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
