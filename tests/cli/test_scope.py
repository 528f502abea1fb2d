import pytest

from tests.support import OLD_TO_NEW, RULE


def planned(repo, *arguments, **settings):
    return [file["path"] for file in repo.json("preview", *arguments, **settings)["files"]]


def test_pathspecs_start_from_the_current_folder_and_the_default_is_everything(repo):
    repo.commit(dict.fromkeys(["a.py", "[s]/b.py", "[s]/c.py", "s/b.py"], "old(1)\n"))
    assert len(planned(repo, *OLD_TO_NEW, cwd="[s]")) == 4
    assert planned(repo, *OLD_TO_NEW, ".", ":!c.py", cwd="[s]") == ["[s]/b.py"]
    assert planned(repo, *OLD_TO_NEW, "b*", "../a.py", cwd="[s]") == ["[s]/b.py", "a.py"]
    assert planned(repo, *OLD_TO_NEW, str(repo.path / "s"), ":/a.py", cwd="s") == ["a.py", "s/b.py"]


def test_a_bare_pattern_reaches_only_programming_languages(repo):
    files = {"a.PY": "old\n", "b.yml": "k: old\n", "c.sh": "old\n", "d.html": "old<script>old</script>", "e.txt": "old"}
    repo.commit(files)
    rename = ("-p", "old", "-r", "fresh")
    assert planned(repo, *rename) == ["a.PY", "d.html"]
    assert planned(repo, *rename, "b.yml") == planned(repo, *rename, "-l", "yaml") == ["b.yml"]
    assert repo.json("preview", *rename, "e.txt")["skipped"] == [{"path": "e.txt", "reason": "unknown-language"}]


def test_rule_files_are_never_rewritten(repo):
    rules = "language: yaml\nops: [{pat: old, out: fresh}]\n"
    repo.commit({".astedit/r.yml": rules, "mine.yml": rules, "data.yml": "k: old\n"})
    assert planned(repo, "--rules", "mine.yml") == ["data.yml"]


def test_findings_in_rule_files_are_reported(repo):
    finding = "{id: no-todo, language: yaml, rule: {kind: comment, regex: TODO}, severity: error}  # TODO\n"
    repo.commit({".astedit.yaml": finding})
    assert [row["path"] for row in repo.json("check", status=1)["findings"]] == [".astedit.yaml"]


def test_the_short_form_has_its_own_paths(repo):
    repo.commit(
        {"src/a.py": "old(1)\n", "b.py": "old(1)\n", "r.yml": "paths: [src]\nops: [{pat: old($X), out: new($X)}]"}
    )
    assert planned(repo, "--rules", "../r.yml", cwd="src") == ["src/a.py"]


@pytest.mark.parametrize("arguments", [["u.py"], ["--untracked"]])
def test_untracked_files_are_rewritten_when_asked_and_never_staged(repo, arguments):
    repo.write({"u.py": "old(1)\n"})
    assert repo.json("preview", *OLD_TO_NEW)["id"] is None
    repo.ok("fix", *OLD_TO_NEW, *arguments)
    assert (repo.read("u.py"), repo.git("status", "--short")) == ("new(1)\n", "?? u.py\n")
    repo.ok("undo")
    assert repo.read("u.py") == "old(1)\n"


def test_staged_keeps_only_the_staged_matches(repo):
    repo.commit({"a.py": "old(0)\n", "b.py": "old(0)\n"})
    repo.stage({"a.py": "old(0)\nx = old(1)\n"})
    repo.write({"a.py": "old(8)\nold(0)\nx = old(1 + 1) + old(9)\n"})
    assert [m["text"] for m in repo.json("search", "-p", "old($X)", "--staged")["matches"]] == ["old(0)", "old(1 + 1)"]

    repo.ok("fix", *OLD_TO_NEW, "--staged", "--changed-lines")

    assert repo.sides("a.py") == ("old(0)\nx = new(1)\n", "old(8)\nold(0)\nx = new(1 + 1) + old(9)\n")
    assert repo.read("b.py") == "old(0)\n"


def test_since_follows_the_merge_base_and_renames(repo):
    body = "old(1)\n" + "keep()\n" * 9
    repo.commit({"a.py": body, "b.py": "old(2)\n", "c.py": "old(3)\n", ".astedit.yaml": RULE})
    repo.git("branch", "topic")
    repo.commit({"b.py": "old(2)\nmain()\n"})
    repo.git("checkout", "-q", "topic")
    repo.git("mv", "a.py", "moved.py")
    repo.commit({"moved.py": body + "old(old(4))\n"})
    repo.write({"c.py": "old(3)\n"})
    assert planned(repo, "--since", "main") == ["moved.py"]

    repo.ok("fix", "--since", "main", "--changed-lines")

    assert repo.read("moved.py") == body + "new(new(4))\n"


def test_a_shallow_clone_without_a_merge_base_gets_a_hint(repo, tmp_path):
    repo.commit({"a.py": "1\n"})
    repo.git("branch", "topic")
    repo.commit({"a.py": "2\n"})
    repo.git("clone", "-q", "--depth=1", "--no-single-branch", repo.path.as_uri(), tmp_path / "shallow")
    assert (
        "--unshallow"
        in repo.astedit("check", *OLD_TO_NEW, "--since", "origin/topic", cwd=tmp_path / "shallow", status=2).stderr
    )
