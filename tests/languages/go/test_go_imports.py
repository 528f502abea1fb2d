"""Go's imports are added and removed so that the compiler and gofmt still accept the file."""

import json
import random
import subprocess

import pytest

from tests.rewrite.tables import Held, Rewritten, each, op
from tests.support import reasons, rewrite, tool


def rule(pattern, fix, given=(), imports=()):
    names = {"given": [f"import {spec}" for spec in given], "imports": [f"import {spec}" for spec in imports]}
    return json.dumps(
        {"id": "r", "language": "go", "rule": {"pattern": pattern}, "fix": fix, "metadata": {"astedit": names}}
    )


def file(imports, value):
    return "package p\n\n" + (f"{imports}\n\n" if imports else "") + f"var _ = {value}\n"


def listed(*lines):
    return "import (\n" + "".join(f"\t{line}\n" if line else "\n" for line in lines) + ")"


def adding(spec, before, after, fix="os.Args"):
    return Rewritten("a.go", rule("old", fix, imports=[spec]), before=file(before, "old"), after=file(after, fix))


def removing(use, before, after):
    return Rewritten("a.go", op(use, "0"), before=file(before, use), after=file(after, "0"))


CGO = '// #include <stdio.h>\nimport "C"'

ADDITIONS = {
    "first": adding('"os"', "", 'import "os"'),
    "empty-list": adding('"os"', "import ()", 'import "os"'),
    "beside-a-lone-one": adding('"os"', 'import "time" // why', listed('"os"', '"time" // why')),
    "among-lone-ones": adding('"os"', 'import "fmt"\nimport "time"', 'import "fmt"\nimport "os"\nimport "time"'),
    "standard-group-first": adding('"os"', listed('"a.io/b"'), listed('"os"', "", '"a.io/b"')),
    "module-without-a-dot": adding('"os"', listed('"app/b"'), listed('"os"', "", '"app/b"')),
    "mixed-group": adding('"os"', listed('"fmt"', '"github.com/a/b"'), listed('"fmt"', '"github.com/a/b"', '"os"')),
    "nearest-group": adding(
        '"b.io/x/new"',
        listed('"fmt"', "", '"a.io/x/y"', "", '"b.io/x/y"'),
        listed('"fmt"', "", '"a.io/x/y"', "", '"b.io/x/new"', '"b.io/x/y"'),
        fix="new.X",
    ),
    "beside-its-blank-import": adding('"os"', listed('_ "os"'), listed('"os"', '_ "os"')),
    "below-a-heading": adding('"os"', listed("// Standard.", '"time"'), listed("// Standard.", '"os"', '"time"')),
    "above-a-note": adding('"os"', listed("// For time.", '"time"'), listed('"os"', "// For time.", '"time"')),
    "above-cgo": adding('"os"', CGO, f'import "os"\n\n{CGO}'),
    "beside-cgo": adding('"os"', f'{CGO}\nimport "fmt"', CGO + "\n" + listed('"fmt"', '"os"')),
    "one-line-list": adding('"os"', 'import ("fmt"; "time")', 'import ("fmt"; "os"; "time")'),
    "major-version": adding('"math/rand/v2"', "", 'import "math/rand/v2"', fix="rand.N"),
    "version-as-name": adding('"k8s.io/api/core/v1"', "", 'import "k8s.io/api/core/v1"', fix="v1.Pod{}"),
    "prefixed-folder": adding('"a.io/go-isatty"', "", 'import "a.io/go-isatty"', fix="isatty.Is"),
    "alias": adding('crand "crypto/rand"', "", 'import crand "crypto/rand"', fix="crand.Read"),
    "parts-aligned-comments": adding(
        '"os"', listed('"fmt"     // a', '"strings" // b'), listed('"fmt" // a', '"os"', '"strings" // b')
    ),
    "below-a-build-tag": Rewritten(
        "a.go",
        rule("old", "os.Args", imports=['"os"']),
        before='//go:build linux\n\n// Package p.\npackage p // import "a.io/p"\n\n// Doc.\nvar _ = old\n',
        after='//go:build linux\n\n// Package p.\npackage p // import "a.io/p"\n\nimport "os"\n\n'
        "// Doc.\nvar _ = os.Args\n",
    ),
    "reuses-an-alias": Rewritten(
        "a.go",
        rule("old", "os.Args", imports=['"os"']),
        before=file('import sys "os"', "f(old, sys.Stdin)"),
        after=file('import sys "os"', "f(sys.Args, sys.Stdin)"),
    ),
    "takes-the-name-of-the-import-that-goes": Rewritten(
        "a.go",
        rule("rand.Read", "rand.Read", ['"math/rand"'], ['"crypto/rand"']),
        before=file('import "math/rand"', "rand.Read"),
        after=file('import "crypto/rand"', "rand.Read"),
    ),
}

