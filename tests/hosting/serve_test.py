"""`cwo serve`: its flags, config, data folder, console and open pages."""

import fcntl
import os
import re
import signal
import socket
import subprocess
from pathlib import Path

from hosting import HostingTest, api, player_named, request
from support.json_client import PATIENCE, JsonClient, transform
from support.processes import CWO, SOURCE_DIR, free_port, wait_for

QUIET = ["--port", "0", "--http", "off", "--no-discovery"]


class Starting(HostingTest):
    def test_banner_gives_the_invite_and_says_that_friends_cannot_join(self):
        server = self.host()
        server.expect(f"^Listening on {server.address} ")
        server.expect("warning: Only this computer can join.*--bind 0.0.0.0", server.err)
        self.assertEqual(api(server, "server")["invite"], server.invite)

    def test_key_and_token_outlast_a_restart_and_either_signal_exits_cleanly(self):
        first = self.host()
        client = self.connect(first)
        self.assertEqual(first.stop(signal.SIGINT), 0)
        client.expect("error", code="shutdown")
        second = self.host(port=first.port)
        self.assertEqual((second.invite, second.token), (first.invite, first.token))
        self.assertEqual(second.stop(signal.SIGTERM), 0)

    def test_closed_terminal_stops_it_cleanly_unless_under_nohup(self):
        server = self.serve(program=["env", "--default-signal=HUP", *CWO])
        client = self.connect(server)
        self.assertEqual(server.stop(signal.SIGHUP), 0)
        client.expect("error", code="shutdown")
        lasting = self.serve(program=["nohup", *CWO])
        sender, listener = self.connect(lasting), self.connect(lasting)
        lasting.popen.send_signal(signal.SIGHUP)
        for step in range(20):
            sender.send(transform(x=step))
            listener.expect(x=step)

    def test_password_may_come_from_the_environment_but_a_flag_wins(self):
        environment = {**os.environ, "CWO_PASSWORD": "nuka", "XDG_STATE_HOME": self.folder}
        self.serve(env=environment).expect("with a password")
        server = self.serve("--password", "cola", env=environment)
        self.assertEqual(self.cwo("watch", server.address, env=environment).finish(), 1)

    def test_every_command_has_the_same_limit_on_a_password(self):
        longest = "p" * 1024
        self.cwo("watch", self.serve("--password", longest).address, "--password", longest).expect("secure link")
        environment = {**os.environ, "CWO_PASSWORD": longest + "p", "XDG_STATE_HOME": self.folder}
        nobody = f"127.0.0.1:{free_port()}"
        for command in (["serve", *QUIET], ["watch", nobody], ["bot", nobody], ["replay", "absent.jsonl", nobody]):
            with self.subTest(command[0]):
                self.assertIn("at most 1024", self.complete(*command, "--password", longest + "p", status=2))
                self.assertIn("at most 1024", self.complete(*command, env=environment, status=2))

    def test_ban_on_what_is_no_address_is_named(self):
        self.write("bans.toml", 'format = 1\n[[ban]]\naddress = "192.168.1.0/24"\n')
        error = self.complete("serve", *QUIET, "--data", self.folder, status=1)
        self.assertRegex(error, "bans.toml, line 3.*one IPv4 address")

    def test_invite_takes_the_public_address(self):
        server = self.serve("--public-address", "play.example")
        self.assertTrue(server.invite.startswith(f"cwo://play.example:{server.port}#"))
        self.assertTrue(self.serve("--public-address", "[2001:db8::1]:9").invite.startswith("cwo://[2001:db8::1]:9#"))

    def test_taken_port_is_one_line_and_leaves_the_running_recording_alone(self):
        record = ["--record", self.path("s.jsonl")]
        running = self.serve(*record)
        wait_for(lambda: self.read("s.jsonl"))
        error = self.complete("serve", "--port", running.port, *QUIET[2:], *record, status=1)
        self.assertRegex(error, rf"\Acwo: Port {running.port} is already in use.*--port\.\Z")
        self.assertFalse(os.path.exists(self.path("s.1.jsonl")))

    def test_chosen_panel_address_must_be_free(self):
        taken = self.host().panel.removeprefix("http://")
        error = self.complete("serve", "--port", 0, "--no-discovery", "--http", taken, status=1)
        self.assertIn(f"{taken}: the port is in use", error)

    def test_last_of_a_switch_and_its_opposite_wins(self):
        self.assertIn("sky", api(self.host("--no-share-sky", "--share-sky"), "server"))
        self.assertNotIn("sky", api(self.host("--share-sky", "--no-share-sky"), "server"))
        self.assertIn("share-sky", self.complete("serve", *QUIET, "--share-sky=false", status=2))

    def test_bad_flag_is_named(self):
        for flag, value in [
            ("--max-players", "0"),
            ("--max-players", "1e2"),
            ("--discovery-port", "65536"),
            ("--bind", "127.0.0.1:7777"),
            ("--bind", "127.0.0"),
            ("--public-address", "http://x"),
            ("--log-level", "loud"),
            ("--record", "~/s.jsonl"),
            ("--name", "x" * 65),
        ]:
            with self.subTest(flag=flag, value=value):
                self.assertIn(flag, self.complete("serve", *QUIET, flag, value, status=2))

    def test_damaged_file_is_named_and_left_alone(self):
        for name in ["server.key", "panel.token", "bans.toml"]:
            with self.subTest(name):
                file = self.write(f"{name}-data/{name}", "format = 1\nsecr")
                arguments = ["--port", 0, "--http", 0, "--no-discovery", "--data", os.path.dirname(file)]
                self.assertIn(f"Damaged file {file}, line 2", self.complete("serve", *arguments, status=1))
                self.assertEqual(self.read(file), "format = 1\nsecr")


