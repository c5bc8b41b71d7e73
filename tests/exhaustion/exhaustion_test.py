"""A server that runs out of descriptors, or fills its disk in the middle of a recording."""

import os
import resource
import socket

from hosting.hosting import HostingTest, request
from support.json_client import PATIENCE, transform


class Exhaustion(HostingTest):
    def knock(self, port):
        caller = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.addCleanup(caller.close)
        return caller

    def test_without_descriptors_players_play_on_and_newcomers_get_in_once_there_are_some(self):
        server = self.host()
        sender, listener = self.connect(server), self.connect(server)
        limit = max(map(int, os.listdir(f"/proc/{server.popen.pid}/fd"))) + 4
        resource.prlimit(server.popen.pid, resource.RLIMIT_NOFILE, (limit, limit))
        *crowd, last = [self.knock(server.port) for _ in range(20)]
        server.expect("Cannot accept connections for now: Too many open files", server.err)
        crowd.append(self.knock(int(server.panel.rpartition(":")[2])))

        sender.send(transform(x=5))
        listener.expect(x=5)
        for caller in crowd:
            caller.close()
        self.assertIn(b'"welcome"', last.recv(100))
        self.assertEqual(request(server, "/healthz")[0], 200)
        self.assertEqual(server.stop(), 0)

    def test_disk_that_fills_ends_the_recording_and_what_was_written_still_replays(self):
        server = self.serve("--record", self.path("s.jsonl"))
        sender, listener = self.connect(server), self.connect(server)
        resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, (1000, 1000))
        for x in range(20):
            sender.send(transform(x=x))
        server.expect("Recording has stopped", server.err)
        sender.send(transform(x=99))
        listener.expect(x=99)

        whole_transforms = self.read("s.jsonl").count("\n") - 1
        self.assertIn(f" {whole_transforms} transforms", self.complete("replay", self.path("s.jsonl"), server.address))
        self.assertEqual(server.stop(), 0)
