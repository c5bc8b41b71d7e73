#!/usr/bin/env python3
"""Soaks a real server on loopback: 200 bots come, go and die, and for 45 s of each minute pests join them.

It checks that honest players do not suffer and that the server's memory and descriptors stay flat, and exits 1 if not.
"""
import argparse
import contextlib
import itertools
import multiprocessing
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from soak_pests import CELL, HOST, pester
from soak_witnesses import Series, Witnesses

GROUPS, GROUP_SIZE, PLAIN_GROUPS = 20, 10, 2
CALM_SECONDS, PEST_SECONDS, CHURN_SECONDS = 15, 45, 3
FROZEN_SECONDS = 25  # Longer than the server waits for a silent client.
MAX_GROWTH_MIB = 2
REMEMBERED_VISITS = 8192  # The most whose player numbers the server keeps.
SETTLING_SECONDS = 12  # Longer than the server waits to give freed memory back.
# Signs in the server's log that each kind of trouble really reached it.
EXPECTED_DEPARTURES = ["Too many packets", "A line is too long", "it stopped reading", "The client went silent"]

Span = tuple[float, float]


def give_way(pid: int | None) -> None:
    """Bots and pests would have machines of their own, so they should not take the server's turn on this one."""
    if pid is not None:
        os.setpriority(os.PRIO_PROCESS, pid, 19)


class Programs(contextlib.ExitStack):
    """Starts `cwo` with its log in a scratch folder, and kills whatever is left at the end."""

    def __init__(self, cwo: Path) -> None:
        super().__init__()
        self.cwo = cwo
        self.running: list[subprocess.Popen[bytes]] = []
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))

    def start(self, command: str, *arguments: object, stdout: int = subprocess.DEVNULL) -> "subprocess.Popen[bytes]":
        with open(self.folder / f"{command}.log", "ab") as log:
            words = [self.cwo, command, "--data", self.folder, *arguments]
            process = self.enter_context(subprocess.Popen(list(map(str, words)), stdout=stdout, stderr=log))
        self.running = [each for each in self.running if each.poll() is None] + [process]  # Reaps those that ended.
        self.callback(process.kill)
        return process

    def log(self, command: str) -> str:
        return (self.folder / f"{command}.log").read_text()


