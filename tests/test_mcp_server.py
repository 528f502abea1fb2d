"""The server, through the SDK's own client over standard input and output."""

import asyncio
import json
import os
import re

import pytest

from tests.support import BIN, RULE, SLOW_RULE, SLOW_SOURCE

mcp = pytest.importorskip("mcp")
OPS = {"ops": [{"pat": "old($X)", "out": "new($X)"}]}


def session(repo, conversation):
    async def talk():
        server = mcp.StdioServerParameters(
            command=str(BIN / "git-astedit"), args=["mcp"], cwd=repo.path, env=dict(os.environ)
        )
        async with mcp.Client(server) as client:

            async def call(tool, failing=False, **arguments):
                result = await client.call_tool(tool, arguments)
                assert result.is_error == failing, result
                return result.structured_content

            await conversation(call, client)

    asyncio.run(talk())


def test_search_preview_resolve(repo):
    repo.commit({f"f{n:03}.py": f"old({n})\n" + "# padding\n" * 3 for n in range(300)})

    async def conversation(call, client):
        hints = {tool.name: tool.annotations.read_only_hint for tool in (await client.list_tools()).tools}
        assert hints == {"ast_grep": True, "ast_edit": True, "resolve": False}
        first = await call("ast_grep", pat="old($X)", paths=["."])
        second = await call("ast_grep", pat="old($X)", paths=["."], skip=first["nextSkip"])
        assert (first["total"], second["matches"][0]["captures"]) == (300, {"X": "50"})

        page = preview = await call("ast_edit", rules=RULE, paths=["*.py"])
        diff = page["diff"]
        while page["nextSkip"]:
            page = await call("ast_edit", previewId=preview["previewId"], skip=page["nextSkip"])
            diff += page["diff"]
        assert page is not preview
        assert (diff, repo.git("status", "--short")) == (repo.ok("show", preview["previewId"], "--format", "patch"), "")
        repo.astedit("apply", status=2)

        assert (await call("resolve", action="apply", reason="asked to"))["replacements"] == 300

    session(repo, conversation)
    assert (repo.sides("f007.py")[0][:6], repo.json("list")["plans"][0]["reason"]) == ("new(7)", "asked to")


def test_stale_foreign_and_bad_requests_leave_the_files_alone(repo):
    repo.commit({"a.py": b"old('\xe9')\n"})
    repo.ok("preview", "-p", "old($X)", "-r", "theirs($X)")

    async def conversation(call, client):
        assert "no pending preview" in (await call("resolve", True, action="apply", reason=""))["error"]["message"]
        assert (await call("ast_edit", True, paths=["../x"], **OPS))["error"]["hint"]
        assert (await call("ast_grep", True, pat="old(", paths=[]))["error"]["code"] == "rule"
        await call("ast_edit", paths=["a.py"], **OPS)
        await call("resolve", True, action="apply", reason="", extra={"previewid": "0"})
        repo.write({"a.py": "old(2)\n"})
        stale = await call("resolve", True, action="apply", reason="")
        assert stale["details"]["stale"] == [{"path": "a.py", "side": "worktree"}]
        assert (await call("resolve", action="discard", reason="stale"))["state"] == "discarded"

    session(repo, conversation)
    assert (repo.read("a.py"), repo.git("status", "--short")) == ("old(2)\n", " M a.py\n")


def edit(out):
    return {"ops": [{"pat": "old($X)", "out": out}]}


@pytest.mark.parametrize("where", ["top", "extra"])
def test_resolve_applies_the_preview_that_is_named(repo, where):
    repo.commit({"a.py": "old(1)\n"})

    async def conversation(call, client):
        first = {"previewId": (await call("ast_edit", **edit("first($X)")))["previewId"]}
        await call("ast_edit", **edit("second($X)"))
        await call("resolve", action="apply", reason="", **(first if where == "top" else {"extra": first}))

    session(repo, conversation)
    assert repo.read("a.py") == "first(1)\n"