REMOVALS = {
    "lone": removing("os.Args", 'import "os"', ""),
    "whole-list": removing("os.Args", listed('"os" // why'), ""),
    "whole-group": removing("os.Args", listed("// Standard.", '"os"', "", '"a.io/b"'), listed('"a.io/b"')),
    "heading-stays": removing("os.Args", listed("// Standard.", '"os"', '"time"'), listed("// Standard.", '"time"')),
    "own-comment-goes": removing("os.Args", listed("// For os.Args.", '"os"', '"time"'), listed('"time"')),
    "directive-stays": removing("os.Args", '//go:generate x\nimport "os"', "//go:generate x"),
    "comment-would-be-c-code": removing("os.Args", '// Needed.\nimport "os"\nimport "C"', 'import "C"'),
    "realigns": removing("strings.Cut", listed('"os"      // a', '"strings" // b'), listed('"os" // a')),
    "alias": removing("x.Y", 'import x "a.io/go-b"', ""),
    "raw-path": removing("os.Args", "import `os`", ""),
    "other-module": removing("errors.New", 'import "github.com/pkg/errors"', ""),
    "major-version": removing("chi.X", 'import "a.io/chi/v5"', ""),
    "gopkg-version": removing("yaml.X", 'import "gopkg.in/yaml.v3"', ""),
    "version-as-name": removing("v1.X", 'import "k8s.io/api/core/v1"', ""),
    "namesake-of-a-folder": removing(
        "core.X", listed('"a.io/core"', '"k8s.io/api/core/v1"'), listed('"k8s.io/api/core/v1"')
    ),
    "guessed-name-stays": removing("isatty.X", 'import "a.io/go-isatty"', 'import "a.io/go-isatty"'),
    "dot-and-blank-stay": removing("Args", listed('_ "embed"', '. "os"'), listed('_ "embed"', '. "os"')),
    "cgo-stays": removing("C.x", CGO, CGO),
    "directive-needs-it": removing(
        "embed.FS{}",
        'import "embed"\n\n//go:embed a\nvar a string',
        'import _ "embed"\n\n//go:embed a\nvar a string',
    ),
    "only-a-local-is-left": Rewritten(
        "a.go",
        op("os.Args", "0"),
        before=file('import "os"', "f(os.Args, func(os T) { os.Run() })"),
        after=file("", "f(0, func(os T) { os.Run() })"),
    ),
    "type-in-a-case-is-left": Rewritten(
        "a.go",
        op("fs.ModeDir", "0"),
        before=file('import "io/fs"', "func() { switch fs := f(fs.ModeDir).(type) { case fs.File: g(fs) } }"),
        after=file('import "io/fs"', "func() { switch fs := f(0).(type) { case fs.File: g(fs) } }"),
    ),
    "name-that-the-rule-gives": Rewritten(
        "a.go",
        rule("isatty.X", "0", ['"a.io/go-isatty"']),
        before=file('import "a.io/go-isatty"', "isatty.X"),
        after=file("", "0"),
    ),
}

