"""The packs `python-typing` and `unittest-to-pytest` keep behaviour: code is run before and after the rewrite.

Loading a pack takes longer than running it, so the cases of a table share one text, which is rewritten once.
"""

import ast
import collections.abc
import functools
import types
import typing
import unittest
import warnings
from pathlib import Path
from textwrap import dedent, indent

import pytest

from astedit_git.config import packs
from tests.support import rewrite


@functools.cache
def migrated(pack, text):
    return rewrite(Path(packs.path_of(pack)).read_text(encoding="utf-8"), "a.py", text)


@functools.cache
def namespace_of(text):
    namespace = {"__name__": "sample"}
    with warnings.catch_warnings():
        warnings.simplefilter("error", SyntaxWarning)
        exec(compile(text, "a.py", "exec"), namespace)
    return namespace


def definition(text, name):
    return next(node for node in ast.walk(ast.parse(text)) if getattr(node, "name", None) == name)


def source_of(text, name):
    return ast.get_source_segment(text, definition(text, name))


def is_reported(outcome, text, name):
    node = definition(text, name)
    start = text.index(ast.get_source_segment(text, node))
    end = start + len(ast.get_source_segment(text, node))
    return any(
        start <= match.start < end for match in outcome.matches if match.status in ("held", "leftover", "finding")
    )


TYPING_HEADER = """\
import threading
import typing as t
from datetime import date
from multiprocessing import Queue
from typing import AbstractSet, Callable, DefaultDict, Dict, Iterable, List, Literal
from typing import Optional, Pattern, Tuple, Type, Union

class Tree: ...

Quoted = "Tree"
JSON = "Tree"
members = (int, str)
"""

HINTS = {
    "builtins": "x: Dict[str, List[Tuple[int, ...]]]",
    "through_an_alias": "x: t.FrozenSet[t.Type[Tree]]",
    "moved": "x: Callable[[Iterable[int]], AbstractSet[str]]",
    "renamed": "x: AbstractSet[DefaultDict[str, Pattern[str]]]",
    "nested_unions": "x: Optional[Union[List[int], Union[str, Optional[bytes]]]]",
    "nested_through_an_alias": "x: t.Dict[str, t.Optional[t.List[t.Union[int, t.Tuple[int, str]]]]]",
    "union_in_an_alias": "x: t.Dict[str, t.Union[threading.Thread, int]]",
    "none_first": "x: Union[None, int, str]",
    "quoted": "x: Optional['Tree']",
    "quoted_inside_another": "x: Optional[Union[int, 'Tree', List['Tree']]]",
    "quoted_beside_a_literal": "x: Union['Tree', Literal[\"a\"]]",
    "quoted_in_a_generic": "x: Dict[str, Optional['Tree']]",
    "alias": "Alias = Union[int, List[str], Tree]\nx: Alias",
    "long": """
        x: Union[
            Callable[[int, int, int], List[int]],
            Dict[str, Iterable[bytes]],
            Tuple[int, str],
            None,
        ]
    """,
}

HINTS_THAT_STAY = {
    "only_none": "x: Optional[None]",
    "none_twice": "x: Union[None, None]",
    "starred": "x: Union[bytes, *members]",
    "variable_tuple": "x: Union[members]",
    "name_of_a_string": "x: Union[int, Quoted]",
    "constant_string": "x: Optional[JSON]",
    "quoted_alias": "Alias = Optional['Tree']\nx: Alias",
    "string_after_a_bar": "x: Optional[int] | 'Tree'",
    "function": "x: Optional[callable]",
    "factory": "x: Optional[threading.RLock]",
    "imported_factory": "x: Union[int, Queue]",
    "field_named_as_its_type": "date: Optional[date] = None",
    "method_named_as_a_type": "def date(self): ...\nx: Optional[date]",
    "method_named_as_a_builtin": "def list(self): ...\nx: List[int]",
    "comment": "x: Union[\n    int,  # Seconds.\n    str,\n] = 1",
}


def body(code, levels):
    return indent(dedent(code).strip("\n"), "    " * levels)


HINTED = TYPING_HEADER + "".join(
    f"\nclass {name}_case:\n{body(code, 1)}\n" for name, code in (HINTS | HINTS_THAT_STAY).items()
)


def normal(hint):
    """A hint without the differences between the spellings of one type."""
    if isinstance(hint, list):
        return [normal(item) for item in hint]
    origin = typing.get_origin(hint)
    arguments = [normal(argument) for argument in typing.get_args(hint)]
    if origin in (typing.Union, types.UnionType):
        return sorted(arguments, key=repr)
    return hint if origin is None else (origin, arguments)


def hints_of(text, name):
    namespace = namespace_of(text)
    hints = typing.get_type_hints(namespace[f"{name}_case"], namespace)
    return repr({field: normal(hint) for field, hint in hints.items()})


@pytest.mark.parametrize("name", HINTS)
def test_a_rewritten_hint_means_the_same_type(name):
    after, outcome = migrated("python-typing", HINTED)

    assert not is_reported(outcome, HINTED, f"{name}_case")
    assert hints_of(after, name) == hints_of(HINTED, name)


def test_a_moved_name_comes_from_its_real_module():
    after, _ = migrated("python-typing", HINTED)

    assert namespace_of(after)["AbstractSet"] is collections.abc.Set


