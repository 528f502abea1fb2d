"""The TypeScript compiler, as a judge of scopes and of rewritten code."""

import json
import re
import subprocess
from pathlib import Path

from astedit_git.languages import catalog
from astedit_git.languages.base import Home
from astedit_git.languages.ecmascript import scopes
from astedit_git.syntax.tree import Tree
from tests.support import tool

STRICT = "--strict --noUnusedLocals --noEmit --target es2022 --module preserve --jsx preserve"


def complaints(folder):
    """What strict TypeScript says about the files in a folder."""
    files = [str(path.relative_to(folder)) for path in folder.rglob("*.*ts*")]
    command = [tool("tsc"), *STRICT.split(), "--lib", "es2022", "--skipLibCheck", *files]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False).stdout.splitlines()


def disagreements(paths):
    """The number of uses in some files, and those that we resolve otherwise than the compiler's checker."""
    library = Path(tool("tsc")).resolve().parent.parent
    command = [tool("node"), Path(__file__).with_name("declarations.cjs"), library, *paths]
    judged = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    found = [line for path, uses in judged.items() for line in _disagreements_in(path, uses)]
    return sum(map(len, judged.values())), found


def _disagreements_in(path, uses):
    text = Path(path).read_bytes().decode()
    language = catalog.load_language({".ts": "typescript", ".tsx": "tsx"}.get(Path(path).suffix, "javascript"))
    tree = Tree(text, language.grammar)
    names = language.imports(tree, Home(path, "")).names
    ours = {}
    for name in set(re.findall(r"[\w$]+", text)) - {"undefined"}:
        for node in names.occurrences(name):
            if names.is_use(node) or (scopes.is_assigned(node) and not scopes.scope_declared_by(node)):
                ours[node.start] = node
    for start in sorted(ours.keys() | set(map(int, uses))):
        if str(start) not in uses:
            problem = "is no use"
        elif start not in ours:
            problem = "is a use"
        else:
            problem = _difference(ours[start], uses[str(start)][1], names)
        if problem and not any(error.start <= start < error.end for error in tree.errors):
            yield f"{path}:{tree.lines.number(start)}: {text[start : start + 30]!r} {problem}"


def _difference(use, declared_at, names):
    """The checker also lists the declarations that merge with ours, such as an interface of the same name."""
    bindings = names.lookup(use.text, use)
    ours = [one.node for one in bindings if scopes.scope_declared_by(one.node) or not scopes.is_assigned(one.node)]
    if not ours and not declared_at:
        return ""
    if any(node.start <= start < node.end for node in ours for start in declared_at):
        return ""
    return f"is declared at {declared_at}, not at {[node.start for node in ours]}"