class Config(HostingTest):
    def test_notepads_file_is_read_and_a_flag_wins_wherever_it_stands(self):
        text = 'name = "Zoë"\r\nmax_players = 5\r\nshare_sky = true\r\npassword = "x"\r\nrecord = "s.jsonl"\r\n'
        config = self.write("Иван/server.toml", text, "utf-16")
        about = api(self.host("--max-players", 7, "--config", config, "--no-share-sky"), "server")
        self.assertEqual((about["name"], about["maxPlayers"], about["passworded"]), ("Zoë", 7, True))
        self.assertNotIn("sky", about)
        self.assertTrue(os.path.exists(self.path("Иван/s.jsonl")))

    def test_misspelt_password_never_opens_a_server(self):
        config = self.write("server.toml", '# Ours\n\npasword = "trustno1"\n')
        error = self.complete("serve", *QUIET, "--config", config, status=2)
        self.assertEqual(error, f'cwo: {config}, line 3: unknown key "pasword". Did you mean "password"?')
        self.assertIn("no such file", self.complete("serve", *QUIET, "--config", self.path("none"), status=2))

    def test_example_has_every_flag_and_each_of_its_values_is_valid(self):
        example = Path(SOURCE_DIR, "packaging/server.toml").read_text()
        flags = set(re.findall(r"^  --([\w-]+)", self.complete("serve", "--help"), re.M)) - {"config"}
        self.assertEqual({key.replace("_", "-") for key in re.findall(r"^#(\w+) =", example, re.M)}, flags)
        manual = Path(SOURCE_DIR, "docs/server.md").read_text()
        self.assertEqual([flag for flag in flags if f"`--{flag}`" not in manual], [])
        server = self.host("--config", self.write("all.toml", re.sub(r"^#(?=\w+ =)", "", example, flags=re.M)))
        self.assertIn("play.example.org", server.invite)


