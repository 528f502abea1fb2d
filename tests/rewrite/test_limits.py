"""A file that is too large, too deep or no text is skipped, and a huge one stays within memory."""

import tracemalloc

import pytest

from tests.support import rewrite


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"old(1)\0", "binary"),
        ("old(1)".encode("utf-16"), "encoding"),
        (b"old(" * 5000 + b")" * 5000, "too-deep"),
        (b"[" * 3000 + b"old()" + b"]" * 3000, "too-deep"),
        (b"#" * 20_000_001, "too-large"),
    ],
    ids=["binary", "utf-16", "nested matches", "nested code", "large"],
)
def test_limits_skip_the_file(data, reason):
    assert rewrite([("old($$$X)", "new($$$X)")], "a.py", data)[1].skipped == reason


def test_a_result_past_the_size_limit_skips_the_file():
    data = b"#" * 19_999_990 + b"\nold(1)\n"
    result, outcome = rewrite([("old($X)", "much_longer($X)")], "a.py", data)
    assert (result == data, outcome.skipped) == (True, "too-large")


def test_a_huge_file_is_rewritten_without_wrapping_all_of_its_statements():
    rows = "x = 1\n" * 100_000
    before = f"{rows}y = old(a + b)\ngone()\n{rows}".encode()
    tracemalloc.start()
    try:
        result, _ = rewrite([("old($X)", "$X * 2"), ("gone()", "")], "a.py", before)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert result == f"{rows}y = (a + b) * 2\n{rows}".encode()
    assert peak < 40 * len(before)
