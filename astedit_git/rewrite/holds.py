"""The decision to leave a match for a person."""

from dataclasses import dataclass

from ..rules.reasons import ADVICE, Reason

_LONGEST_DETAIL = 160


@dataclass(frozen=True, slots=True)
class Hold:
    """Why one match is held."""

    reason: Reason
    #: What it is about at this place, such as the comment that would be deleted.
    detail: str = ""

    @property
    def message(self) -> str:
        """What would have gone wrong, and the way forward."""
        advice = ADVICE[self.reason]
        message = advice.problem
        if detail := " ".join(self.detail.split()):
            message += f" ({_shortened(detail)})"
        message += f"; {advice.remedy}"
        if advice.can_be_allowed:
            message += f", or accept it with --allow {self.reason}"
        return message


def _shortened(detail: str) -> str:
    if len(detail) <= _LONGEST_DETAIL:
        return detail
    return detail[: _LONGEST_DETAIL - 3] + "..."
