#!/usr/bin/env python3
"""Bridges a server's chat to lines of text: it prints who comes, goes and speaks, and says each line that it is given.

    python3 samples/chat_bridge.py cwo pipe INVITE --password WORDS --name Bridge

The arguments are the command that joins the server. To reach another chat service, replace show() and speak()'s input.
"""

import json
import subprocess
import sys
import threading
from typing import IO


def show(text: str) -> None:
    # Players' text must not be able to steer the terminal.
    print("".join(letter if letter.isprintable() else "?" for letter in text), flush=True)


def speak(server: IO[str]) -> None:
    """Closing the pipe's input at the end makes it leave."""
    with server:
        for line in sys.stdin:
            if text := line.strip():
                print(json.dumps({"type": "event", "channel": "chat", "data": {"text": text}}), file=server, flush=True)


def main() -> int:
    sys.set_int_max_str_digits(0)  # Another mod's event may hold a number of any length.
    command = [*(sys.argv[1:] or ["cwo", "pipe"]), "--no-poses"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as pipe:
        assert pipe.stdout
        threading.Thread(target=speak, args=[pipe.stdin], daemon=True).start()
        names: dict[int, str] = {}
        for packet in map(json.loads, pipe.stdout):
            sender = packet.get("playerId")
            if packet["type"] == "transform" and sender not in names:
                names[sender] = packet.get("characterName", f"Player {sender}")
                show(f"* {names[sender]} is on")
            elif packet["type"] == "disconnect" and sender in names:
                show(f"* {names.pop(sender)} left")
            elif packet["type"] == "event" and packet["channel"] == "chat" and "to" not in packet:
                show(f"<{packet['name']}> {packet['data']['text']}")
            elif packet["type"] == "event" and packet["channel"] == "chat" and isinstance(packet["to"], int):
                show(f"({packet['name']} whispers) {packet['data']['text']}")
            elif packet["type"] == "announcement":
                show(f"* {packet['text']}")
            elif packet["type"] == "error":
                show(f"! {packet['message']}")
    return pipe.returncode


if __name__ == "__main__":
    sys.exit(main())