HOLDS = {
    "hidden-by-a-local": Held(
        "a.go",
        rule("old", "os.Args", imports=['"os"']),
        before=file("", "func(os T) { f(old) }"),
        reason="import-clash",
    ),
    "other-package-of-that-name": Held(
        "a.go",
        rule("rand.Read", "rand.Read", ['"math/rand"'], ['"crypto/rand"']),
        before=file('import "math/rand"', "f(rand.Read, rand.Intn)"),
        reason="import-clash",
        is_final=True,
    ),
    "dot-import": Held(
        "a.go",
        rule("os.Args", "0", ['"os"']),
        before=file('import . "os"', "Args"),
        reason="unclear-name",
    ),
}


@each(ADDITIONS, pad=False)
def test_an_import_is_added_where_it_belongs(case):
    case.check()


@each(REMOVALS, pad=False)
def test_an_import_goes_with_its_last_use_if_its_name_is_certain(case):
    case.check()


@each(HOLDS, pad=False)
def test_a_match_is_held_where_a_name_is_taken_or_unclear(case):
    case.check()


MEMBERS = {
    "bytes": "Cut",
    "errors": "New",
    "io": "EOF",
    "math/bits": "Len",
    "os": "Args",
    "strconv": "Itoa",
    "unicode/utf8": "Valid",
}


def random_file(chance):
    """A file with its imports in some layout, and the value through which it uses each of them."""
    values = {}
    declarations = [[]]
    for path in chance.sample(sorted(MEMBERS), chance.randint(1, 5)):
        name = path.rpartition("/")[2]
        alias = chance.choice(["", "", f"my{name}"])
        values[path] = f"{alias or name}.{MEMBERS[path]}"
        above = chance.choice(["", "", "", "\n", "// Note:\n", f"// For {name}.\n", "\n// Group.\n", "// Apart:\n\n"])
        after = chance.choice(["", "", " // why", " /* why */"])
        if chance.random() < 0.25:
            declarations.append([])
        declarations[-1].append((above, f'{alias} "{path}"{after}\n'))
    text = "package p\n\n"
    for specs in filter(None, declarations):
        if len(specs) == 1 and chance.random() < 0.7:
            text += "import ".join(specs[0])
        else:
            text += (
                chance.choice(["import (\n", "import (\n", "import ( // all\n"]) + "".join(map("".join, specs)) + ")\n"
            )
    return text + "".join(f"\nvar _ = {value}\n" for value in values.values()), values


def rewrite_random_files(folder, count):
    chance = random.Random(0)
    files = {folder / f"f{number}.go": random_file(chance) for number in range(count)}
    (folder / "go.mod").write_text("module p\n\ngo 1.21\n")
    for path, (text, _) in files.items():
        path.write_text(text)
    for _ in range(2):  # gofmt may need a second pass after it has sorted commented imports.
        subprocess.run([tool("gofmt"), "-w", "."], cwd=folder, check=True)
    for path, (_, values) in files.items():
        old = chance.choice(sorted(values.values()))
        new = chance.choice(sorted(MEMBERS))
        replacement = rule(old, f"{new.rpartition('/')[2]}.{MEMBERS[new]}", imports=[f'"{new}"'])
        before = path.read_text()
        after, outcome = rewrite(chance.choice([op(old, "0"), replacement]), "a.go", before)
        assert reasons(outcome) == []
        path.with_suffix(".before").write_text(before)
        path.write_text(after)


@pytest.fixture(scope="module")
def complaints(tmp_path_factory):
    """What each tool says of the rewritten files. A fixture of this scope still has the user's build cache."""
    folder = tmp_path_factory.mktemp("layouts")
    rewrite_random_files(folder, 200)
    commands = {"gofmt": [tool("gofmt"), "-d", "."], "vet": [tool("go"), "vet", "."]}
    results = {name: subprocess.run(command, cwd=folder, capture_output=True) for name, command in commands.items()}
    return {name: (result.stdout + result.stderr).decode() for name, result in results.items()}


@pytest.mark.parametrize("judge", ["gofmt", "vet"])
def test_the_tools_accept_any_layout_after_a_rewrite(complaints, judge):
    assert complaints[judge] == ""