class Crowd:
    """Bots in groups, each a process with a cell of its own. The last group shares the witnesses' cell."""

    def __init__(self, programs: Programs, address: str) -> None:
        self.programs, self.address = programs, address
        self.groups = [self._start(index) for index in range(GROUPS)]
        self.frozen: list[tuple[float, subprocess.Popen[bytes]]] = []
        self.turns = zip(itertools.cycle(range(GROUPS)), itertools.cycle([signal.SIGTERM, signal.SIGKILL] * 3 + [None]))
        self.unasked_exits = 0

    def _start(self, index: int) -> "subprocess.Popen[bytes]":
        cell = CELL if index == GROUPS - 1 else f"{0x100000 + index:X}"
        link = ["--plain"] if index < PLAIN_GROUPS else []
        group = self.programs.start("bot", self.address, "--count", GROUP_SIZE, "--cell", cell, *link)
        give_way(group.pid)
        return group

    def churn(self) -> None:
        """One group leaves, is killed, or freezes as if its cable were cut; a new one takes its place."""
        index, fate = next(self.turns)
        group = self.groups[index]
        self.unasked_exits += group.poll() is not None
        group.send_signal(fate or signal.SIGSTOP)
        if fate is None:
            self.frozen.append((time.time() + FROZEN_SECONDS, group))
        self.groups[index] = self._start(index)
        while self.frozen and self.frozen[0][0] < time.time():
            self.frozen.pop(0)[1].kill()

    def churn_for(self, seconds: int) -> Span:
        began = time.time()
        for turn in range(1, seconds // CHURN_SECONDS + 1):
            self.churn()
            time.sleep(max(0, began + turn * CHURN_SECONDS - time.time()))
        return began, time.time()

    def leave(self) -> None:
        for group in self.groups + [frozen for _, frozen in self.frozen]:
            group.kill()


def count_joins(log: str) -> int:
    return len(re.findall(r"Player \d+ connected", log))


def fill_history(programs: Programs, address: str) -> None:
    """A server grows until it remembers all the visits that it may, which would pass for a leak or hide one."""
    while count_joins(programs.log("serve")) < REMEMBERED_VISITS + GROUPS * GROUP_SIZE:
        visits = [programs.start("bot", address, "--count", 40, "--seconds", 0.5, "--cell", cell) for cell in "123"]
        if any([visit.wait() for visit in visits]):
            sys.exit(f"The bots that fill the history failed:\n{programs.log('bot')[-2000:]}")
    time.sleep(SETTLING_SECONDS)


@dataclass
class Usage:
    mib: float
    peak_mib: float  # Since the reading before. A reading alone catches a frozen group's backlog only by chance.
    descriptors: int
    cpu_seconds: float
    queued_seconds: float  # Ready to run, with no core free. When it is large, the delays are the machine's.

    @staticmethod
    def of(pid: int) -> "Usage":
        process = Path(f"/proc/{pid}")
        status = dict(line.split(":", 1) for line in (process / "status").read_text().splitlines())
        mib, peak = (int(status[key].split()[0]) / 1024 for key in ("VmRSS", "VmHWM"))
        (process / "clear_refs").write_text("5")  # Starts the peak afresh.
        threads = [path.read_text().split() for path in process.glob("task/*/schedstat")]
        cpu, queued = (sum(int(thread[field]) for thread in threads) / 1e9 for field in (0, 1))
        return Usage(mib, peak, len(os.listdir(process / "fd")), cpu, queued)


def check(held: bool, finding: str) -> bool:
    print("ok    " if held else "FAILED", finding)
    return held


def check_delay(name: str, series: Series, calm: list[Span], pestered: list[Span]) -> bool:
    usual, usual_tail, under, under_tail = (series.percentile(p, s) for s in (calm, pestered) for p in (0.5, 0.99))
    return check(
        under <= usual * 1.25 + 5 and under_tail <= usual_tail * 1.5 + 10,
        f"{name}, median and p99: {usual:.1f} and {usual_tail:.1f} ms in the calm,"
        f" {under:.1f} and {under_tail:.1f} ms beside pests",
    )


def check_players(witnesses: Witnesses, programs: Programs, crowd: Crowd) -> list[bool]:
    sent, received = witnesses.sent, witnesses.received()
    frames, hidden = len(witnesses.proxy_lag.samples), witnesses.hidden_frames
    losses = Counter(re.findall(r": ([^:\n]+)\. Trying again", programs.log("bot") + programs.log("watch")))
    log = programs.log("serve")
    joined = count_joins(log) - 2  # The walker and the reader are still there.
    departures = witnesses.departures
    reasons = Counter(re.findall(r"Player \d+ left: (?:the server said: )?([^:.\n]+)", log))
    return [
        check(sent == received, f"{len(received)} of the walker's {len(sent)} packets arrived, in order"),
        check(frames > 0 and hidden == 0, f"the walker's proxy was hidden in {hidden} of {frames + hidden} frames"),
        check(not losses, f"{losses.total()} honest clients lost their connection {dict(losses) or ''}"),
        check(crowd.unasked_exits == 0, f"{crowd.unasked_exits} groups of bots were refused or crashed"),
        check(len(departures) == len(set(departures)) == joined, f"{len(departures)} disconnects for {joined} leavers"),
        check(all(reasons[each] for each in EXPECTED_DEPARTURES), f"the server's reasons: {dict(reasons)}"),
    ]


def check_growth(name: str, early: float, late: float) -> bool:
    return check(late <= early + MAX_GROWTH_MIB, f"{name}: {early:.1f} MiB in the first third, {late:.1f} in the last")


def check_usage(idle: Usage, minutes: list[Usage], end: Usage) -> list[bool]:
    third = len(minutes) // 3
    ends = (minutes[:third], minutes[-third:])
    most = max(usage.descriptors for usage in minutes)
    allowed = idle.descriptors + (GROUPS + 4) * GROUP_SIZE  # With frozen groups, and one on its way out.
    return [
        check_growth("most memory", *(max(usage.peak_mib for usage in part) for part in ends)),
        check_growth("least memory", *(min(usage.mib for usage in part) for part in ends)),
        check(
            most <= allowed and end.descriptors == idle.descriptors,
            f"descriptors: {idle.descriptors} before, at most {most} in a calm, {end.descriptors} after",
        ),
    ]


def soak(programs: Programs, minutes: int) -> bool:
    options = ["--port", 0, "--max-players", 400, "--http", "off", "--no-discovery", "--share-sky"]
    server = programs.start("serve", *options, stdout=subprocess.PIPE)
    port = next(int(found[1]) for line in server.stdout or [] if (found := re.search(rb"cwo://\S+:(\d+)#", line)))
    witnesses = Witnesses(port)
    fill_history(programs, f"{HOST}:{port}")
    idle = Usage.of(server.pid)
    watcher = programs.start("watch", f"{HOST}:{port}", "--frames", "--cell", CELL, stdout=subprocess.PIPE)
    threading.Thread(target=witnesses.watch, args=[watcher.stdout], daemon=True).start()
    crowd = Crowd(programs, f"{HOST}:{port}")
    crowd.churn_for(2 * CHURN_SECONDS)

    calm, pestered, usages, pests_ran = [], [], [], True
    print("minute   MiB  peak  descriptors  server CPU s  queued s  packet p99 ms: pests    calm", flush=True)
    for minute in range(1, minutes + 1):
        # In a process of their own, so that they cannot hold up the witnesses' threads.
        pests = multiprocessing.get_context("spawn").Process(target=pester, args=(port, PEST_SECONDS - 1), daemon=True)
        pests.start()
        give_way(pests.pid)
        pestered.append(crowd.churn_for(PEST_SECONDS))
        pests.join()
        pests_ran = pests_ran and pests.exitcode == 0
        calm.append(crowd.churn_for(CALM_SECONDS))
        if server.poll() is not None:
            return check(False, f"the server ended with {server.returncode}:\n{programs.log('serve')[-2000:]}")
        usages.append(usage := Usage.of(server.pid))
        tails = "".join(f"{witnesses.packet_delay.percentile(0.99, spans[-1:]):8.1f}" for spans in (pestered, calm))
        times = f"{usage.cpu_seconds:14.1f}{usage.queued_seconds:10.1f}"
        print(f"{minute:6}{usage.mib:6.1f}{usage.peak_mib:6.1f}{usage.descriptors:13}{times}{tails:>30}", flush=True)

    witnesses.walking = False
    crowd.leave()
    watcher.kill()
    time.sleep(5)
    checks = [
        check(pests_ran, "the pests ran to the end of every spell"),
        check_delay("a JSON packet's delay", witnesses.packet_delay, calm, pestered),
        check_delay("a proxy's lag on the secure link", witnesses.proxy_lag, calm, pestered),
        *check_players(witnesses, programs, crowd),
        *check_usage(idle, usages, Usage.of(server.pid)),
    ]
    server.terminate()
    return check(server.wait(30) == 0, f"the server stopped with status {server.returncode}") and all(checks)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cwo", type=Path, default=Path(__file__).parent.parent / "build/release/cwo")
    parser.add_argument("--minutes", type=int, default=15, help="at least 3 (15)")
    arguments = parser.parse_args()
    if arguments.minutes < 3:
        parser.error("--minutes must be at least 3, to tell a trend")
    if not arguments.cwo.is_file():
        parser.error(f"there is no {arguments.cwo}: run scripts/build")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with Programs(arguments.cwo) as programs:
        held = soak(programs, arguments.minutes)
    return 0 if held else 1


if __name__ == "__main__":
    sys.exit(main())
