"""The shortcuts give the very outcome that the full check gives, on random programs."""

from random import Random

import pytest

from tests.rewrite.routine.programs import DIALECTS, disagreements


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("path", DIALECTS)
def test_random_programs(path, seed):
    assert disagreements(Random(seed), DIALECTS[path], files=12) == []


@pytest.mark.parametrize("seed", range(15))
def test_random_programs_with_given(seed):
    assert disagreements(Random(seed), DIALECTS["a.py"], files=12, has_names=True) == []
