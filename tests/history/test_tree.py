"""Rewriting a git tree by a recipe."""

import pytest

from astedit_git.git import commits
from astedit_git.git.repository import Repository
from astedit_git.history.tree import rewrite_tree
from astedit_git.planning.context import Context
from astedit_git.planning.rewriting import BuiltRecipe
from astedit_git.plans.recipe import Recipe
from astedit_git.plans.record import TreeSelection
from astedit_git.rewrite.results import MatchKey

RECIPE = Recipe({"rules": [{"ops": [{"id": "op", "pat": "old($X)", "out": "new($X)"}]}]}, pathspecs=("src",))
A = {"src/a.py": b"new(1)\nnew(2)\n"}
B = {"src/b.py": b"new(3)\n"}


@pytest.mark.parametrize(
    ("selection", "changed"),
    [
        pytest.param(TreeSelection(), A | B, id="the recipe's whole scope"),
        pytest.param(TreeSelection(paths=("src/b.py", "outside.py", "gone.py")), B, id="some paths"),
        pytest.param(TreeSelection(omitted=("src/b.py",)), A, id="all but some"),
        pytest.param(
            TreeSelection(lines={"src/a.py": ((2, 2),)}), {"src/a.py": b"old(1)\nnew(2)\n"} | B, id="some lines"
        ),
        pytest.param(TreeSelection(declined={"src/b.py": [MatchKey("op", 0, 6)]}), A, id="a declined match"),
    ],
)
def test_it_rewrites_what_is_selected_of_the_tree_and_not_the_index(repo, selection, changed):
    repo.commit({"src/a.py": "old(1)\nold(2)\n", "src/b.py": "old(3)\n", "outside.py": "old(4)\n"})
    repo.stage({"src/b.py": "old(9)\n"})
    repository = Repository(str(repo.path))
    context = Context(repository, jobs=None, uses_cache=False, on_event=None)

    with commits.view_of(repository, "HEAD") as tree:
        rewritten = rewrite_tree(context, tree, BuiltRecipe.of(RECIPE, "the test"), selection)

    assert {path: file.after for path, file in rewritten.changes.items()} == changed
