"""The formatters that a user has set. They come from git's configuration alone, which no commit can change."""

from collections.abc import Collection, Iterable

from ..errors import FormatterError, suggest
from ..git.repository import Repository
from ..languages.catalog import DIALECTS, LANGUAGES, find_language

_SECTION = "astedit.formatter."
TIME_LIMIT_KEY = "astedit.formatterTimeout"
_DEFAULT_SECONDS = 60


def key_for(language: str) -> str:
    """The setting that is usual for a language."""
    return _SECTION + DIALECTS.get(language, language)


def commands(repository: Repository) -> dict[str, str]:
    """The shell command for each language that has one."""
    found = {}
    for key, command in repository.config.items():
        if not key.startswith(_SECTION):
            continue
        spelling = key.removeprefix(_SECTION)
        language = find_language(spelling)
        if language is None:
            raise FormatterError(f"the setting {key} names no language", suggest(spelling, LANGUAGES))
        found[language] = command
    return {language: command for language, command in found.items() if command.strip()}


def covering(language: str, formatted: Collection[str]) -> str | None:
    """The one among the formatted languages whose formatter serves a language."""
    for name in (language, DIALECTS.get(language)):
        if name in formatted:
            return name
    return None


def in_use(formatted: Collection[str], languages: Iterable[str]) -> tuple[str, ...]:
    """Those of the formatted languages that serve any of these."""
    serving = {covering(language, formatted) for language in languages}
    return tuple(name for name in formatted if name in serving)


def seconds_allowed(repository: Repository) -> int:
    """How long one run of a formatter may take."""
    return repository.seconds(TIME_LIMIT_KEY, _DEFAULT_SECONDS)
