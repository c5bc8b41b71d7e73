"""Discovery, default ports and bans by address. Broadcasts stay on a network that the test makes for itself."""

import json
import socket
import subprocess

from hosting import HostingTest
from support.json_client import PATIENCE
from support.processes import CWO, wait_for

HOLD = ["sh", "-c", "echo inside && exec sleep 600"]


class DiscoveryTest(HostingTest):
    def listing(self, *arguments, program=CWO):
        """What `cwo discover` prints. It is run again if a busy machine delays the answer past its wait."""

        def search():
            process = self.cwo("discover", "--seconds", 1, *arguments, program=program)
            return process.finish() == 0 and "\n".join(process.out)

        return wait_for(search, "a server to answer")


class Loopback(DiscoveryTest):
    def test_server_answers_the_agreed_request_and_nothing_else(self):
        server = self.cwo("serve", "--port", 0, "--http", "off", "--discovery-port", 0, "--name", "Sanctum")
        target = ("127.0.0.1", int(server.expect(r"^Discovery: UDP port (\d+)")[1]))
        port = int(server.expect(r"^Listening on \S+:(\d+)")[1])
        asker = self.enterContext(socket.socket(type=socket.SOCK_DGRAM))
        asker.bind(("127.0.0.1", 0))
        asker.settimeout(PATIENCE)
        for junk in [b"", b"\xff" * 9000, b'{"type":"discover"}']:
            asker.sendto(junk, target)
        asker.sendto(b'{"type":"discover","protocol":"commonwealth-online","version":1}', target)
        reply = json.loads(asker.recv(2048))
        self.assertEqual((reply["type"], reply["name"], reply["port"]), ("discoverResponse", "Sanctum", port))
        listing = self.listing(f"127.0.0.1:{target[1]}")
        self.assertRegex(listing, rf"\n127.0.0.1:{port} +0/100 +no +Sanctum\Z")
        self.assertRaises(BlockingIOError, lambda: (asker.setblocking(False), asker.recv(2048)))


class TwoComputers(DiscoveryTest):
    """Two network namespaces with one cable between them, and no other way out."""

    def setUp(self):
        super().setUp()
        if subprocess.run(["unshare", "--map-root-user", "--net", "true"], capture_output=True).returncode != 0:
            self.skipTest("this machine does not let a user make network namespaces")
        self.home, _ = self.computer(["unshare", "--map-root-user", "--net"])
        self.guest, guest_pid = self.computer([*self.home, "unshare", "--net"])
        self.ip(self.home, f"link add lan type veth peer name lan netns {guest_pid}")
        for computer, number in [(self.home, 1), (self.guest, 2)]:
            self.ip(computer, "link set lo up", "link set lan up", f"address add 192.168.77.{number}/24 brd + dev lan")

    def computer(self, unshare):
        holder = self.start([*unshare, *HOLD])
        holder.expect("inside")
        pid = holder.popen.pid
        return ["nsenter", f"--target={pid}", "--user", "--net", "--preserve-credentials"], pid

    def ip(self, computer, *commands):
        subprocess.run([*computer, "ip", "-batch", "-"], input="\n".join(commands) + "\n", text=True, check=True)

    def serve_at_home(self, *arguments):
        server = self.cwo("serve", *arguments, program=self.home + CWO)
        server.expect("^Invite:")
        return server

    def discover(self, computer):
        return [line.split()[0] for line in self.listing(program=computer + CWO).splitlines()[1:]]

    def assert_guest_finds_nothing(self, *arguments):
        error = self.complete("discover", "--seconds", 1, *arguments, program=self.guest + CWO, status=1)
        self.assertIn("No server answered", error)

    def test_open_server_is_found_once_from_either_computer(self):
        self.serve_at_home("--bind", "0.0.0.0").expect("^Invite: +cwo://192.168.77.1:7777#")
        self.assertEqual(self.discover(self.guest), ["192.168.77.1:7777"])
        self.assertEqual(self.discover(self.home), ["127.0.0.1:7777"])

    def test_server_on_one_address_is_found_at_that_address(self):
        self.ip(self.home, "address add 192.168.77.9/24 dev lan")
        self.serve_at_home("--bind", "192.168.77.9")
        self.assertEqual(self.discover(self.guest), ["192.168.77.9:7777"])

    def test_loopback_server_keeps_to_itself_and_a_second_only_warns_of_the_default_ports(self):
        self.serve_at_home().expect("^Panel: +http://127.0.0.1:7780/#")
        self.assert_guest_finds_nothing()
        second = self.serve_at_home("--port", 7800)
        second.expect("warning: The panel cannot listen on 127.0.0.1:7780", second.err)
        second.expect("warning: .*UDP port 7778 is in use", second.err)

    def test_address_from_the_internet_gets_no_answer_and_can_be_banned(self):
        for computer, number in [(self.home, 1), (self.guest, 2)]:
            self.ip(computer, f"address add 203.0.113.{number}/24 dev lan")
        server = self.serve_at_home("--bind", "::")
        self.assert_guest_finds_nothing("203.0.113.1")

        join = ["bot", "203.0.113.1", "--name", "Mallory"]
        self.cwo(*join, "--plain", program=self.guest + CWO)
        server.expect("Mallory", server.err)
        done = self.complete("admin", "ban", "Mallory", "griefing", "--address", program=self.home + CWO)
        self.assertEqual(done, "Banned Mallory and the address 203.0.113.2.")
        server.kill()
        self.serve_at_home("--bind", "0.0.0.0")
        self.assertIn("griefing", self.complete(*join, program=self.guest + CWO, status=1))
