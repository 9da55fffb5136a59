import http.server
import importlib.util
import json
import os
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

import pytest

import frugal

pytestmark = pytest.mark.skipif(not importlib.util.find_spec("verifiers"), reason="verifiers is not installed")


def reply(messages: list[dict[str, str]]) -> str:
    assert [message["role"] for message in messages] == ["system", "user"]
    if "Your partner proposes" in messages[-1]["content"]:
        return "01234567 accept"
    return "76543210 propose" if "Your earlier records" in messages[-1]["content"] else "01234567"


class Model(http.server.BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        message = {"role": "assistant", "content": reply(request["messages"])}
        completion = {"id": "1", "object": "chat.completion", "created": 0, "model": request["model"]}
        body = json.dumps(completion | {"choices": [{"index": 0, "finish_reason": "stop", "message": message}]})
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(body.encode())


def test_episodes_through_verifiers_runner_have_the_exact_score() -> None:
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Model) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        flags = f"""frugal-verifiers --env.taskset.purpose test --env.taskset.count 2 --model fixed --no-push --no-rich
            --client.base-url http://127.0.0.1:{server.server_port}/v1 --client.api-key-var NO_KEY --output-dir out"""
        runner = "from verifiers.v1.cli.eval.main import main; main()"
        subprocess.run([sys.executable, "-c", runner, *flags.split()], env=os.environ | {"NO_KEY": "none"}, check=True)
        server.shutdown()

    (log,) = Path("out").rglob("traces.jsonl")
    traces: list[Any] = [trace for line in log.read_text().splitlines() for trace in json.loads(line)["traces"]]
    rewards = {(t["task"]["data"]["board"], t["info"]["seat"]): t["rewards"]["score"]["score"] for t in traces}
    player = frugal.Player(lambda request: reply(request["messages"]), request=True)
    scores = frugal.evaluate(player, count=2, arms=["T-dialogue"]).episodes["score"]
    assert rewards == {(board, seat): scores[board] for board in (0, 1) for seat in (0, 1)}
