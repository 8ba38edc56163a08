"""Runs the Python that the docs and the console show."""

import re
import subprocess

import pytest
from agents.testing import ScriptedModel, assistant_message, function_call
from langchain_core.messages import AIMessage
from service import ROOT, Owner
from test_langgraph import ScriptedModel as ScriptedChatModel

QUERY = {"query": "SELECT count(*) FROM orders"}


@pytest.fixture(autouse=True)
def environment(url: str, owner: Owner, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("GATEHOUSE_URL", url)
    monkeypatch.setenv("GATEHOUSE_KEY", owner.agent_key)
    monkeypatch.setenv("OPENAI_AGENTS_DISABLE_TRACING", "1")


def examples_in(page: str) -> str:
    return "\n".join(re.findall(r"^```python\n(.*?)^```$", (ROOT / page).read_text(), re.M | re.S))


def decisions_of(owner: Owner) -> int:
    return int(owner.call("GET", "/api/usage/summary")["used"])


def test_the_manual(capsys: pytest.CaptureFixture[str]) -> None:
    call = AIMessage("", tool_calls=[{"name": "sql", "args": QUERY, "id": "1"}])
    turns = [[function_call("sql", QUERY, call_id="1")], [assistant_message("The agent is done.")]]
    models = {
        "chat_model": ScriptedChatModel(messages=iter([call, AIMessage("The graph is done.")])),
        "model": ScriptedModel(turns),
    }
    exec(examples_in("docs/python.md"), {"__name__": __name__, **models})
    assert re.search(r"Ran SELECT.*denied.*graph is done.*agent is done", capsys.readouterr().out, re.S)


def test_the_connect_page(url: str, owner: Owner) -> None:
    script = f"""
        globalThis.location = new URL("{url}");
        const {{ waysFor }} = await import("./src/console/views/start/ways.ts");
        console.log(waysFor("my-agent").python[0].code);
    """
    command = [str(ROOT / "node_modules/.bin/node"), "--input-type=module", "--eval", script]
    exec(subprocess.check_output(command, cwd=ROOT, text=True), {})
    assert decisions_of(owner) == 1
