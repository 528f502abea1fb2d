"""The server, through the SDK's own client over standard input and output."""

import asyncio
import os

import pytest

from tests.support import BIN, RULE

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
