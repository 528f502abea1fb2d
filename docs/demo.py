"""Runs the whole flow on a scratch repository of standard-library code: `make demo`."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

PACKAGES = ("dbm", "json", "logging", "venv", "wsgiref")
RULE = """\
id: pathlib-exists
language: python
rule: {pattern: os.path.exists($PATH)}
fix: Path($PATH).exists()
metadata:
  astedit: {imports: [from pathlib import Path]}
"""


def main(folder: Path) -> None:
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    env |= {"GIT_PAGER": "cat", "PATH": os.pathsep.join([sysconfig.get_path("scripts"), env["PATH"]])}

    def git(*words: str, status: int = 0, title: str = "") -> None:
        if title:
            print(f"\n# {title}\n$ git {shlex.join(words)}", flush=True)
        if (code := subprocess.run(["git", *words], cwd=folder, env=env, check=False).returncode) != status:
            sys.exit(f"git {shlex.join(words)} exited {code}, not {status}")

    for name in PACKAGES:
        library = Path(sysconfig.get_path("stdlib"), name)
        shutil.copytree(library, folder / name, ignore=shutil.ignore_patterns("__pycache__", "scripts"))
    (folder / "rule.yml").write_text(RULE, encoding="utf-8")
    git("init", "--quiet")
    git("add", "--all")
    identity = ("-c", "user.name=Demo", "-c", "user.email=demo@example.invalid", "-c", "commit.gpgSign=false")
    git(*identity, "commit", "--quiet", "--no-verify", "--message=Standard library")

    print(f"A scratch repository holds {', '.join(PACKAGES)}, and rule.yml:\n\n{RULE}", end="")
    git("astedit", "preview", "--rules", "rule.yml", title="Preview. Nothing is written.")
    with (folder / "logging/handlers.py").open("a", encoding="utf-8") as file:
        file.write("# An edit that is not staged.\n")
    git("astedit", "apply", status=3, title="logging/handlers.py was just edited, so the plan is refused.")
    git("astedit", "preview", "--rules", "rule.yml", title="Preview again.")
    git("astedit", "apply", title="This plan is fresh.")
    git("diff", "--cached", "--unified=0", title="The rewrite is staged.")
    git("diff", "--unified=0", title="The edit is still there, and still unstaged.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Path(scratch))
