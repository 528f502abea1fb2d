"""The benchmark: `make bench`, or `python -m tests.bench.run [PART...]`. docs/performance.md has the method."""

import compileall
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path

import yaml

from astedit_git.config.loading import load_rules
from astedit_git.config.wanted import Rules
from astedit_git.rewrite.rewriter import Rewriter, Target
from tests.support import OLD_TO_NEW, PROJECT, Repo, isolated_env

HERE = Path(__file__).parent
CORPUS = PROJECT / ".tools/corpus"
MIGRATION = HERE / "migration.yml"
DENSE = HERE / "dense.yml"
SOURCES = ("*.py", "*.js", "*.ts")
#: For the rules that have more than builtins in their patterns, what those names mean.
GIVEN = {
    "py-getcwd": ["import os"],
    "py-exists": ["import os"],
    "py-utcnow": ["from datetime import datetime"],
    "py-ordered": ["from collections import OrderedDict"],
    "rational": ["from sympy.core.numbers import Rational"],
}
WITH_BUILTINS = ("py-super", "py-ioerror", "js-hasown", "js-pow", "js-warn", "ts-array", "isinstance-call", "length")
PICKS = 20


def timed(repo, *command, status=(0,)):
    """Wall seconds, and the peak memory in MB of the largest process."""
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=repo.path, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, code, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(code)
    assert process.returncode in status, command
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def preview(repo, rules, *options):
    return timed(repo, "git", "astedit", "preview", "--rules", rules, "--format", "json", "-j2", *options)


def scan(rules):
    return "ast-grep", "scan", "-j2", "-r", rules, "--json=stream"


def compare(name, ours, peer, target, runs=5):
    """The two take turns, so that a busy machine slows both."""
    mine, theirs = map(statistics.median, zip(*((ours(), peer()) for _ in range(runs)), strict=True))
    report(name, mine, theirs, target)


def report(name, mine, theirs, target):
    verdict = "" if mine / theirs <= target else " MISSED"
    print(f"| {name} | {seconds(mine)} | {seconds(theirs)} | {mine / theirs:.2f}{verdict} | {target:.2f} |", flush=True)


def seconds(value):
    return f"{value:.3f} s" if value >= 0.01 else f"{value * 1000:.3f} ms"


def first_preview(repo, rules):
    """The seconds of a preview that finds nothing stored."""
    shutil.rmtree(repo.path / ".git/astedit", ignore_errors=True)
    return preview(repo, rules, "--no-cache")[0]


def imports(repo):
    return timed(repo, sys.executable, "-c", "import pygit2, ast_grep_py, yaml")[0]


def same_matches(repo, rules):
    rows = map(json.loads, repo.run(*scan(rules)).stdout.splitlines())
    theirs = Counter((m["file"], m["range"]["start"]["line"] + 1, m["ruleId"], m["text"]) for m in rows)
    ours = Counter(
        (m["path"], m["line"], m["rule"], m["text"]) for m in repo.json("search", "--rules", rules)["matches"]
    )
    assert ours == theirs, (ours - theirs, theirs - ours)
    plan = repo.json("preview", "--rules", rules, "--no-cache")
    counted = plan["replacements"] + len(plan["held"] + plan["findings"]) + plan["superseded"] + plan["unchanged"]
    assert counted == theirs.total()
    return counted