class Running(HostingTest):
    def test_metrics_satisfy_promtool_and_count_what_happened(self):
        server = self.host()
        self.connect(server).send(transform(characterName="Ada"))
        player_named(server, "Ada")
        status, text = request(server, "/metrics")
        check = subprocess.run(["promtool", "check", "metrics"], input=text, capture_output=True, text=True)
        self.assertEqual((status, check.returncode, check.stderr.strip()), (200, 0, ""))
        self.assertIn("\ncwo_packets_received_total 1\n", text)
        self.assertNotRegex(text, r"Ada|127\.0")

    def test_metrics_and_the_log_give_each_players_loss_and_jitter_both_ways(self):
        server = self.host()
        bots = self.cwo("bot", server.address, "--count", 2)
        series = [
            f'cwo_player_{name}{{player="1",direction="{direction}"}} 0.'
            for name in ("loss_ratio", "jitter_seconds")
            for direction in ("to_player", "from_player")
        ]
        wait_for(lambda: all(each in request(server, "/metrics")[1] for each in series))
        bots.stop()
        server.expect(r"Player 1's link: \d+% lost and \d+ ms of jitter to them, \d+% and \d+ ms from them", server.err)

    def test_only_the_token_and_our_own_origin_open_the_api(self):
        server = self.host()
        bearer = f"Bearer {server.token}"
        self.assertEqual(request(server, "/healthz"), (200, "ok\n"))
        self.assertEqual(request(server, "/api/players")[0], 401)
        self.assertEqual(request(server, "/api/players", Authorization=bearer, Origin=server.panel)[0], 200)
        self.assertEqual(request(server, "/api/players", Authorization=bearer, Origin="http://a.example")[0], 403)

    def test_browsers_that_never_read_hold_up_no_player(self):
        server = self.host()
        for _ in range(4):
            browser = self.enterContext(socket.create_connection(("127.0.0.1", int(server.panel.split(":")[2]))))
            browser.sendall(b"GET /leaflet.min.js HTTP/1.1\r\n\r\n" * 200)
        sender, listener = self.connect(server), self.connect(server)
        sender.send(transform(x=5))
        listener.expect(x=5)
        self.assertEqual(server.stop(), 0)

    def test_console_that_nobody_reads_stalls_neither_the_relay_nor_the_exit(self):
        unread, console = os.pipe()
        self.addCleanup(os.close, unread)
        os.write(console, bytes(fcntl.fcntl(console, fcntl.F_GETPIPE_SZ)))
        port = free_port()
        command = [*CWO, "serve", "--port", str(port), *QUIET[2:], "--data", self.folder]
        server = self.enterContext(subprocess.Popen(command, stdout=console, stderr=console))
        self.addCleanup(server.kill)
        os.close(console)

        def join():
            try:
                return JsonClient(port)
            except ConnectionRefusedError:
                return None

        listener = wait_for(join)
        self.addCleanup(listener.close)
        for number in range(20):
            visitor = JsonClient(port)
            visitor.send(transform(characterName=f"Visitor {number}"))
            listener.expect(characterName=f"Visitor {number}")
            visitor.close()
        server.terminate()
        self.assertEqual(server.wait(PATIENCE), 0)

    def test_numbers_ignore_the_locale(self):
        subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", self.path("de_DE")], check=True)
        german = {**os.environ, "LOCPATH": self.folder, "LC_ALL": "de_DE", "XDG_STATE_HOME": self.folder}
        self.assertEqual(subprocess.check_output(["locale", "decimal_point"], env=german), b",\n")
        server = self.host("--max-players", 1000, env=german)
        track = self.write("track.jsonl", '{"type":"transform","x":1234.5,"y":0,"z":0,"angleZ":0,"cellId":"A"}')
        self.cwo("replay", track, server.address, "--speed", "0.5", "--loop", env=german)
        wait_for(lambda: [each for each in api(server, "positions")["positions"] if each.get("x") == 1234.5])
        self.assertRegex(request(server, "/metrics")[1], r"(?s)cwo_start_time_seconds \d+\.\d+\n.*max_players 1000\n")


class Pasting(HostingTest):
    def test_invite_with_its_password_is_joined_as_pasted_and_never_repeated(self):
        server = self.serve("--password", "pässwort")
        invite = server.invite.replace("//", "//:p%C3%A4sswort@")
        watch = self.cwo(
            "watch",
            f"<{invite[:-9]}\n{invite[-9:]}\u200b>.",
            "--data",
            self.folder,
            env=os.environ | {"CWO_PASSWORD": "old"},
        )
        watch.expect("Connected")
        refusal = self.complete("watch", invite[:-1], status=2)
        self.assertIn("cut short", refusal)
        refusal += self.complete("serve", invite, status=2) + self.complete("replay", invite, status=1)
        for cut in (invite.index("sswort"), invite.index("@")):
            refusal += self.complete("serve", invite[:cut], invite[cut:], status=2)
        self.assertNotIn("sswort", "".join([refusal, *watch.out, *watch.err, *server.out, *server.err]))

    def test_public_address_is_mended_or_refused_at_once(self):
        self.assertIn("cwo://127.0.0.1:9#", self.serve("--public-address", "127.0.0.1\uff1a9").invite)
        self.assertIn("write the port once", self.complete("serve", "--public-address", "a.org:7:7", status=2))
        self.assertIn("all four numbers", self.complete("serve", "--public-address", "7777", status=2))
