"""How the user has told git to show output: in colour or not, and through which pager."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .repository import Repository


def wants_color(repository: "Repository", is_terminal: bool) -> bool:
    """Whether `git diff` would use colour."""
    return repository.line("config", "--get-colorbool", "color.diff", str(is_terminal).lower()) == "true"


def pager(repository: "Repository") -> str:
    """The pager's shell command; empty if output is not to be paged."""
    setting = repository.config.get("pager.astedit", "true")
    if setting.lower() in ("false", "no", "off", "0"):
        return ""
    command = repository.line("var", "GIT_PAGER")
    # This is git's way to say that there is none.
    if command == "cat":
        return ""
    return command