def test_arguments_that_are_not_understood_are_refused_with_a_code(repo):
    repo.commit({"a.py": "old(1)\n"})

    async def conversation(call, client):
        name = (await call("ast_edit", **OPS))["previewId"]
        apply = {"action": "apply", "reason": ""}
        for tool, arguments in [
            ("resolve", {**apply, "preview_id": name}),
            ("resolve", {**apply, "extra": {"id": name}}),
            ("resolve", {**apply, "previewId": name, "extra": {"previewId": "0"}}),
            ("resolve", {"action": "aply", "reason": ""}),
            ("ast_grep", {"pat": "old($X)", "lang": "go"}),
            ("ast_edit", {**OPS, "path": "a.py"}),
            ("ast_edit", {"ops": [{"pat": "a", "out": "b", "paths": []}]}),
            ("ast_edit", {"previewId": name, "paths": ["a.py"]}),
            ("ast_edits", OPS),
        ]:
            assert (await call(tool, True, **arguments))["error"]["code"] == "usage"
        assert all(tool.input_schema["additionalProperties"] is False for tool in (await client.list_tools()).tools)

    session(repo, conversation)
    assert repo.git("status", "--short") == ""


@pytest.mark.parametrize("later", ["finds nothing", "fails", "is refused", "is discarded", "shows another"])
def test_without_an_id_only_the_latest_edit_counts(repo, later):
    repo.commit({"a.py": "old(1)\n"})

    async def conversation(call, client):
        first = (await call("ast_edit", **OPS))["previewId"]
        if later == "shows another":
            await call("ast_edit", **edit("other($X)"))
            await call("ast_edit", previewId=first)
        elif later == "finds nothing":
            await call("ast_edit", ops=[{"pat": "absent()", "out": "x"}])
        elif later == "fails":
            await call("ast_edit", True, ops=[{"pat": "old(", "out": "x"}])
        elif later == "is refused":
            await call("ast_edit", True, previewId=first, **OPS)
        else:
            await call("ast_edit", **edit("other($X)"))
            await call("resolve", action="discard", reason="")
        assert (await call("resolve", True, action="apply", reason=""))["error"]["code"] == "plan"

    session(repo, conversation)
    assert repo.git("status", "--short") == ""


def test_cancelled_work_stops_and_is_never_applied(repo):
    repo.commit({"a.py": "old(1)\n", "slow.py": SLOW_SOURCE})

    async def conversation(call, client):
        name = (await call("ast_edit", **OPS))["previewId"]
        working = asyncio.Event()

        async def on_progress(progress, total, message):
            working.set()

        slow = asyncio.create_task(client.call_tool("ast_edit", {"rules": SLOW_RULE}, progress_callback=on_progress))
        await asyncio.wait_for(working.wait(), 30)
        queued = asyncio.create_task(call("resolve", action="apply", reason="", previewId=name))
        for task in (queued, slow):
            await client.list_tools()  # The server has read all that was sent before this.
            task.cancel()
            await asyncio.wait([task])

        assert (await asyncio.wait_for(call("ast_grep", pat="old($X)"), 30))["total"] == 1
        await call("resolve", True, action="apply", reason="")

    session(repo, conversation)
    assert repo.git("status", "--short") == ""


def test_names_are_matched_by_meaning_and_leftovers_are_returned(repo):
    repo.commit({"a.py": "from os.path import exists\n\nexists(a)\n", "b.py": "patch('os.path.exists')\n"})
    ops = [{"pat": "os.path.exists($P)", "out": "Path($P).exists()"}]

    async def conversation(call, client):
        assert (await call("ast_grep", pat="os.path.exists($P)", given=["import os"]))["total"] == 1
        preview = await call("ast_edit", ops=ops, given=["import os"], imports=["from pathlib import Path"])
        assert [row["path"] for row in preview["leftovers"]] == ["b.py"]
        await call("resolve", action="apply", reason="asked to")

    session(repo, conversation)
    assert repo.read("a.py") == "from pathlib import Path\n\nPath(a).exists()\n"


