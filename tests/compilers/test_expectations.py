from tests.compilers.expectations import Expectation, all_expectations, expectations_in
from tests.rewrite.tables import Held, Rewritten, each, op

RULES = op("old()", "new()")


def test_the_tables_of_other_modules_are_found():
    files = {one.name.partition("::")[0] for one in all_expectations()}

    assert "tests/rewrite/render/test_deletion.py" in files


def test_a_block_loses_its_margin():
    table = {"call": Rewritten("a.py", RULES, before="\n    old()\n", after="\n    new()\n")}

    found = expectations_in({"CALLS": table}, "test_a.py")

    assert found == [Expectation("test_a.py::CALLS[call]", "a.py", "old()\n", "new()\n")]


def test_each_repair_of_a_held_case_is_expected():
    table = {"call": Held("a.py", RULES, before="old()", reason="precedence", or_repaired=("new()", "(new())"))}

    found = expectations_in({"CALLS": table}, "test_a.py")

    assert [one.result for one in found] == ["new()", "(new())"]


def test_a_table_inside_a_decorator_is_found_without_its_copies():
    @each({"call": Rewritten("a.py", RULES, before="old()\n", after="new()\n")})
    def test_calls(case):
        case.check()

    found = expectations_in({"test_calls": test_calls}, "test_a.py")

    assert found == [Expectation("test_a.py::test_calls[call]", "a.py", "old()\n", "new()\n")]
