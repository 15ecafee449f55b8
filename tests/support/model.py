"""Run a command beside a scripted model on loopback: model.py SCRIPT REQUESTS COMMAND...

SCRIPT maps a cue to steps. A conversation that holds the cue gets them one at a time: a text, a [tool, input] pair
or an HTTP status. It speaks Anthropic's protocol and OpenAI's two. `$STAGE` stands for the agent's stage, and `$MODEL`
in the command or the environment for the model's address.
"""

import fcntl
import json
import os
import re
import socket
import struct
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


def is_step(message):
    return message.get("role") == "assistant" or message.get("type") in ("function_call", "custom_tool_call")


def next_step(request):
    said = json.dumps(request["messages"], ensure_ascii=False)
    steps = next((steps for cue, steps in script.items() if cue in said), []) if request.get("tools") else []
    done = sum(map(is_step, request["messages"]))
    step = json.dumps(steps[done] if done < len(steps) else "Done.")
    stage = re.search(r"/[\w./-]*/tenure-[0-9a-f]{10}-\w+", json.dumps(request))
    return json.loads(step.replace("$STAGE", stage[0] if stage else "")), f"call_{done}"


def anthropic(step, call):
    usage = {"input_tokens": 1000, "output_tokens": 100}
    message = {
        "id": f"msg_{call}",
        "type": "message",
        "role": "assistant",
        "model": "scripted",
        "content": [],
        "usage": usage,
    }
    if isinstance(step, str):
        block, delta, stop = {"type": "text", "text": ""}, {"type": "text_delta", "text": step}, "end_turn"
    else:
        block = {"type": "tool_use", "id": call, "name": step[0], "input": {}}
        delta, stop = {"type": "input_json_delta", "partial_json": json.dumps(step[1])}, "tool_use"
    events = [
        {"type": "message_start", "message": message},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage},
        {"type": "message_stop"},
    ]
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)


def openai(step, call):
    if isinstance(step, str):
        delta, stop = {"content": step}, "stop"
    else:
        function = {"name": step[0], "arguments": json.dumps(step[1])}
        delta, stop = {"tool_calls": [{"index": 0, "id": call, "type": "function", "function": function}]}, "tool_calls"
    choices = [{"index": 0, "delta": {"role": "assistant", **delta}}, {"index": 0, "delta": {}, "finish_reason": stop}]
    chunks = [{"id": call, "object": "chat.completion.chunk", "model": "scripted", "choices": [one]} for one in choices]
    return "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks) + "data: [DONE]\n\n"


def responses(step, call):
    if isinstance(step, str):
        item = {"type": "message", "id": call, "role": "assistant", "content": [{"type": "output_text", "text": step}]}
    elif isinstance(step[1], str):
        item = {"type": "custom_tool_call", "call_id": call, "name": step[0], "input": step[1]}
    else:
        namespace, _, name = step[0].rpartition(".")
        item = {"type": "function_call", "call_id": call, "name": name, "arguments": json.dumps(step[1])}
        item["namespace"] = namespace or None
    usage = {"input_tokens": 1000, "output_tokens": 100, "total_tokens": 1100}
    events = [
        {"type": "response.created", "response": {"id": call}},
        {"type": "response.output_item.done", "output_index": 0, "item": item},
        {"type": "response.completed", "response": {"id": call, "output": [item], "usage": usage}},
    ]
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)


PROTOCOLS = {"completions": openai, "responses": responses}


class Model(BaseHTTPRequestHandler):
    def handle(self):
        with suppress(ConnectionError):  # a client may exit while its subagent still asks or waits
            super().handle()

    def do_POST(self):
        length = int(self.headers["content-length"])
        body = self.rfile.read(length)
        if len(body) < length:
            raise ConnectionAbortedError
        request = json.loads(body)
        protocol = PROTOCOLS.get(self.path.rpartition("/")[2], anthropic)
        if protocol is responses:
            request["messages"] = request.pop("input")
        if "messages" not in request or "count_tokens" in self.path:
            return self.answer(200, "application/json", '{"input_tokens": 1}')
        with open(sys.argv[2], "a") as log:
            log.write(json.dumps(request) + "\n")
        step, call = next_step(request)
        if isinstance(step, int):
            error = {"type": "error", "error": {"type": "authentication_error", "message": "invalid x-api-key"}}
            return self.answer(step, "application/json", json.dumps(error))
        self.answer(200, "text/event-stream", protocol(step, call))

    def answer(self, status, kind, body):
        self.send_response(status)
        self.send_header("content-type", kind)
        self.send_header("content-length", str(len(body.encode())))
        self.send_header("x-should-retry", "false")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


if __name__ == "__main__":
    if os.environ.get("OWN_NETWORK"):  # a new namespace starts with its loopback down
        with suppress(OSError), socket.socket() as handle:
            fcntl.ioctl(handle, 0x8914, struct.pack("16sH14x", b"lo", 0x41))
    script = json.loads(Path(sys.argv[1]).read_text())
    server = ThreadingHTTPServer(("127.0.0.1", 0), Model)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}"
    for settings in Path.home().glob(".config/tenure/config.yml"):
        settings.write_text(settings.read_text().replace("$MODEL", address))
    command = [word.replace("$MODEL", address) for word in sys.argv[3:]]
    environment = {name: value.replace("$MODEL", address) for name, value in os.environ.items()}
    sys.exit(subprocess.call(command, env=environment | {"ANTHROPIC_BASE_URL": address}, timeout=100))
