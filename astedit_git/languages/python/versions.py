"""The Python releases that code can be judged for."""

#: Oldest first. A project that reaches outside them is judged for the nearest.
KNOWN = tuple(f"3.{minor}" for minor in range(7, 16))
#: For a project that does not say which Python it needs.
DEFAULT = "3.11"


def nearest_known(major: int, minor: int) -> str:
    reached = [version for version in KNOWN if as_numbers(version) <= (major, minor)]
    return reached[-1] if reached else KNOWN[0]


def as_numbers(version: str) -> tuple[int, int]:
    major, minor = version.split(".")
    return int(major), int(minor)
