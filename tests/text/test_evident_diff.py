"""A diff that is made without a search is the one that libgit2 makes."""

from random import Random

import pytest

from astedit_git.text.diffs import hunks
from astedit_git.text.evident_diff import evident_hunks

COMMON_LINES = [b"\n", b"\n", b"}\n", b"  a\n", b"def f(): \r\n", b"$x\f\n", b"x" * 79 + b"  y\n", b"a\0b\rc\n"]
COMMON_LINES += [("a" + "\u00e9" * 50 + "\n").encode()]


def versions(random):
    """Two texts with few distinct lines in common, and lines of their own between those."""
    common = COMMON_LINES[: random.choice([2, 4, None])]
    share = random.choice([0.02, 0.1, 0.5])
    old, new = [], []
    for line in random.choices(common, k=random.randrange(60)):
        for lines, word in ((old, b"old"), (new, b"new")):
            while random.random() < share:
                lines.append(b"%s%d\n" % (word, random.randrange(9)))
            lines.append(line)
    return [b"".join(lines)[: random.choice([None, None, -1])] for lines in (old, new)]


@pytest.mark.parametrize("seed", range(5))
def test_random_versions(seed):
    random = Random(seed)
    pairs = [versions(random) for _ in range(400)]

    evident = [(pair, found) for pair in pairs if (found := evident_hunks(*pair)) is not None]

    assert len(evident) > 100
    assert [pair for pair, found in evident if found != hunks(*pair)] == []


NEED_A_SEARCH = {
    "a line that has moved": (b"a\nb\n", b"b\na\n"),
    "a new line like an old one": (b"a\nb\n", b"a\nb\nb\n"),
    "a blank line among many changed ones": (b"\n" * 9 + b"a\n" * 5 + b"\n" + b"a\n" * 5, b"\n" * 9 + b"b\n\nb\n"),
}


@pytest.mark.parametrize(("old", "new"), NEED_A_SEARCH.values(), ids=NEED_A_SEARCH)
def test_any_other_diff_is_left_to_libgit2(old, new):
    assert evident_hunks(old, new) is None
