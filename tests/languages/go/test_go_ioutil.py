"""The pack go-ioutil rewrites `ReadDir` only where the other type of entry makes no difference."""

import subprocess

import pytest

from tests.support import PROJECT, rewrite, tool

PACK = (PROJECT / "astedit_git/config/packs/go-ioutil.yml").read_text()
READ = "all, err := ioutil.ReadDir(dir)\n"
CHECKED = READ + "if err != nil {\nreturn\n}\n"

SAFE = {
    "dropped": "_, err := ioutil.ReadDir(dir)\nprintln(err)",
    "dropped-in-an-if": "if _, err := ioutil.ReadDir(dir); err != nil {\nreturn\n}",
    "counted": CHECKED + "println(len(all))",
    "indexed": CHECKED + "for i := range all {\nprintln(all[i].Name())\n}",
    "names": CHECKED + "for _, one := range all {\nif !one.IsDir() {\nprintln(one.Name())\n}\n}",
    "comment-before-the-check": READ + "// Why.\nif err != nil {\npanic(err)\n}\nprintln(len(all))",
    "two-loops": CHECKED + "for _, a := range all {\nprintln(a.Name())\n}\nfor _, b := range all {\nb.IsDir()\n}",
}
UNSAFE = {
    "size": CHECKED + "for _, one := range all {\nprintln(one.Name(), one.Size())\n}",
    "size-in-a-second-loop": CHECKED + "for _, a := range all {\na.Name()\n}\nfor _, b := range all {\nb.Size()\n}",
    "indexed-size": CHECKED + "println(all[0].Size())",
    "entry-escapes": CHECKED + "for _, one := range all {\nprintln(one)\n}",
    "list-escapes": CHECKED + "println(len(all), all)",
    "sliced": CHECKED + "for _, one := range all[1:] {\none.Size()\n}",
    "in-a-closure": CHECKED + "defer func() { all[0].Mode() }()",
    "in-the-else": READ + "if err != nil {\nreturn\n} else {\nall[0].Mode()\n}",
    "as-a-type-argument": CHECKED + "all[zero].Mode()",
    "loop-assigns": "var one fs.FileInfo\n" + CHECKED + "for _, one = range all {\none.Name()\n}",
    "declared-before": "var all []fs.FileInfo\n" + CHECKED + "println(len(all))",
    "named-result": CHECKED.replace("all", "result") + "println(len(result))",
    "parameter": CHECKED.replace("all", "known") + "println(len(known))",
    "declared-by-a-case": "select {\ncase all := <-lists:\n" + CHECKED + "println(len(all))\n}",
    "declared-by-a-switch": "switch all := any(dir).(type) {\ncase []fs.FileInfo:\n" + CHECKED + "println(len(all))\n}",
    "assigned": "var err error\nresult, err = ioutil.ReadDir(dir)\nprintln(err)",
    "error-ignored": "all, _ := ioutil.ReadDir(dir)\nprintln(len(all))",
    "error-only-logged": READ + "if err != nil {\nprintln(err)\n}\nprintln(len(all))",
    "own-len": "len := func([]fs.FileInfo) int { return 0 }\n" + CHECKED + "println(len(all))",
    "value": "read := ioutil.ReadDir\nread(dir)",
}


def file(body, name="f"):
    signature = (
        f"func {name}(dir string, zero int, known []fs.FileInfo, lists chan []fs.FileInfo) (result []fs.FileInfo)"
    )
    return f'package p\n\nimport (\n\t"io/fs"\n\t"io/ioutil"\n)\n\n{signature} {{\n{body}\nreturn\n}}\n'


@pytest.mark.parametrize("body", SAFE.values(), ids=SAFE)
def test_a_call_is_rewritten_if_both_types_serve(body):
    result, _ = rewrite(PACK, "a.go", file(body))

    assert result == file(body).replace("io/ioutil", "os").replace("ioutil", "os")


@pytest.mark.parametrize("body", UNSAFE.values(), ids=UNSAFE)
def test_any_other_use_stays(body):
    result, _ = rewrite(PACK, "a.go", file(body))

    assert result == file(body)


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    """The build of all the results. A fixture of this scope still has the user's build cache."""
    folder = tmp_path_factory.mktemp("results")
    (folder / "go.mod").write_text("module p\n\ngo 1.18\n")
    for number, body in enumerate([*SAFE.values(), *UNSAFE.values()]):
        result, _ = rewrite(PACK, "a.go", file(body, f"f{number}"))
        (folder / f"f{number}.go").write_text(result)
    return subprocess.run([tool("go"), "build", "."], cwd=folder, capture_output=True, text=True)


def test_every_result_compiles(build):
    assert build.stderr == ""
