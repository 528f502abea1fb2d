"""The server: it offers the tools, checks each call's names, and turns every failure into a result."""

from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, InputRequiredResult, Tool, ToolAnnotations
from pydantic import ValidationError

from .. import __version__
from ..errors import AsteditError, InternalError, UsageError, suggest
from .results import failure
from .tools import Tools

_INSTRUCTIONS = """\
Structural search and rewrite for this git repository. Patterns are code in which $NAME stands for one \
node and $$$NAME for any number. Search with ast_grep, preview a rewrite with ast_edit, read its diff, \
then call resolve to apply, discard or undo it. Nothing is written before resolve."""
_LOOKS = ToolAnnotations(read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False)
_WRITES = ToolAnnotations(read_only_hint=False, destructive_hint=True, idempotent_hint=False, open_world_hint=False)


class _Server(MCPServer):
    """Refuses an argument that a tool does not have, which the SDK would drop, and gives every failure a code."""

    def __init__(self, tools: Tools) -> None:
        super().__init__("git-astedit", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING")
        self._tools = tools

    async def list_tools(self) -> list[Tool]:
        tools = await super().list_tools()
        for tool in tools:
            tool.input_schema = tool.input_schema | {"additionalProperties": False}
        return tools

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        if name == "ast_edit":
            self._tools.begin_edit()
        known = {tool.name: list(tool.input_schema["properties"]) for tool in await self.list_tools()}
        if name not in known:
            return failure(UsageError(f"there is no tool '{name}'", suggest(name, known)))
        unknown = [key for key in arguments if key not in known[name]]
        if unknown:
            return failure(UsageError(f"{name} has no argument '{unknown[0]}'", suggest(unknown[0], known[name])))
        try:
            return await super().call_tool(name, arguments, context)
        except ToolError as error:
            return failure(_explained(name, error.__cause__ or error))


def _explained(tool: str, cause: BaseException) -> AsteditError:
    if isinstance(cause, AsteditError):
        return cause
    if isinstance(cause, ValidationError):
        problems = []
        for found in cause.errors():
            argument = ".".join(map(str, found["loc"]))
            problems.append(f"{argument}: {found['msg']}")
        return UsageError(f"bad arguments for {tool}: {'; '.join(problems)}", "see the tool's input schema")
    return InternalError(cause)


def build_server(root: str) -> MCPServer:
    tools = Tools(root)
    server = _Server(tools)
    server.tool(annotations=_LOOKS)(tools.ast_grep)
    server.tool(annotations=_LOOKS)(tools.ast_edit)
    server.tool(annotations=_WRITES)(tools.resolve)
    return server