def many_rules(repo, path):
    """Renames for 200 functions that the corpus calls, taken evenly from those called 5 to 100 times."""
    rules = []
    for language, glob, count in (("python", "*.py", 140), ("javascript", "*.js", 60)):
        calls = Counter(
            name for file in repo.path.rglob(glob) for name in re.findall(rb"\b([a-z]\w{3,})\(", file.read_bytes())
        )
        names = sorted(name.decode() for name, uses in calls.items() if 5 <= uses <= 100)
        for number, name in enumerate(names[:: len(names) // count][:count]):
            call = f"{'$O.' * (number % 2)}{name}"
            rule = {"pattern": f"{call}($$$A)"}
            rules.append({"id": f"{language}-{name}", "language": language, "rule": rule, "fix": f"{call}_v2($$$A)"})
    path.write_text("\n---\n".join(map(json.dumps, rules)))
    return path


def cold(repo, scratch):
    many = many_rules(repo, scratch / "200-rules.yml")
    targets = {DENSE: 2.5, MIGRATION: 0.55, HERE / "one-rule.yml": 0.15, HERE / "no-literal.yml": 1.1, many: 1.0}
    for rules, target in targets.items():
        name = f"{rules.name}, no cache ({same_matches(repo, rules)} matches)"
        compare(name, partial(first_preview, repo, rules), lambda rules=rules: timed(repo, *scan(rules))[0], target)


def with_given(rules, scratch):
    """The same rules, of which each that names something says what it means."""
    documents = list(yaml.safe_load_all(rules.read_text()))
    for rule in documents:
        if rule["id"] in (*GIVEN, *WITH_BUILTINS):
            rule["metadata"] = {"astedit": {"given": GIVEN.get(rule["id"], [])}}
    path = scratch / f"given-{rules.name}"
    path.write_text("\n---\n".join(map(json.dumps, documents)))
    return path


def given(repo, scratch):
    for rules, runs in ((MIGRATION, 5), (DENSE, 3)):
        both = (partial(first_preview, repo, one) for one in (with_given(rules, scratch), rules))
        compare(f"{rules.name} with given, against without", *both, 1.5, runs)


def median_files(repo):
    files = sorted(repo.git("ls-files", "*.py").splitlines(), key=lambda name: (repo.path / name).stat().st_size)
    return files[len(files) // 2 :][:5]


def warm(repo, scratch):
    def peer():
        return timed(repo, *scan(MIGRATION))[0]

    def after_edits():
        repo.write({name: f"{repo.read(name)}# {time.time()}\n" for name in names})
        return preview(repo, MIGRATION)[0]

    names = median_files(repo)
    preview(repo, MIGRATION)
    compare("migration.yml again", lambda: preview(repo, MIGRATION)[0], peer, 0.1)
    compare("migration.yml after editing five files", after_edits, peer, 0.1)


def hook(repo, scratch):
    originals = {name: repo.read(name) for name in median_files(repo)}

    def staging(line, status):
        repo.stage({name: f"{text}{line}  # {time.time()}\n" for name, text in originals.items()})
        return timed(repo, "git", "astedit", "hook", "--rules", MIGRATION, status=(status,))[0]

    compare(
        "Hook, five staged files, nothing to fix", lambda: staging("x = 1", 0), partial(imports, repo), 1.2, runs=21
    )
    compare("Hook, five files fixed and staged", lambda: staging("x == None", 1), partial(imports, repo), 2.5, runs=21)


def apply(repo, scratch):
    names = repo.git("ls-files", "*.py").splitlines()[:2000]
    originals = {name: repo.read(name) for name in names}

    def prepared():
        """Contents that git has never seen, so that each side has to write every blob."""
        stamp = time.time()
        repo.write(texts := {name: f"{text}old_call({stamp})\n" for name, text in originals.items()})
        repo.git("commit", "-qam", "before")
        time.sleep(1)
        repo.git("update-index", "--refresh")
        return texts

    def ours():
        prepared()
        repo.ok("preview", "-p", "old_call($X)", "-r", "new_call($X)")
        os.sync()
        return timed(repo, "git", "astedit", "apply")[0]

    def plain():
        texts = {name: text.replace("old_call", "new_call") for name, text in prepared().items()}
        os.sync()
        start = time.perf_counter()
        repo.write(texts)
        repo.git("add", "-u")
        return time.perf_counter() - start

    compare("Applying 2,000 files", ours, plain, 3, runs=3)


def scale(repo, scratch):
    large = Repo(scratch / "large")
    for name in repo.git("ls-files").splitlines():
        comment = {".py": "# {}\n", ".js": "// {}\n", ".ts": "// {}\n"}.get(Path(name).suffix, "")
        data = (repo.path / name).read_bytes()
        large.write({f"{copy}/{name}": data + b"\n" + comment.format(copy).encode() for copy in range(10)})
    large.git("add", "-A")
    large.git("commit", "-qm", "large")
    for rules, runs in ((MIGRATION, 3), (DENSE, 1)):
        both = (partial(first_preview, one, rules) for one in (large, repo))
        compare(f"{rules.name} on ten times the corpus, against the corpus", *both, 11, runs)
        print(f"Its largest process, with the cache on: {preview(large, rules)[1]:.0f} MB (at most 500)")
    for command in (["show"], ["apply"], ["undo"], ["fix", "--commit", "--rules", DENSE], ["verify", "HEAD"]):
        print(f"That of {command[0]}: {timed(large, 'git', 'astedit', *command)[1]:.0f} MB (at most 500)", flush=True)


def pick(repo, scratch):
    names = median_files(repo)
    repo.write({name: f"{repo.read(name)}x == None\n" for name in names})
    repo.git("commit", "-qam", "before the rewrite")
    repo.git("branch", "topic")
    repo.ok("fix", "--rules", MIGRATION, "--commit")
    rewrite = repo.git("rev-parse", "HEAD").strip()
    repo.git("switch", "-q", "topic")
    for number in range(PICKS):
        repo.write({name: f"{repo.read(name)}y{number} == None\n" for name in names})
        repo.git("commit", "-qam", f"commit {number}")
    tip = repo.git("rev-parse", "HEAD").strip()

    def rebase(picks):
        repo.git("reset", "-q", "--hard", f"{tip}~{PICKS - picks}")
        shutil.rmtree(repo.path / ".git/astedit", ignore_errors=True)
        taken = timed(repo, "git", "rebase", "-s", "astedit", rewrite)[0]
        assert repo.read(names[0]).count("is None") > picks
        return taken

    def each_later_pick():
        return (rebase(PICKS) - rebase(1)) / (PICKS - 1)

    compare("Each later pick of rebase -s astedit, five files", each_later_pick, partial(imports, repo), 4, runs=3)
    print(f"A rebase of one commit, which also checks the rewrite's commit: {rebase(1):.1f} s")


def plans(repo, scratch):
    def with_pending(count, folder):
        copy = repo.copy(scratch / folder)
        time.sleep(1)
        copy.git("update-index", "--refresh")
        for number in range(count):
            copy.ok("preview", "-p", "os.path.exists($P)", "-r", f"exists{number}($P)", "-l", "python")
        assert [plan["state"] for plan in copy.json("list")["plans"]] == ["pending"] * count
        return lambda: timed(copy, "git", "astedit", "list")[0]

    compare(
        "list with eight pending plans, against one", with_pending(8, "eight"), with_pending(1, "one"), 1.5, runs=11
    )


def one_file(repo, scratch):
    def run(count, shape):
        calls = [
            f"old({n}, # why\n)" if n % 20 == 0 else f"old(k={n})" if n % 20 == 1 else f"old({n} + a)"
            for n in range(count)
        ]
        text = "\n".join(calls) if shape == "statements" else f"x = [{', '.join(calls)}]"
        repo.write({"many.py": text + "\n"})
        return timed(repo, "git", "astedit", "preview", *OLD_TO_NEW[:3], "$X * 2", "many.py")[0]

    for shape in ("statements", "list items"):
        name = f"One file with 20,000 {shape}, against 5,000"
        compare(name, lambda shape=shape: run(20_000, shape), lambda shape=shape: run(5_000, shape), 5, runs=1)

    repo.write({"many.py": "".join(f"old({number} + a)\n" for number in range(20_000))})
    in_one_file = timed(repo, "git", "astedit", "preview", *OLD_TO_NEW[:3], "$X * 2", "many.py")[0] / 20_000
    in_the_corpus = first_preview(repo, DENSE) / repo.json("preview", "--rules", DENSE)["replacements"]
    report("Each of 20,000 matches in one file that need parentheses, against dense.yml", in_one_file, in_the_corpus, 2)


def shortcuts(repo, scratch):
    """Not timed: each file has the same outcome with the shortcuts and without."""
    for path in (DENSE, MIGRATION, with_given(MIGRATION, scratch), with_given(DENSE, scratch), HERE / "varied.yml"):
        rules = load_rules(Rules(files=[str(path)]), str(repo.path), ".").rules
        quick, full = Rewriter(rules), Rewriter(rules, shortcuts=False)
        matches = 0
        for name in repo.git("ls-files", *SOURCES).splitlines():
            target = Target(rules.language_of(name), tuple(range(len(rules.rules))), path=name)
            data = (repo.path / name).read_bytes()
            outcome = quick.rewrite(data, target)
            assert outcome == full.rewrite(data, target), (path.name, name)
            matches += len(outcome.matches)
        print(f"{path.name}: the same outcomes without shortcuts ({matches} matches)", flush=True)


def results(repo, scratch):
    """Not timed: the rewrites differ from ast-grep's only by repairs."""
    twin = repo.copy(scratch / "twin")
    twin.run("ast-grep", "scan", "-r", MIGRATION, "-U")
    plan = repo.json("fix", "--rules", MIGRATION)
    kinds = Counter()
    for name in (file["path"] for file in plan["files"]):
        ours, theirs = repo.read(name), twin.read(name)
        if name.endswith(".py"):
            compile(ours, name, "exec")
        kind = (
            "identical"
            if ours == theirs
            else "white space"
            if "".join(ours.split()) == "".join(theirs.split())
            else name
        )
        kinds[kind] += 1
    print(f"{plan['replacements']} rewritten, {len(plan['held'])} held; against ast-grep -U, files: {dict(kinds)}")


PARTS = {
    part.__name__: part for part in (cold, given, warm, hook, pick, plans, apply, scale, one_file, shortcuts, results)
}


def main(names):
    if not (CORPUS / ".git").exists():
        shutil.rmtree(CORPUS, ignore_errors=True)
        subprocess.run(["bash", HERE / "make-corpus.sh", CORPUS], check=True)
    # An install compiles the modules; a checkout may not have them compiled.
    compileall.compile_dir(PROJECT / "astedit_git", quiet=1)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    print("| Work | Ours | Peer | Ratio | At most |\n|---|---|---|---|---|")
    for name in names or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            os.environ.update(isolated_env(scratch / "home"))
            subprocess.run(["git", "clone", "-q", CORPUS, scratch / "corpus"], check=True)
            repo = Repo(scratch / "corpus", init=False)
            # Until the index is newer than the files, git has to read every one of them.
            time.sleep(1)
            repo.git("update-index", "--refresh")
            os.sync()
            PARTS[name](repo, scratch)


if __name__ == "__main__":
    main(sys.argv[1:])
