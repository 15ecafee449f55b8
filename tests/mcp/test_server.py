import asyncio
import json

import pytest

mcp = pytest.importorskip("mcp", reason="the mcp extra is not installed")


def test_a_real_client_lists_and_calls_every_tool(merged):
    assert not merged.has(".mcp.json")
    merged.run("init", "--mcp")
    merged.write(".env", "hidden words")
    merged.page("http-retry", "The HTTP client will retry, retry and retry on a timeout.")
    assert "tenure" in json.loads(merged.read(".cursor/mcp.json"))["mcpServers"]
    registered = json.loads(merged.read(".mcp.json"))["mcpServers"]["tenure"]
    page = "wiki/concepts/retry-policy.md"

    async def talk():
        async with mcp.Client(
            mcp.StdioServerParameters(**registered, cwd=merged.root / "wiki", env=merged.env)
        ) as client:

            async def call(tool, **arguments):
                return (await client.call_tool(tool, arguments)).structured_content

            assert {tool.name for tool in (await client.list_tools()).tools} == {"query", "get", "multi_get", "status"}
            parts = [{"type": kind, "query": "retry"} for kind in ("lex", "vec", "hyde")]
            for intent, best in (("billing", page), ("timeout", "wiki/concepts/http-retry.md")):
                found = await call("query", searches=parts, intent=intent, collections=["main"])
                assert found["results"][0]["path"] == best
            hit = (await call("query", query="who do we page for billing"))["results"][0]
            assert "three times" in (await call("get", file=hit["docid"], fromLine=hit["line"], maxLines=1))["text"]
            assert len((await call("multi_get", pattern="concepts/*.md"))["documents"]) == 2
            several = await call("multi_get", pattern=f"{page}, .env, ../home/x")
            assert (len(several["documents"]), len(several["skipped"])) == (1, 2)
            refused = await client.call_tool("get", {"file": ".env"})
            assert refused.is_error and "no page" in refused.content[0].text
            assert (await call("status"))["totalDocuments"] == 6

    asyncio.run(talk())
