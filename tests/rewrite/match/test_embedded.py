"""Rules reach the scripts and styles of a page."""

from tests.rewrite.rule_text import rule
from tests.rewrite.tables import Rewritten, each
from tests.support import reasons, rewrite

EMBEDDED = {
    "html-script-rewrite": Rewritten(
        "a.html",
        rule("javascript", pattern="old($A)", fix="fresh($A)"),
        before="""
            <p>old(1)</p>
            <script>
              old(2);
            </script>
        """,
        after="""
            <p>old(1)</p>
            <script>
              fresh(2);
            </script>
        """,
        why="A JavaScript rule reaches script bodies and leaves page text alone.",
    ),
    "html-script-and-style": Rewritten(
        "a.html",
        """
            id: js
            language: javascript
            rule:
              pattern: 'old($A)'
            fix: 'fresh($A)'
            ---
            id: css
            language: css
            rule:
              kind: plain_value
              regex: '^grey$'
            fix: gray
        """,
        before="""
            <style>
              p { color: grey; }
            </style>
            <script>
              old(2);
            </script>
        """,
        after="""
            <style>
              p { color: gray; }
            </style>
            <script>
              fresh(2);
            </script>
        """,
        why="Edits from two embedded languages both land in the one file.",
    ),
}


@each(EMBEDDED)
def test_embedded_code_is_rewritten_and_the_page_is_not(case):
    case.check()


def test_each_embedded_script_stands_or_falls_on_its_own():
    before = "<script>old(old(1))</script><script>old('<'/script>0)</script>\n<script>old(2); old(3)</script>"
    result, outcome = rewrite([("old($X)", "longer($X)"), ("'<'/script>0", "'</script>'")], "a.html", before)
    assert (result, reasons(outcome)) == (before.replace("old", "longer"), ["syntax-error"])
    assert [before[match.start : match.end] for match in outcome.matches][-2:] == ["old(2)", "old(3)"]
