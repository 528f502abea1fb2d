"""Gives the texts before and after a rewrite to a compiler, and compares its complaints."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from tests.compilers.expectations import Expectation


@dataclass(frozen=True)
class Verdict:
    """The complaints of a compiler about both texts of an expectation."""

    expectation: Expectation
    about_before: list[str]
    about_result: list[str]

    @property
    def new_complaints(self):
        new = Counter(self.about_result) - Counter(self.about_before)
        return list(new.elements())


def judge(compiler, expectations):
    """A verdict on each expectation. Both texts go in a wrapper if `before` is accepted only there."""
    verdicts = _verdicts(compiler, expectations, _unwrapped)
    for wrapper in compiler.wrappers:
        fragments = [expectation for expectation, verdict in verdicts.items() if verdict.about_before]
        for expectation, verdict in _verdicts(compiler, fragments, wrapper).items():
            if not verdict.about_before:
                verdicts[expectation] = verdict
    return list(verdicts.values())


def _unwrapped(text):
    return text


def _verdicts(compiler, expectations, wrapper):
    if not expectations:
        return {}
    sources = {(one.path, wrapper(text)) for one in expectations for text in (one.before, one.result)}
    complaints = _complaints(compiler, sorted(sources))

    verdicts = {}
    for one in expectations:
        about_before = complaints[one.path, wrapper(one.before)]
        about_result = complaints[one.path, wrapper(one.result)]
        verdicts[one] = Verdict(one, about_before, about_result)
    return verdicts


def _complaints(compiler, sources):
    """The errors that count, for each pair of a path and a text."""
    with TemporaryDirectory() as folder:
        files = {source: _write(Path(folder, str(number)), *source) for number, source in enumerate(sources)}
        errors = compiler.errors(list(files.values()))
    return {source: list(filter(compiler.counts, errors[file])) for source, file in files.items()}


def _write(folder, path, text):
    folder.mkdir()
    file = folder / PurePosixPath(path).name
    file.write_bytes(text.encode("utf-8", "surrogateescape"))
    return file
