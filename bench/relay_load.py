#!/usr/bin/env python3
"""Loads our relay and its peers with the same crowds, one after another, and prints the figures as tables."""
import argparse
import contextlib
import itertools
import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from motion_proxy import HOST, bind_free_port

ROOT = Path(__file__).resolve().parent.parent
OURS, FLOOR, NATS, PYTHON = "cwo serve", "floor, 10 ms", "nats-server", "baseline_server.py"
EARLIER = "earlier cwo serve"
SECURE_CROWDS = ((100, 100), (100, 20), (1000, 20), (1500, 20), (2060, 20))
Figures = dict[str, float]


def print_row(cells: Sequence[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_heading(title: str, columns: Sequence[str]) -> None:
    print(f"\n{title}\n")
    print_row(columns)
    print_row(["---"] * len(columns))


def full_outfit() -> str:
    """The equipment and appearance of the sample session, as members of a packet."""
    row = json.loads((ROOT / "samples/session.jsonl").read_text().splitlines()[3])
    return json.dumps({key: row[key] for key in ("equippedItems", "appearance")}, separators=(",", ":"))[1:-1]


def wake_ups(pid: int) -> int:
    rows = (row for task in Path(f"/proc/{pid}/task").iterdir() for row in (task / "status").read_text().splitlines())
    return sum(int(row.split()[1]) for row in rows if "ctxt_switches" in row)


class Bench:
    def __init__(self, tree: Path, seconds: float, runs: int, earlier: Path | None = None) -> None:
        self.tree, self.seconds, self.runs, self.earlier = tree, seconds, runs, earlier

    @contextlib.contextmanager
    def server(self, name: str) -> Iterator[tuple[int, int]]:
        """Gives its port and process ID."""
        stream, datagrams = bind_free_port()
        with stream, datagrams:
            port = stream.getsockname()[1]
        with tempfile.TemporaryDirectory() as data:
            ours = ["--port", port, "--max-players", 4096, "--data", data, "--http", "off", "--no-discovery"]
            commands: dict[str, list[object]] = {
                OURS: [self.tree / "cwo", "serve", *ours],
                EARLIER: [self.earlier, "serve", *ours],
                FLOOR: [self.tree / "bench/floor", port, 10],
                NATS: ["nats-server", "--addr", HOST, "--port", port],
                PYTHON: [sys.executable, ROOT / "bench/baseline_server.py", port],
            }
            command = list(map(str, commands[name]))
            with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
                try:
                    while True:
                        with socket.socket() as probe:
                            if probe.connect_ex((HOST, port)) == 0:
                                break
                        if process.poll() is not None:
                            sys.exit(f"{' '.join(command)} failed")
                        time.sleep(0.05)
                    yield port, process.pid
                finally:
                    process.kill()

    def load(self, program: str, *arguments: object, core: int | None = None) -> Figures:
        pinned = [] if core is None else ["taskset", "--cpu-list", str(core)]
        command = [*pinned, str(self.tree / "bench" / program), *map(str, arguments)]
        figures: Figures = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        return figures

    def json_run(self, name: str, players: int, members: str) -> Figures:
        with self.server(name) as (port, pid):
            return self.load("crowd", "nats" if name == NATS else "json", port, pid, players, self.seconds, members)

    def json_tables(self, peers: Sequence[str] = (NATS, PYTHON)) -> None:
        print_heading(
            "JSON players in one cell",
            ["Players", "Packets", "Server", "Delivered", "CPU a delivery", "p99", "Core", "Memory", "To the floor"],
        )
        for players, members in ((16, ""), (100, ""), (300, ""), (100, full_outfit()), (300, full_outfit())):
            # Ours and the floor take turns, so that the machine's moods fall on both.
            turns = [{name: self.json_run(name, players, members) for name in (FLOOR, OURS)} for _ in range(self.runs)]
            results = {
                name: {key: statistics.median(turn[name][key] for turn in turns) for key in turns[0][name]}
                for name in (OURS, FLOOR)
            }
            results |= {name: self.json_run(name, players, members) for name in peers}
            for name, got in results.items():
                cpu, p99 = (got[key] / results[FLOOR][key] for key in ("cpu_ns_per_delivery", "p99_ms"))
                print_row(
                    [
                        players,
                        "dressed" if members else "bare",
                        name,
                        f"{got['delivered']:.1%}",
                        f"{got['cpu_ns_per_delivery'] / 1000:.2f} µs",
                        f"{got['p99_ms']:.1f} ms",
                        f"{got['cpu_share']:.0%}",
                        f"{got['peak_mib']:.0f} MiB",
                        f"CPU {cpu:.2f}, p99 {p99:.2f}" if name == OURS else "",
                    ]
                )

    def secure_table(self, crowds: Sequence[tuple[int, int]] = SECURE_CROWDS) -> None:
        print_heading(
            "The secure link, with the server held to one core",
            [
                "Players",
                "Group",
                "Server",
                "Sent",
                "Heard",
                "16th",
                "Slowest",
                "p99",
                "Core",
                "CPU a pose",
                "Pose",
                "Down",
            ]
            + ["Memory", "Generator"],
        )
        cores = sorted(os.sched_getaffinity(0))
        for (players, group), name in itertools.product(crowds, [OURS, EARLIER] if self.earlier else [OURS]):
            with self.server(name) as (port, pid):
                for task in Path(f"/proc/{pid}/task").iterdir():
                    os.sched_setaffinity(int(task.name), {cores[0]})
                got = self.load("secure_crowd", port, pid, players, group, self.seconds, core=cores[-1])
            print_row(
                [
                    players,
                    group,
                    name,
                    f"{got['sent_hz']} Hz",
                    got["fewest_heard"],
                    f"{got['sixteenth_hz']} Hz",
                    f"{got['slowest_hz']} Hz",
                    f"{got['p99_ms']:.1f} ms",
                    f"{got['cpu_share']:.0%}",
                    f"{got['cpu_ns_per_delivery'] / 1000:.2f} µs",
                    f"{got['bytes_per_pose']:.1f} B",
                    f"{got['most_kbit']:.0f} kbit/s",
                    f"{got['peak_mib']:.0f} MiB",
                    f"{got['generator_cpu_share']:.0%}",
                ]
            )

    def idle_table(self) -> None:
        print_heading("Idle, with 16 silent clients", ["Server", "Wake-ups a second"])
        for name in (OURS, FLOOR, NATS, PYTHON):
            with self.server(name) as (port, pid), contextlib.ExitStack() as clients:
                for _ in range(16):
                    client = clients.enter_context(socket.create_connection((HOST, port)))
                    client.sendall(b"CONNECT {}\r\n" if name == NATS else b"")
                time.sleep(1.5)
                before = wake_ups(pid)
                time.sleep(2)
                print_row([name, (wake_ups(pid) - before) / 2])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts",
        nargs="*",
        metavar="PART",
        help="json, secure and idle unless given; floor and largest are short forms of two",
    )
    parser.add_argument("--baseline", type=Path, help="an earlier cwo, to run beside ours on the secure link")
    parser.add_argument("--tree", type=Path, default=ROOT / "build/release", help="the build to measure")
    parser.add_argument("--seconds", type=float, default=5, help="measured in each run")
    parser.add_argument("--runs", type=int, default=3, help="of ours and the floor, whose medians are shown")
    options = parser.parse_args()
    bench = Bench(options.tree, options.seconds, options.runs, options.baseline)
    parts: dict[str, Callable[[], None]] = {
        "json": bench.json_tables,
        "secure": bench.secure_table,
        "idle": bench.idle_table,
        "floor": lambda: bench.json_tables(peers=()),
        "largest": lambda: bench.secure_table(SECURE_CROWDS[-1:]),
    }
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part called {unknown.pop()}")
    for part in options.parts or ("json", "secure", "idle"):
        parts[part]()


if __name__ == "__main__":
    main()
