"""A tree that is made folder by folder is the one that git makes through an index."""

import os
import unicodedata

import pytest

from astedit_git.git import trees
from astedit_git.git.repository import Repository

ODD = [] if os.name == "nt" else ["a*/[b].py", ":(top)/c.py", "line\nbreak/tab\t.py"]
TRACKED = ["top.py", "a.b", "a/x.py", "a/b/y.py", "a/b/c/z.py", "a-b/x.py", "\u00e9 f/x.py", *ODD]
MANY = [f"many/{number}/x.py" for number in range(80)]


@pytest.mark.parametrize(
    "changed", [[], ["top.py"], ["a/b/c/z.py"], TRACKED, ["new/folder/n.py", "a/n.py"], MANY[1:]], ids=len
)
def test_it_equals_the_tree_of_the_same_files(repo, changed):
    repo.commit(dict.fromkeys([*TRACKED, *MANY], "old\n"))

    made = trees.with_contents(Repository(str(repo.path)), "HEAD^{tree}", dict.fromkeys(changed, ("100644", b"new\n")))

    repo.stage(dict.fromkeys(changed, "new\n") or {"top.py": "old\n"})
    assert repo.git("rev-parse", made) == repo.git("write-tree")


def test_submodules_links_and_modes_beside_a_change_stay(repo):
    repo.commit({"a/x.py": "old\n"})
    blob = repo.git("rev-parse", "HEAD:a/x.py").strip()
    for mode, oid, path in [("160000", "1" * len(blob), "a/sub"), ("120000", blob, "a/link"), ("100755", blob, "run")]:
        repo.git("update-index", "--add", "--cacheinfo", f"{mode},{oid},{path}")
    before = repo.git("write-tree").strip()

    made = trees.with_contents(Repository(str(repo.path)), before, {"a/x.py": ("100644", b"new\n")})

    assert repo.git("diff-tree", "-r", "--name-only", before, made) == "a/x.py\n"


def test_a_folder_that_git_cannot_find_by_its_name_keeps_its_other_files(repo, monkeypatch):
    """With `core.precomposeUnicode`, git on macOS joins the letters and accents in its arguments."""
    folder = "cafe\u0301"
    repo.commit({f"{folder}/deeper/x.py": "old\n", f"{folder}/keep.txt": "", f"{folder}/deeper/keep.txt": ""})
    real = Repository.attempt

    def as_on_macos(self, *arguments, **options):
        return real(self, *(unicodedata.normalize("NFC", word) for word in arguments), **options)

    monkeypatch.setattr(Repository, "attempt", as_on_macos)
    (path,) = repo.git("ls-files", "-z", "*.py").split("\0")[:-1]

    made = trees.with_contents(Repository(str(repo.path)), "HEAD", {path: ("100644", b"new\n")})

    assert repo.git("diff-tree", "-r", "-z", "--name-only", "HEAD", made) == f"{path}\0"
