"""Which address the invite names, and what a friend is told who cannot get in."""

import sys

from support.internet import INTERNET, INTERNET_6, Computer, InternetTest, Router, isolated

KEY = "A" * 43

# Claims the key that it is given when the local network is searched, and then greets as a server without any.
FALSE_SERVER = """
import json, select, socket, sys
asked, called = socket.socket(type=socket.SOCK_DGRAM), socket.create_server(("", 7777))
asked.bind(("", 7778))
answer = {"type": "discoverResponse", "protocol": "commonwealth-online", "version": 1, "name": "False", "port": 7777}
answer |= {"players": 0, "maxPlayers": 8, "instance": "false", "key": sys.argv[1]}
print("ready", flush=True)
while True:
    if asked in select.select([asked, called], [], [])[0]:
        asked.sendto(json.dumps(answer).encode(), asked.recvfrom(2048)[1])
    else:
        caller, _ = called.accept()
        caller.sendall(b'{"type":"welcome","playerId":1}\\n')
        print("called", flush=True)
"""


class Invites(InternetTest):
    def test_idle_adapters_give_way_to_the_homes(self):
        home, computer = Router(self, 1), Computer(self)
        computer.ip("link add docker0 type veth peer name unplugged", "address add 172.17.0.1/16 dev docker0")
        computer.ip("link add vboxnet0 type veth peer name guest", "address add 192.168.56.1/24 dev vboxnet0")
        computer.ip("link set docker0 up", "link set vboxnet0 up", "link set guest up")
        computer.plug("eth0", home)
        computer.ip("address add 192.168.1.20/24 dev eth0", "route add default via 192.168.1.1")
        server = self.host(computer, "--bind", "0.0.0.0")
        [invite] = self.api(server)["invites"]
        self.assertEqual((invite["invite"], invite["audience"]), (self.invite(server, "192.168.1.20:7777"), "home"))
        server.expect("For friends in this home")
        self.join(home.computer(21), invite["invite"], server)

    def test_computer_with_ipv6_alone_names_that(self):
        home = Router(self, 1, ipv6=True)
        computer = home.computer(20)
        computer.ip("address del 192.168.1.20/24 dev eth0")
        server = self.host(computer, "--bind", "::")
        self.assertEqual(self.join(home.computer(21), self.api(server)["invite"], server), f"{INTERNET_6}:1::21")

    def test_address_that_arrives_after_the_start_is_named_and_forwarded(self):
        home, computer = Router(self, 1, "PCP"), Computer(self)
        server = self.host(computer, "--forward")
        server.expect("warning: This computer is on no network yet", server.err)
        computer.plug("eth0", home)
        computer.ip("address add 192.168.1.20/24 dev eth0", "route add default via 192.168.1.1")
        self.invite(server, "192.168.1.20:7777")
        self.join(Router(self, 2).computer(20), self.invite(server, f"{INTERNET}.1:7777"), server)

    def test_friends_on_a_gaming_vpn_find_the_server(self):
        home = Router(self, 1)
        computer, friend = home.computer(20), home.computer(21)
        server = self.host(computer, "--bind", "0.0.0.0")
        friend.ip("address del 192.168.1.21/24 dev eth0")
        for own, other, bits in (("26.1.2.3", "26.200.0.9", 8), ("100.70.0.1", "100.101.0.9", 10)):
            computer.plug(f"vpn{bits}", home)
            computer.ip(f"address add {own}/{bits} dev vpn{bits}")
            friend.ip("address flush dev eth0", f"address add {other}/{bits} dev eth0")
            self.invite(server, f"{own}:7777")
            friend.cwo("discover", "--seconds", 2).expect(f"^{own}:7777 ")
        self.assertEqual([each["audience"] for each in self.api(server)["invites"]], ["home", "vpn", "vpn"])

    def test_friend_at_home_takes_only_the_server_with_the_invites_key(self):
        home = Router(self, 1)
        self.host(home.computer(19), "--bind", "0.0.0.0")
        server = self.host(home.computer(20), "--bind", "0.0.0.0", "--public-address", home.outside)
        friend = home.computer(21)
        home.nft(f"add rule inet filter input ip daddr {home.outside} drop")
        self.assertEqual(self.join(friend, self.api(server)["invite"], server), friend.address)
        stranger = friend.cwo("watch", f"cwo://{home.outside}:7777#{KEY}")
        stranger.expect("Cannot reach .* no answer", stranger.err)

    def test_false_answer_at_home_does_not_keep_a_friend_from_the_server(self):
        home = Router(self, 1)
        server = self.host(home.computer(20), "--bind", "0.0.0.0", "--public-address", home.outside)
        invite = self.api(server)["invite"]
        friend = home.computer(21)
        # An answer from the friend's own computer is tried first.
        false_server = self.start([*friend.inside, sys.executable, "-c", FALSE_SERVER, invite.partition("#")[2]])
        false_server.expect("ready")
        self.assertEqual(self.join(friend, invite, server), friend.address)
        false_server.expect("called")


class FailedJoins(InternetTest):
    def told(self, friend, invite, words):
        watch = friend.cwo("watch", invite)
        watch.expect(words, watch.err)

    def test_each_cause_is_named_with_its_remedy(self):
        home, friend = Router(self, 1), Router(self, 2).computer(20)
        server = self.host(home.computer(20), "--bind", "0.0.0.0")
        out_of_time = friend.cwo("watch", home.outside, "--seconds", 1)
        self.told(friend, self.api(server)["invite"], "192.168.1.20 is a home-network address.*--forward")
        self.told(friend, home.outside, "no answer.*forward.*firewall")
        self.assertEqual(out_of_time.finish(), 1)
        self.assertRegex(out_of_time.err[-1], "no answer.*forward.*firewall")
        home.nft("flush chain inet filter input")
        self.told(friend, home.outside, "refused.*no server is running on port 7777")
        self.told(friend, f"[{INTERNET_6}::1]", "IPv6")

    def test_blocked_udp_is_named_and_play_goes_on(self):
        home = Router(self, 1)
        server = self.host(home.computer(20), "--bind", "0.0.0.0")
        server.computer.nft("table inet wall { chain in { type filter hook input priority 0; udp dport 7777 drop; }; }")
        self.told(home.computer(21), "192.168.1.20", "UDP is blocked.*port 7777")
        self.assertEqual([each["link"] for each in self.api(server, "players")["players"]], ["tcp"])


load_tests = isolated(__name__, Invites, FailedJoins)
