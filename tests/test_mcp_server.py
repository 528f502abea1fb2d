"""The server, through the SDK's own client over standard input and output."""

import asyncio
import os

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
