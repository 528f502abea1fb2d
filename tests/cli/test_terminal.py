import sys

import pytest

from tests.support import OLD_TO_NEW, PROJECT

pexpect = pytest.importorskip("pexpect")


def spawn(repo, *arguments):
    return pexpect.spawn("git", [*arguments], cwd=repo.path, encoding="utf-8", timeout=60)


def test_colour_and_the_pager_follow_git(repo, monkeypatch):
    repo.commit({"a.py": "x = old(1)\n"})
    monkeypatch.setenv("TERM", "xterm")
    repo.git("config", "core.pager", "sed s/^/paged:/")

    def screen(*settings):
        return spawn(repo, *settings, "astedit", "preview", *OLD_TO_NEW).read()

    assert "\x1b[31;7mold\x1b[m" in screen()
    assert "paged:" in screen()
    assert "paged:" not in screen("--no-pager")
    assert "\x1b" not in screen("-c", "color.ui=never")
    assert "\x1b" not in repo.ok("show")
    assert "\x1b" in repo.git("-c", "color.ui=always", "astedit", "show")
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in screen()


def test_a_closed_pipe_is_quiet(repo):
    repo.commit({"a.py": "old(1)\n" * 9000})
    done = repo.run("sh", "-c", "git astedit search -p 'old($X)' | head -n 1")
    assert (done.stdout, done.stderr) == ("a.py:1:1: old(1)\n", "")


def test_text_cannot_act_on_the_terminal(repo):
    repo.commit({"a\x1b[2J.py": "old('\x1b]0;x\x07\u202e')\n"})
    shown = repo.ok("fix", *OLD_TO_NEW, "--reason", "a\x1b[2J") + repo.ok("show") + repo.ok("list")
    assert not set(shown) & set("\x1b\x07\u202e")
    assert r"\x1b]0;x\x07\u202e" in shown


def answer(child, *answers):
    for text in answers:
        child.expect_exact("Accept this rewrite")
        child.sendline(text)


def test_interactive_plans_only_what_was_accepted(repo):
    three = "old(1)\nold(old(2))\n"
    repo.commit(dict.fromkeys(["a.py", "b.py", "c.py", "d.py"], three))
    child = spawn(repo, "astedit", "fix", "--interactive", "--commit", *OLD_TO_NEW)
    answer(child, "?", "n", "y", "n", "a", "d", "y", "q")
    child.expect(pexpect.EOF)

    assert [repo.read(f"{name}.py") for name in "abcd"] == [
        "old(1)\nnew(old(2))\n", three.replace("old", "new"), three, "new(1)\nold(old(2))\n",
    ]  # fmt: skip
    assert "limited to chosen matches" in repo.ok("verify", "HEAD")


def test_a_file_saved_at_the_prompt_is_not_overwritten(repo):
    repo.commit({"a.py": "old(1)\nold(2)\n"})
    child = spawn(repo, "astedit", "fix", "-i", *OLD_TO_NEW)
    answer(child, "n")
    repo.write({"a.py": "old(1)\nold(2)\nmine()\n"})
    answer(child, "r")
    child.expect(pexpect.EOF)

    assert (child.wait(), repo.read("a.py")) == (3, "old(1)\nold(2)\nmine()\n")


def test_a_slow_run_shows_progress_on_a_terminal_only(repo):
    repo.commit(dict.fromkeys(["a.py", "b.py"], "old(1)\n"))
    slow = "import time; time.sleep(1.1)@os.remove:last"
    child = pexpect.spawn(
        sys.executable, [str(PROJECT / "tests/faults.py"), slow, "preview", "--format=json", *OLD_TO_NEW], cwd=repo.path
    )
    assert b"Searching" in child.read()
    assert repo.faulty(slow, "preview", *OLD_TO_NEW).stderr == ""


def test_a_colour_setting_that_git_refuses_does_not_fail_a_write(repo):
    repo.commit({"a.py": "old(1)\n"})

    done = repo.run("git", "-c", "color.diff=bogus", "astedit", "fix", "-p", "old($X)", "-r", "new($X)")

    assert done.returncode == 0
    assert repo.read("a.py") == "new(1)\n"
