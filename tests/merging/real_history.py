"""Follows a formatted rewrite with the last commits of a real project. docs/branches.md gives the results.

    python -m tests.merging.real_history CLONE LANGUAGE FORMATTER

The rewrite swaps the arguments of every call that has two. It is committed at the 30th first parent of the clone's
HEAD, and the 30 trees after that make the branch. Each tree that the strategy gives is compared with what
`git astedit fix` makes of the original. The clone is only read.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from tests.merging.branches import Branches
from tests.support import isolated_env

COMMITS = 30
SWAP = ("-p", "$F($A, $B)", "-r", "$F($B, $A)")


def expected_trees(repo, start, branch, rule):
    """What the rule makes of each commit. Only the last is rewritten whole; the others, where they changed."""
    trees = []
    rewritten = repo.git("rev-parse", "main^{tree}").strip()
    for earlier, commit in zip([start, *branch], branch, strict=False):
        changed = repo.git("diff", "-z", "--name-only", "--no-renames", earlier, commit).split("\0")[:-1]
        repo.git("checkout", "-qf", "--detach", commit)
        present = [f":(literal){path}" for path in changed if (repo.path / path).is_file()]
        if present:
            repo.git("reset", "-q", "--soft", earlier)
            repo.ok("fix", *rule, "--staged")
        entries = repo.git("ls-files", "-z", "--stage", "--", *present) if present else ""
        repo.git("read-tree", "-u", "--reset", rewritten)
        repo.git("update-index", "--force-remove", "-z", "--stdin", stdin="".join(f"{path}\0" for path in changed))
        repo.git("update-index", "-z", "--index-info", stdin=entries)
        rewritten = repo.git("write-tree").strip()
        repo.git("clean", "-qfd")
        trees.append(rewritten)
    repo.git("checkout", "-qf", "--detach", branch[-1])
    repo.ok("fix", *rule)
    trees[-1] = repo.git("write-tree").strip()
    return trees


def attempt(repo, on, *command):
    repo.git("checkout", "-qf", "--detach", on)
    started = time.monotonic()
    done = repo.attempt(*command)
    print(
        f"git {' '.join(command)}: status {done.returncode}, {len(repo.conflicts())} files in conflict, {time.monotonic() - started:.0f} s"
    )
    return done


def compare(repo, actual, expected):
    differing = [pair for pair in zip(actual, expected, strict=False) if pair[0] != pair[1]]
    print(f"  {len(actual) - len(differing)} of {len(expected)} trees equal the rules applied to the commit")
    for pair in differing[:1]:
        print(repo.git("diff", *pair)[:3000])
    return len(actual) == len(expected) and not differing


def main(repo, clone, language, formatter):
    objects, tip = repo.git(
        "-C", clone, "rev-parse", "--path-format=absolute", "--git-path", "objects", "HEAD"
    ).splitlines()
    repo.write({".git/objects/info/alternates": objects})
    start, *later = repo.git("rev-list", "--first-parent", "--reverse", f"-{COMMITS + 1}", tip).split()
    branch = []
    for commit in later:
        parent = branch[-1] if branch else start
        branch.append(repo.git("commit-tree", "-p", parent, "-m", commit, f"{commit}^{{tree}}").strip())
    repo.git("branch", "topic", branch[-1])
    repo.git("reset", "-q", "--hard", start)
    repo.use_formatter(formatter)
    rule = (*SWAP, "-l", language)
    plan = repo.json("fix", *rule, "--commit")
    print(
        f"{start[:12]}..{later[-1][:12]}: {plan['replacements']} replacements in {len(plan['files'])} files, {len(plan['held'])} held, {len(plan['unformatted'])} unformatted"
    )
    repo.ok("verify", "HEAD")
    expected = expected_trees(repo, start, branch, rule)

    attempt(repo, "topic", "merge", "main")
    results = []
    for on, other in (("topic", "main"), ("main", "topic")):
        done = attempt(repo, on, "merge", "-s", "astedit", other)
        results.append(compare(repo, [repo.git("rev-parse", "HEAD^{tree}").strip()], expected[-1:]))
    print(
        "".join(f"  {line}\n" for line in done.said.splitlines() if "not migrated" in line or "originals" in line),
        end="",
    )
    attempt(repo, "topic", "rebase", "--keep-empty", "--empty=keep", "-s", "astedit", "main")
    results.append(compare(repo, repo.git("log", "--reverse", "--format=%T", "main..HEAD").split(), expected))
    return all(results)


if __name__ == "__main__":
    clone, language, formatter = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        environment = isolated_env(Path(scratch, "home"))
        os.environ.clear()
        os.environ.update(environment)
        sys.exit(0 if main(Branches(Path(scratch, "repo")), os.path.abspath(clone), language, formatter) else 1)