async def every_page(call, tool, again=None, **arguments):
    """All the pages of a result, each of which is small. `again` replaces the arguments after the first."""
    pages = [await call(tool, **arguments)]
    while (skip := pages[-1]["nextSkip"]) is not None:
        pages.append(await call(tool, **(again(pages[0]) if again else arguments), skip=skip))
    assert max(len(json.dumps(page, ensure_ascii=False)) for page in pages) <= 20_000
    return pages


def rows(pages, name):
    return [row for page in pages for row in page.get(name, ())]


@pytest.fixture
def crowded(repo):
    """A repository in which every list is longer than a page, and some rows are huge."""
    long = ", ".join(f"'\"{number}\"'" for number in range(900))
    texts = [
        f"old([{long}])\n" if number % 50 == 0 else f"old({number})\nf'{{old({number})=}}'\n" for number in range(300)
    ]
    files = {f"{'deep/' * 12}f{number}.py": text for number, text in enumerate(texts)}
    repo.commit(files | {f"{'deep/' * 12}binary{number}.py": "old(\0" for number in range(250)})
    return repo


def test_every_list_of_a_search_can_be_read_to_its_end(crowded):
    async def conversation(call, client):
        pages = await every_page(call, "ast_grep", pat="old($X)")
        assert len({(row["path"], row["line"]) for row in rows(pages, "matches")}) == pages[0]["total"] == 594
        assert len({row["path"] for row in rows(pages, "skipped")}) == pages[0]["skippedTotal"] == 250
        counted = await every_page(call, "ast_grep", rules=RULE, countOnly=True)
        assert sum(row["count"] for row in rows(counted, "files")) == 594
        assert rows(counted, "matches") == []

    session(crowded, conversation)


def test_every_list_of_a_preview_can_be_read_to_its_end(crowded):
    async def conversation(call, client):
        pages = await every_page(call, "ast_edit", lambda first: {"previewId": first["previewId"]}, **OPS)
        assert pages[0]["held"]
        assert pages[0]["diff"]
        assert [len(rows(pages, name)) for name in ("files", "held", "skipped")] == [300, 294, 250]
        assert "".join(page["diff"] for page in pages) == crowded.ok("show", pages[0]["previewId"], "--format=patch")

        without_an_id = await every_page(call, "ast_edit", rules=RULE.replace("fix: new($X)", ""))
        assert len(rows(without_an_id, "findings")) == 594

        applied = await call("resolve", action="apply", reason="", previewId=pages[0]["previewId"])
        assert (len(json.dumps(applied)) <= 20_000, applied["filesTotal"]) == (True, 300)

    session(crowded, conversation)


def test_an_error_about_many_files_is_small(crowded):
    async def conversation(call, client):
        await call("ast_edit", **OPS)
        crowded.write({str(path): "old(0)\n" for path in crowded.path.rglob("f*.py")})
        stale = await call("resolve", True, action="apply", reason="")
        assert (len(json.dumps(stale)) <= 20_000, stale["details"]["staleTotal"]) == (True, 300)

    session(crowded, conversation)


def test_a_new_file_is_seen_and_never_staged(repo):
    repo.commit({"a.py": "old(1)\n", ".gitignore": "ignored.py\n"})
    repo.write({"sub/new.py": "old(2)\n", "ignored.py": "old(3)\n"})

    async def conversation(call, client):
        assert [row["path"] for row in (await call("ast_grep", pat="old($X)"))["matches"]] == ["a.py", "sub/new.py"]
        assert "+new(2)" in (await call("ast_edit", **OPS))["diff"]
        assert (await call("resolve", action="apply", reason=""))["replacements"] == 2

    session(repo, conversation)
    assert repo.git("status", "--short") == "M  a.py\n?? sub/\n"
    assert (repo.read("sub/new.py"), repo.read("ignored.py")) == ("new(2)\n", "old(3)\n")


