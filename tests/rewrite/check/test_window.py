"""A window keeps the surroundings of a change, and little else."""

import pytest

from astedit_git.rewrite.check.repair import repair
from astedit_git.rewrite.check.trial import Trial, are_harmless, fault_in_window
from astedit_git.rewrite.check.window import cuts_around
from astedit_git.text.edits import splice
from astedit_git.text.offsets import Replacement, in_order
from tests.rewrite.check.drafting import drafts_in, parsed
from tests.rewrite.tables import block, op

#: It makes a file large enough to be cut, and as a comment at the very end it is never cut itself.
BULK = "#" * 400


def window(text, *changed, language="python", bulk=BULK):
    """What is left of a text around changes to some pieces of it."""
    text += bulk
    changes = [Replacement(text.index(piece), text.index(piece) + len(piece), "new") for piece in changed]
    return splice(text, in_order(cuts_around(parsed(language, text), changes))).removesuffix(bulk)


def calls(*numbers):
    return "".join(f"f{number}()\n" for number in numbers)


def test_ancestors_neighbours_and_headers_stay():
    text = block("""
        import os
        x = 1
        def a(): ...
        def b():
            first()
            second()
            third()
            before()
            old(1)
            after()
            last()
    """)

    assert window(text, "old(1)") == block("""
        import os
        x = 1
        def b():
            first()
            second()
            before()
            old(1)
            after()
    """)


def test_a_small_file_is_not_worth_cutting():
    text = calls(*range(10))
    assert window(text, "f5()", bulk="") == text


def test_each_change_has_its_own_surroundings():
    assert window(calls(*range(20)), "f6()", "f14()") == calls(0, 1, 5, 6, 7, 13, 14, 15)


def test_a_change_amid_a_statement_needs_no_other_statement():
    text = calls(*range(5)) + "g(old)\n" + calls(5, 6)
    assert window(text, "old") == calls(0, 1) + "g(old)\n"


def test_nothing_is_cut_from_inside_a_change():
    assert window(calls(*range(12)), calls(4, 5, 6, 7, 8).strip()) == calls(0, 1, 3, 4, 5, 6, 7, 8, 9)


def test_a_long_first_statement_is_no_header():
    text = f"x = '{'long' * 20}'\n" + calls(*range(1, 9))
    assert window(text, "f5()") == calls(1, 4, 5, 6)


def test_the_label_of_a_case_stays():
    text = "switch (a) { case 1: b(); c(); d(); e(); old(); f(); g(); }\n"
    expected = "switch (a) { case 1: b(); e(); old(); f(); }\n"
    assert window(text, "old();", language="javascript", bulk="/" * 400) == expected


def test_a_long_list_loses_items_together_with_their_commas():
    text = f"x = [{', '.join(f'a{n}' for n in range(30))}]\n"
    assert window(text, "a15") == "x = [a0, a1, a14, a15, a16]\n"


def test_the_first_items_of_a_long_list_stay_however_long_they_are():
    first = "long" * 20
    text = f"x = [{first}, {', '.join(f'a{n}' for n in range(1, 30))}]\n"
    assert window(text, "a15") == f"x = [{first}, a1, a14, a15, a16]\n"


UNCUT = {
    "a short list": "x = [a, b, c, d, e, old, f, g, h]\n",
    "a string with many fields": "x = f'" + "{a} " * 15 + "{old}" + " {b}" * 15 + "'\n",
    "code that did not parse": "( " + "a , " * 15 + "old" + " , b" * 15 + " def\n",
}


@pytest.mark.parametrize("text", UNCUT.values(), ids=UNCUT)
def test_what_is_no_list_keeps_all_its_parts(text):
    assert window(text, "old") == text


def test_a_fault_shows_in_the_window_as_in_the_whole_file():
    tree = parsed("python", calls(*range(50)) + "y = 2 * succ(n)\n" + calls(*range(50)))
    changes = drafts_in(tree, op("succ($N)", "$N + 1"))

    assert are_harmless(tree, cuts_around(tree, changes))
    assert fault_in_window(tree, changes) == Trial(tree, changes).fault() is not None


def test_cuts_that_break_the_code_are_not_blamed_on_the_change():
    # The command after the change stays, and its here-document is cut.
    tree = parsed("ruby", "old(1)\nputs(<<~END)\n  text\nEND\n" + BULK)
    (draft,) = drafts_in(tree, op("old($X)", "fresh($X)"))

    assert not are_harmless(tree, cuts_around(tree, [draft]))
    assert fault_in_window(tree, [draft]) is None
    assert repair(tree, draft).fault is None
