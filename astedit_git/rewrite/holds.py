"""The decision to leave a match for a person."""

from typing import NamedTuple

from ..rules.reasons import ADVICE, Reason

_LONGEST_DETAIL = 160
_LONGEST_QUOTE = 80


class Hold(NamedTuple):
    """Why one match is held."""

    reason: Reason
    #: What it is about at this place, such as the comment that would be deleted.
    detail: str = ""
    #: What would have gone wrong at this place, and the way forward, where more can be said than for its reason.
    problem: str = ""
    remedy: str = ""

    @property
    def message(self) -> str:
        """What would have gone wrong, and the way forward."""
        advice = ADVICE[self.reason]
        message = self.problem or advice.problem
        if detail := _shortened(self.detail, _LONGEST_DETAIL):
            message += f" ({detail})"
        message += f"; {self.remedy or advice.remedy}"
        if advice.can_be_allowed:
            message += f", or accept it with --allow {self.reason}"
        return message


def quoted(code: str) -> str:
    """Some code as a message shows it."""
    with_visible_breaks = r"\n".join(line.strip() for line in code.strip().splitlines())
    return f"`{_shortened(with_visible_breaks, _LONGEST_QUOTE)}`"


def _shortened(text: str, most: int) -> str:
    on_one_line = " ".join(text.split())
    if len(on_one_line) <= most:
        return on_one_line
    return on_one_line[: most - 3] + "..."