def test_the_repositorys_rules_a_pack_and_allow(repo):
    repo.commit({".astedit.yaml": RULE, "a.py": "old(dict())\nf'{old(1)=}'\n"})

    async def conversation(call, client):
        own = await call("ast_edit", repositoryRules=True)
        assert "+new(dict())" in own["diff"]
        assert own["held"][0]["message"].endswith('accept it with allow: ["changes-structure"]')
        assert (await call("ast_edit", repositoryRules=True, allow=["changes-structure"]))["held"] == []
        assert "+old({})" in (await call("ast_edit", pack="python"))["diff"]
        assert (await call("ast_grep", repositoryRules=True))["matches"][0]["rule"] == "old-to-new"

    session(repo, conversation)


def test_resolve_applies_chosen_paths_and_undoes_only_its_own_work(repo):
    repo.commit({"a.py": "old(1)\n", "b.py": "old(2)\n", "c.py": "mine()\n"})
    repo.ok("fix", "-p", "mine()", "-r", "yours()")

    async def conversation(call, client):
        assert (await call("resolve", True, action="undo", reason=""))["error"]["code"] == "plan"
        await call("ast_edit", **OPS)
        part = await call("resolve", action="apply", reason="", paths=["a.py"])
        assert (part["remaining"], repo.read("a.py"), repo.read("b.py")) == (1, "new(1)\n", "old(2)\n")
        assert (await call("resolve", action="apply", reason=""))["state"] == "applied"
        assert (await call("resolve", True, action="undo", reason="", paths=["a.py"]))["error"]["code"] == "usage"
        assert (await call("resolve", action="undo", reason="wrong"))["state"] == "undone"

    session(repo, conversation)
    assert repo.git("status", "--short") == "M  c.py\n"


def test_hints_name_arguments_and_descriptions_have_examples(repo):
    repo.commit({"a.py": "old(1)\n", "data.x": "", "b.py": "x = [\nold(2"})

    async def conversation(call, client):
        name = (await call("ast_edit", **OPS))["previewId"]
        said = [await call("resolve", True, action="apply", reason="", paths=["data.x"])]
        await call("resolve", action="discard", reason="")
        said += [
            await call("resolve", True, action="apply", reason="", previewId=name),
            await call("resolve", True, action="undo", reason="", previewId=name),
            await call("resolve", True, action="apply", reason="", previewId="000"),
            await call("ast_edit", True, repositoryRules=True),
            await call("ast_edit", True, rules=RULE, given=["import os"]),
            await call("ast_edit", True, rules=RULE, language="go"),
            await call("ast_edit", True, rules=RULE, only=["zzz"]),
            await call("ast_edit", True, rules="extends: [{repo: 'https://host.invalid/r', rev: " + "a" * 40 + "}]"),
            await call("ast_edit", True, paths=["none.py"], **OPS),
            await call("ast_edit", paths=["data.x"], **OPS),
            await call("ast_grep", pat="old($X)"),
        ]
        assert [body for body in said if re.search(r"git astedit|[ '\"]-[a-z-]", json.dumps(body))] == []
        for tool in (await client.list_tools()).tools:
            assert "Example: {" in tool.description

    session(repo, conversation)


def test_a_preview_says_what_matched_to_no_effect_and_what_is_applied(repo):
    repo.commit({"a.py": "old(1)\n", "b.py": "old(2)\nold(3)  # ast-grep-ignore\n"})

    async def conversation(call, client):
        idle = await call("ast_edit", ops=[{"pat": "old($X)", "out": "old($X)"}])
        assert (idle["replacements"], idle["unchanged"], idle["suppressed"]) == (0, 2, 1)
        name = (await call("ast_edit", **OPS))["previewId"]
        await call("resolve", action="apply", reason="", paths=["a.py"])
        assert (await call("ast_edit", previewId=name))["applied"] == ["a.py"]
        undone = await call("resolve", action="undo", reason="")
        assert (undone["state"], undone["remaining"]) == ("pending", 2)

    session(repo, conversation)
