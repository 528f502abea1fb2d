"""The text of a rewriter gets the checks that a fix gets."""

from tests.rewrite.tables import Held, Rewritten, each


def with_rewriter(fix, join=""):
    return f"""
        id: r
        language: js
        rule: {{pattern: w($$$A)}}
        rewriters: [{{id: inner, rule: {{pattern: old($X)}}, fix: '{fix}'}}]
        transform: {{B: {{rewrite: {{source: $$$A, rewriters: [inner]{join}}}}}}}
        fix: "v($B\\n)"
    """


CASES = {
    "comment-before-kept-code": Held(
        "a.js", with_rewriter("$X, // was old"), before="w(old(1), keep,\n  last);\n", reason="code-in-comment"
    ),
    "comment-before-joined-code": Held(
        "a.js",
        with_rewriter("$X // was old", ', joinBy: ", "'),
        before="w(old(1)\n, old(2)\n);\n",
        reason="code-in-comment",
    ),
    "comment-before-a-joining-line-break": Rewritten(
        "a.js",
        with_rewriter("$X, // was old", ', joinBy: "\\n"'),
        before="w(old(1), old(2));\n",
        after="v(1, // was old\n2, // was old\n);\n",
    ),
    "closed-comment": Rewritten(
        "a.js",
        with_rewriter("$X /* old */", ', joinBy: ", "'),
        before="w(old(1), old(2));\n",
        after="v(1 /* old */, 2 /* old */\n);\n",
    ),
}


@each(CASES)
def test_a_rewriter_comments_out_no_code(case):
    case.check()
