"""Ways to see how much work a rewrite takes."""

import pytest

from astedit_git.rewrite.routine import precedents
from astedit_git.syntax import engine


@pytest.fixture
def checked(monkeypatch):
    """The text of each match that is checked alone."""
    seen = []
    real = precedents.check_alone

    def counting(values, *arguments):
        seen.append(values.hit.sg.text())
        return real(values, *arguments)

    monkeypatch.setattr(precedents, "check_alone", counting)
    return seen


@pytest.fixture
def parsed(monkeypatch):
    """The length of each text that the grammar parses."""
    seen = []
    real = engine.parse

    def counting(text, grammar):
        seen.append(len(text))
        return real(text, grammar)

    monkeypatch.setattr(engine, "parse", counting)
    return seen
