"""The prefilter spares files a parse, and never changes a result."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from astedit_git.config.loading import load_rules
from astedit_git.config.wanted import Rules
from astedit_git.rewrite.rewriter import Rewriter, Target
from tests.rewrite.rule_text import python_rules
from tests.support import rewrite

PATTERNS = [
    "a.b($X)",
    "$X == None",
    "f($X, self)",
    "f($$$)",
    "f()",
    "$X.keys",
    "[a, $$$]",
    "g('x y')",
    "a1_b",
    "a.b.keys",
    "a.$X.keys",
]
SPELLINGS = ["a.b(1)", "a . b ( 1 , )", "x == None", "x==None", "f(1, self)", "f(1,self,)", "f()", "g(\"x y\")", "g('x y')",
             "d.keys", "(a.b@.@keys)", "a.z.keys", "[a, b]", "a1_b", "other(2)", "z.y(1)", "(a@.@b@(@1))", "(x ==@None)", "f(@1,@self)", "f(@)"]  # fmt: skip
GAPS = {
    "py": ["", " \n ", " # c\n", " \\\n", " " * 300, "# c\n" * 50],
    "js": ["", "\n", "/* c */", " // c\n", " " * 300],
}

atoms = st.one_of(
    st.builds(lambda pattern: {"pattern": pattern}, st.sampled_from(PATTERNS)),
    st.builds(
        lambda pattern, level: {"pattern": {"context": pattern, "strictness": level}},
        st.sampled_from(PATTERNS),
        st.sampled_from(["cst", "smart", "ast", "relaxed", "signature", "template"]),
    ),
    st.builds(
        lambda regex: {"kind": "identifier", "regex": regex},
        st.sampled_from(["^a$", "^(f|g)$", "s.lf", "(?i)NONE", "^a|f$"]),
    ),
)
matchers = st.recursive(
    atoms,
    lambda inner: st.one_of(
        st.builds(lambda a, b: {"any": [a, b]}, inner, inner),
        st.builds(lambda a, b: {"all": [a], "not": {"inside": b}}, inner, inner),
        st.builds(lambda a, b: {"all": [a], "has": b | {"stopBy": "end"}}, inner, inner),
    ),
    max_leaves=3,
)


@settings(max_examples=400)
@given(
    st.sampled_from(["py", "js"]),
    matchers,
    st.sampled_from([1, 25]),
    st.lists(st.sampled_from(SPELLINGS), max_size=3),
    st.data(),
)
def test_the_prefilter_never_changes_a_result(language, matcher, copies, lines, data):
    text = ";\n".join(lines).replace("@", data.draw(st.sampled_from(GAPS[language])))
    body = {"language": language, "utils": {"u": matcher}, "rule": {"matches": "u"}}
    rules = json.dumps([{"id": f"r{n}", **body} for n in range(copies)])

    assert rewrite(rules, f"a.{language}", text) == rewrite(rules, f"a.{language}", text, shortcuts=False)


def test_it_rules_out_files_that_have_the_words_but_not_the_run(tmp_path):
    wanted = Rules([("$A == None", None), ("super($C, self)", None)])
    rewriter = Rewriter(load_rules(wanted, str(tmp_path), ".").rules)
    target = Target("python", (0, 1))

    assert not rewriter.may_match(b"x == 1 or None\nsuper().f(a, self)", target)
    assert rewriter.may_match(b"x == None", target)
    assert rewriter.may_match(b"super(A, self)", target)


def test_it_asks_for_the_shared_word_and_for_one_of_the_alternatives(tmp_path):
    wanted = Rules(yaml="{id: r, language: python, rule: {any: [pattern: os.remove($P), pattern: os.unlink($P)]}}")
    rewriter = Rewriter(load_rules(wanted, str(tmp_path), ".").rules)
    target = Target("python", (0,))

    assert rewriter.may_match(b"os.remove(a)", target)
    assert rewriter.may_match(b"os.unlink(a)", target)
    assert not rewriter.may_match(b"os.rename(a)", target)
    assert not rewriter.may_match(b"path.unlink(a)", target)


def test_text_made_by_an_earlier_op_is_seen():
    assert rewrite([("a()", "b()"), ("b()", "c()")], "a.py", "a()")[0] == "c()"


def test_keywords_in_any_case():
    assert rewrite([("echo $A;", "print $A;")], "a.php", "<?php ECHO 1;")[0] == "<?php print 1;"


def test_patterns_that_share_a_walk_find_what_they_find_alone():
    ops = [("f($X)", None), ("g($X)", None), ("$A + $B", None), ("h", None)]
    rules = python_rules(*ops)
    text = "f(g(1 + f(h)))\nh + 2\n" * 40

    def spans(found):
        return sorted((match.start, match.end) for match in rewrite(found, "a.py", text)[1].matches)

    assert spans(rules) == spans(ops) != []


EXISTS = "{id: r, language: python, rule: {pattern: exists($P)}, fix: ok($P), metadata: {astedit: {given: [from os.path import exists]}}}"
WAYS_TO_A_NAME = {
    "an alias": ("a.py", "import os.path as p\np.exists(1)"),
    "a star from anywhere": ("a.py", "from helpers import *\nexists(1)"),
    "the package itself": ("os/path/a.py", "from . import exists\nexists(1)"),
    "a sibling": ("os/a.py", "from .path import exists\nexists(1)"),
    "a continued line": ("os/path/b/a.py", "from \\\n . . import exists\nexists(1)"),
}


@pytest.mark.parametrize(("path", "text"), WAYS_TO_A_NAME.values(), ids=WAYS_TO_A_NAME)
def test_a_given_name_is_found_however_its_module_is_reached(path, text):
    _, outcome = rewrite(EXISTS, path, text)

    assert outcome.matches
    assert outcome == rewrite(EXISTS, path, text, shortcuts=False)[1]


def test_it_rules_out_a_file_that_cannot_reach_the_module_of_a_given_name(tmp_path):
    rewriter = Rewriter(load_rules(Rules(yaml=EXISTS), str(tmp_path), ".").rules)

    assert not rewriter.may_match(b"import os\nfrom .models import q\nq.exists(xpath)", Target("python", (0,)))
