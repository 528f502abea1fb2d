"""The real code that the check runs on, and the sample of it that each rule gets."""

import hashlib
import re
import shutil
import subprocess
from pathlib import Path

from tests.oracle.languages import GO, PROJECT, go_root
from tests.oracle.matching import find_sites
from tests.oracle.templates import VARIABLE
from tests.oracle.trees import ParseError

CORPUS = PROJECT / "build/oracle-corpus"
LARGEST_FILE = 80_000
CHARACTERS_FOR_EACH_SITE = 3_000


def fetch():
    """Download the published packages, unless that is done."""
    if CORPUS.exists():
        return
    partial = CORPUS.with_suffix(".partial")
    shutil.rmtree(partial, ignore_errors=True)
    subprocess.run(["bash", Path(__file__).with_name("make-corpus.sh"), partial], check=True)
    partial.rename(CORPUS)


def sample(rule, parser, wanted):
    """Pairs of a parsed file and its sites, until there are `wanted` sites or the files are too many.

    The order depends only on the names of the rule and the files. A file is taken if it has the pattern's words,
    whether or not it has a site, so that the tool has the chance to rewrite something that is no match.
    """
    words = _words(rule.rule)
    taken = []
    sites_left = wanted
    characters_left = wanted * CHARACTERS_FOR_EACH_SITE
    for name, text in _files(rule.language, seed=rule.rule.name):
        if not all(word.search(text) for word in words):
            continue
        try:
            source = parser.parse(name, text)
        except ParseError:
            continue
        sites = find_sites(rule, source.tree)
        taken.append((source, sites))
        sites_left -= len(sites)
        characters_left -= len(text)
        if sites_left <= 0 or characters_left <= 0:
            break
    return taken


def _words(rule):
    """Expressions for what a file needs to have a site: each fixed piece of the pattern, with any white space."""
    pieces = VARIABLE.sub("\0", rule.pattern).split("\0")
    fixed = [r"\s*".join(map(re.escape, re.findall(r"\w+|\S", piece))) for piece in pieces]
    constrained = [rf"\b({names})\b" for names in rule.where.values()]
    return [re.compile(word) for word in (*fixed, *constrained, rule.hint)]


def _files(language, seed):
    root = go_root() / "src" if language == GO else CORPUS
    paths = [path for suffix in language.suffixes for path in root.rglob(f"*{suffix}")]
    names = [path.relative_to(root).as_posix() for path in paths if path.is_file()]
    for name in sorted(names, key=lambda name: hashlib.sha256(f"{seed} {name}".encode()).digest()):
        # Go's testdata has files that are broken on purpose, and nobody rewrites a minified bundle.
        if "testdata/" in name or name.endswith(".min.js") or (root / name).stat().st_size > LARGEST_FILE:
            continue
        yield name, (root / name).read_bytes().decode()