@pytest.mark.parametrize("name", HINTS_THAT_STAY)
def test_a_hint_that_would_break_stays_and_is_reported(name):
    after, outcome = migrated("python-typing", HINTED)

    assert source_of(after, f"{name}_case") == source_of(HINTED, f"{name}_case")
    assert is_reported(outcome, HINTED, f"{name}_case")


#: Each runs with every pair of VALUES as `a` and `b`.
ASSERTIONS = {
    "equal": "self.assertEqual(a, b)",
    "message_by_keyword": "self.assertNotEqual(a, b, msg='why')",
    "message_before_a_comma": "self.assertLessEqual(\n    a,\n    b,\n    'why',\n)",
    "comparisons_as_operands": "self.assertEqual(a < b, b < a)",
    "boolean_operands": "self.assertIs(not a, a and b)",
    "conditional_operand": "self.assertNotIn(a if b else 1, [b, 2])",
    "lambda_operand": "self.assertIsNone(lambda: a)",
    "false_of_a_choice": "self.assertFalse(a or b)",
    "false_of_a_chain": "self.assertFalse(0 < a <= b)",
    "false_of_membership": "self.assertFalse(a in [b])",
    "operand_on_two_lines": "self.assertGreater(a,\n                   b\n                   - 1)",
    "instance": "self.assertNotIsInstance(a, type(b))",
    "regex": "self.assertRegex(str(a), '^1')",
    "almost": "self.assertAlmostEqual(a, b)",
    "not_almost": "self.assertNotAlmostEqual(a, b, 2)",
    "places_in_a_variable": "n = 3\nself.assertAlmostEqual(a, b, places=n)",
    "delta": "self.assertAlmostEqual(a, b, delta=0.5)",
    "raises_block": "with self.assertRaises(ZeroDivisionError):\n    a / b",
    "raises_with_its_exception": """
        with self.assertRaisesRegex(ArithmeticError, "zero") as caught:
            a / b
        self.assertIn("float", str(caught.exception))
    """,
    "raises_callable": "self.assertRaises(ZeroDivisionError, divmod, a, b,)",
    "raises_lambda": "self.assertRaisesRegex(ZeroDivisionError, 'float', lambda: a / b)",
    "argument_that_raises": "self.assertRaises(ZeroDivisionError, divmod, divmod(1, a)[0], b)",
    "warns": "with self.assertWarns(UserWarning):\n    a and warnings.warn('a')",
    "fail": "if a:\n    self.fail(b)",
    "skip": "if a:\n    self.skipTest('why')",
}

ASSERTIONS_THAT_STAY = {
    "tuple": "self.assertTrue((a, b))",
    "generator": "self.assertTrue(x for x in (a, b))",
    "starred": "self.assertEqual(*(a, b))",
    "keywords": "self.assertEqual(first=a, second=b)",
    "in_a_lambda": "check = lambda: self.assertEqual(a, b)",
    "identity_of_a_literal": "self.assertIs(a, 1)",
    "own_method": "self.assertGreaterEqual(a, b)",
    "no_counterpart": "self.assertCountEqual([a], [b])",
    "comment": "self.assertEqual(a,  # Seconds.\n                 b)  # Minutes.",
    "context_passed_on": "with self.assertRaises(KeyError) as caught:\n    {}[a]\nprint(caught, caught.exception)",
    "suppressed_block": """
        with self.assertRaises(KeyError) as caught:  # ast-grep-ignore: pytest-raises
            {}[a]
        caught.exception
    """,
    "caught_failure": "try:\n    self.fail('why')\nexcept Exception:\n    pass",
    "not_callable": "self.assertRaises(TypeError, abs(a))",
}

VALUES = (0, 1, 1.00000001, 1.001, 2.5, float("inf"), float("nan"))

TESTS = """\
import unittest
import warnings

class Sample(unittest.TestCase):
    def assertGreaterEqual(self, a, b): ...
""" + "".join(
    f"\n    def {name}_case(self, a, b):\n{body(code, 2)}\n"
    for name, code in (ASSERTIONS | ASSERTIONS_THAT_STAY).items()
)


def verdict(method, a, b):
    try:
        method(a, b)
    except (AssertionError, pytest.fail.Exception):
        return "failed"
    except (unittest.SkipTest, pytest.skip.Exception):
        return "skipped"
    except Exception as error:
        return type(error).__name__
    return "passed"


def verdicts(text, name):
    method = getattr(namespace_of(text)["Sample"](), f"{name}_case")
    return {(a, b): verdict(method, a, b) for a in VALUES for b in VALUES}


@pytest.mark.parametrize("name", ASSERTIONS)
def test_a_rewritten_assertion_passes_and_fails_as_before(name):
    after, _ = migrated("unittest-to-pytest", TESTS)

    assert "self." not in source_of(after, f"{name}_case")
    assert verdicts(after, name) == verdicts(TESTS, name)


@pytest.mark.parametrize("name", ASSERTIONS_THAT_STAY)
def test_an_assertion_without_a_safe_rewrite_stays_and_is_reported(name):
    after, outcome = migrated("unittest-to-pytest", TESTS)

    assert source_of(after, f"{name}_case") == source_of(TESTS, f"{name}_case")
    assert is_reported(outcome, TESTS, f"{name}_case")


def test_the_exception_keeps_its_attribute_where_pytest_cannot_be_imported():
    before = "def test(self, pytest):\n    with self.assertRaises(E) as caught:\n        f()\n    caught.exception\n"

    after, _ = migrated("unittest-to-pytest", before)

    assert after == before
