"""A repository with the branches `main` and `topic`, and the ways to bring them together."""

import os

import pytest

from tests.support import Repo, tool

SWAP = ("-p", "f($A, $B)", "-r", "f($B, $A)")
#: Enough lines to keep two changes apart, and to let git see a rename.
APART = "".join(f"line_{number} = {number}\n" for number in range(6))
WAYS = ["rebase", "merge main", "merge topic"]
each_way = pytest.mark.parametrize("way", WAYS)


class Branches(Repo):
    def fork(self, files):
        """Commit files to main, and start topic there."""
        self.commit(files)
        self.git("branch", "topic")

    def on(self, branch):
        self.git("switch", "-q", branch)
        return self

    def rewrite(self, *arguments):
        self.ok("fix", *(arguments or SWAP), "--commit")
        return self.head()

    def attempt(self, *arguments, **settings):
        done = self.run("git", *arguments, env={"GIT_EDITOR": "true", **settings.pop("env", {})}, **settings)
        done.said = done.stdout + done.stderr
        assert "Traceback" not in done.said
        assert "a bug in" not in done.said, done.said
        return done

    def join(self, way, *options, status=0):
        """Bring the branches together, and return what was said. HEAD is then the result."""
        command, _, other = way.partition(" ")
        self.on("main" if other == "topic" else "topic")
        done = self.attempt(command, "-s", "astedit", *options, other or "main")
        assert done.returncode == status, done.said
        if status == 0:
            assert self.git("status", "--porcelain", "-uno") == ""
        return done.said

    def tree(self):
        return {path: self.blob(f"HEAD:{path}") for path in self.git("ls-files", "-z").split("\0")[:-1]}

    def conflicts(self):
        return self.git("diff", "--name-only", "--diff-filter=U").split()

    def subjects(self, revisions="main..topic"):
        return self.git("log", "--reverse", "--format=%s", revisions).splitlines()


def use_git(which, monkeypatch):
    if which == "the newest git":
        monkeypatch.setenv("PATH", os.path.dirname(tool("git")) + os.pathsep + os.environ["PATH"])
