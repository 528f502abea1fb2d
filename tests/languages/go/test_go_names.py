"""Our model of Go's scopes, against go/types."""

import json
import subprocess
from pathlib import Path

import pytest

from astedit_git.languages.base import Home
from astedit_git.languages.go.language import LANGUAGE
from astedit_git.languages.go.names import GoNames
from astedit_git.syntax.tree import Tree
from tests.support import tool

#: The grammar gives these no identifier's kind, and no rule asks what they mean.
CONSTANTS = ("_", "nil", "true", "false", "iota")

HARD_SCOPES = """\
package p

import (
	"errors"
	str "strconv"
	"unicode"
)

type List[unicode any] struct{ errors []unicode }
type Table map[int]string
type Handler func(errors int) (str error)
type Sizer interface{ Size(unicode int) unicode.CaseRange }

func (l *List[str]) First(str2 str) str { return l.errors[0] }

func parameters(unicode unicode.CaseRange, rest ...int) (errors error) {
	errors, n := nil, len(rest)
	_, _ = unicode.Lo, n
	return errors
}

func statements(x any, c chan int) {
	switch unicode := x.(type) {
	case unicode.CaseRange:
		_ = unicode.Lo
	default:
		_ = unicode
	}
	switch x := x; x := x.(type) {
	case int:
		_ = x
	}
	if errors := errors.New(""); errors != nil {
	} else if len := len(errors.Error()); len > 0 {
	}
	for _, str := range str.Itoa(1) {
		str := str
		_ = str
	}
	select {
	case errors := <-c:
		_ = errors
	default:
		_ = errors.New
	}
	const key = 1
	_ = List[int]{errors: nil}
	_ = Table{key: "é"}
	_ = []map[int]List[int]{{key: {errors: nil}}}
	_ = [...]int{key: later}
str:
	for {
		var str, other = str.Itoa, func(str int) int { return str }
		type errors struct{ next *errors }
		_, _ = str, other
		break str
	}
}

var later = 1
"""


def verdicts_of_go(folders):
    command = [tool("go"), "run", str(Path(__file__).with_name("resolve.go")), "--", *map(str, folders)]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def our_verdict(names, offset, name):
    node = names.tree.locate(offset, offset + len(name))
    if node.kind not in names.variable_kinds or not names.is_use(node):
        return "no use"
    bindings = names.lookup(name, node)
    if not bindings:
        return "elsewhere"
    return "import" if bindings[0].imported else bindings[0].node.start


def disagreements(path, verdicts):
    tree = Tree(Path(path).read_bytes().decode(), LANGUAGE.grammar)
    names = GoNames(tree, Home())
    for offset, name, theirs in verdicts:
        if name not in CONSTANTS and (ours := our_verdict(names, offset, name)) != theirs:
            yield f"{path}:{tree.lines.number(offset) + 1}: {name} is {theirs}, not {ours}"


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scopes")
    (folder / "hard.go").write_bytes(HARD_SCOPES.encode())
    root = subprocess.run([tool("go"), "env", "GOROOT"], capture_output=True, text=True, check=True).stdout.strip()
    return verdicts_of_go([folder, *(Path(root, "src", package) for package in ("slices", "io", "container/list"))])


def test_each_name_resolves_as_it_does_for_the_compiler(verdicts):
    found = [line for path, in_file in verdicts.items() for line in disagreements(path, in_file)]

    assert len(verdicts) > 5
    assert found == []
