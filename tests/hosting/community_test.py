"""Approval, the history, moderators and reloading, through `cwo admin` and real clients."""

import http.server
import json
import os
import signal
import subprocess
import threading

from hosting import HostingTest, api, player_named, request
from support.json_client import transform
from support.processes import CWO, free_port, wait_for


class CommunityTest(HostingTest):
    def bot(self, server, name, key=None):
        return self.cwo("bot", server.address, "--name", name, "--identity", self.path(f"{key or name}.key"))


class People(CommunityTest):
    def test_newcomer_is_let_in_once_and_a_new_key_waits_under_a_tag(self):
        server = self.host("--approval", "--motd", "Be kind")
        bot = self.bot(server, "José")
        wait_for(lambda: "José" in self.admin(server, "waiting"))
        self.assertEqual(api(server, "players")["players"], [])
        self.assertEqual(self.admin(server, "allow", "JOSÉ"), "Allowed José.")
        bot.expect("Be kind", bot.err)
        server.stop()

        server = self.host("--approval")
        self.bot(server, "José", "another")
        wait_for(lambda: "José#" in self.admin(server, "waiting"))
        self.assertIn("Several players", self.admin(server, "allow", "José", status=1))
        bot.stop()
        bot = self.bot(server, "José")
        identity = player_named(server, "José")["identity"]
        self.assertIn("put out", self.admin(server, "disallow", "key:" + identity))
        self.assertEqual(bot.finish(), 1)

    def test_nuisance_who_quit_is_banned_from_the_history_after_a_restart(self):
        server = self.host()
        nate, nuisance = self.bot(server, "Nate"), self.bot(server, "Nate Two")
        for bot, name in ((nate, "Nate"), (nuisance, "Nate Two")):
            player_named(server, name)
            bot.stop()
        server.stop()

        server = self.host()
        self.assertRegex(self.admin(server, "history", "two"), r"\ANAME .*\nNate Two +away .* 127.0.0.1 +key:\S{43}\Z")
        self.assertIn('"Nate" or "Nate Two"', self.admin(server, "ban", "Nate", "Two", status=1))
        self.assertEqual(self.admin(server, "ban", "Nate", "Two", "--reason", "spam"), "Banned Nate Two.")
        self.assertEqual(self.bot(server, "Nate Two").finish(), 1)
        self.assertEqual(self.admin(server, "allow", "Nate", "Two"), "Allowed Nate Two. They are still banned.")
        self.assertIn("at a time", self.admin(server, "ban", "203.0.113.9", "203.0.113.10", status=1))
        self.assertIn("banlist", self.admin(server, "banlist", status=2))
        self.assertIn("add, list or remove", self.admin(server, "moderator", status=2))

    def test_list_of_players_shows_who_is_muted_or_has_frozen(self):
        server = self.host()
        bot = self.bot(server, "Ada")
        self.admin(server, "mute", player_named(server, "Ada")["person"])
        bot.popen.send_signal(signal.SIGSTOP)
        self.addCleanup(bot.popen.send_signal, signal.SIGCONT)
        wait_for(lambda: player_named(server, "Ada")["silentMs"] > 3000)
        self.assertRegex(self.admin(server, "players"), r"Ada .* silent for \d+ s.*, muted\Z")

    def test_moderators_orders_are_on_record_and_their_link_can_be_revoked(self):
        server = self.host()
        link = self.admin(server, "moderator", "add", "Piper").splitlines()[-1]
        player = self.connect(server)
        player.send(transform(characterName="[AFK]"))
        player_named(server, "[AFK]")
        self.complete("admin", "--panel", link, "tell", "[AFK]", "wake", "up")
        self.assertIn("wake up", player.expect("announcement")["text"])
        self.assertNotIn("127.0.0.1", self.complete("admin", "--panel", link, "players"))
        self.assertIn("Piper", self.admin(server, "moderator", "list"))
        self.admin(server, "moderator", "remove", "Piper")
        self.assertIn("revoked", self.complete("admin", "--panel", link, "players", status=1))
        server.kill()
        self.assertRegex(self.admin(self.host(), "actions"), r"Piper +Told \[AFK\]\. +- +wake up")

    def test_ban_through_one_server_comes_to_hold_on_another_with_the_same_folder(self):
        first, second = self.host(), self.host()
        bot = self.bot(second, "Mallory")
        self.admin(first, "ban", player_named(second, "Mallory")["person"])
        self.assertEqual(bot.finish(), 1)


class Settings(CommunityTest):
    def test_reload_drops_nobody_and_flags_and_the_environment_still_win(self):
        config = self.write("server.toml", "motd = 'Old'\n")
        server = self.host("--config", config, "--name", "Flag", env={**os.environ, "CWO_PASSWORD": "secret"})
        self.cwo("bot", server.address, "--name", "Ada", "--password", "secret", "--data", self.path("ada"))
        number = player_named(server, "Ada")["playerId"]
        self.write("server.toml", "motd = 'New'\nname = 'File'\napproval = true\nshare_sky = true\n")
        said = self.admin(server, "reload")
        self.assertEqual(said, "Reloaded, and changed approval, motd. Restart the server to change share_sky.")
        self.write("server.toml", "motd = 'Bad'\npassword = hello\n")
        self.assertRegex(
            self.admin(server, "reload", status=1), "Nothing was changed.*line 2: password: put the text in"
        )
        now = api(server, "server")
        self.assertEqual((now["motd"], now["name"], now["passworded"]), ("New", "Flag", True))
        self.assertEqual(player_named(server, "Ada")["playerId"], number)

    def test_service_keeps_its_token_quiet_and_is_sent_its_new_config(self):
        copy = self.write("credentials/server.toml", "")
        config = self.write("server.toml", f"# {'x' * 9000}\nmotd = 'New'\n")
        address = f"127.0.0.1:{free_port()}"
        environment = {**os.environ, "CREDENTIALS_DIRECTORY": self.path("credentials")}
        log = self.path("server.log")
        server = self.serve("--config", copy, "--http", address, "--no-print-token", "--log-file", log, env=environment)
        server.expect("cwo admin link")
        server.link = self.complete("admin", "link", "--data", self.path("server"), "--http", address)
        self.assertIn("systemctl reload", self.admin(server, "reload", status=1))
        self.assertEqual(self.admin(server, "reload", "--from", config), "Reloaded, and changed motd.")
        self.connect(server).expect("announcement", text="New")
        server.stop()
        self.assertIn("changed motd", self.read("server.log"))
        self.assertNotIn(server.link.split("#")[1], "\n".join([*server.out, *server.err, self.read("server.log")]))

    def test_check_names_what_is_wrong_and_makes_nothing(self):
        check = ["serve", "--check", "--data", self.path("data")]
        self.assertIn("good", self.complete(*check))
        self.assertFalse(os.path.exists(self.path("data")))
        self.assertIn("line 1", self.complete(*check, "--config", self.write("bad.toml", "port = 'x'"), status=2))
        self.write("data/bans.toml", "format = 1\n[[ban]]\naddress = '203.0.113.9'\nexpires = 2027\n")
        self.assertIn("bans.toml, line 4", self.complete(*check, status=1))

    def test_ban_list_that_is_mounted_alone_is_written(self):
        outside, inside = self.write("outside.toml", "format = 1 # Ours\n"), self.write("server/bans.toml", "")
        mounted = ["unshare", "-rm", "sh", "-c", 'mount --bind "$0" "$1" && shift && exec "$@"', outside, inside]
        if subprocess.run([*mounted, "true"], capture_output=True).returncode != 0:
            self.skipTest("this user cannot make a mount namespace")
        self.admin(self.host(program=[*mounted, *CWO]), "ban", "203.0.113.9")
        self.assertRegex(self.read("outside.toml"), r"(?s)# Ours.*203\.0\.113\.9")

    def test_admin_follows_a_proxys_path_and_names_its_error_page(self):
        server = self.host()

        class Proxy(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                passed = self.path.startswith("/sub/")
                token = self.headers["Authorization"]
                status, text = request(server, self.path[4:], Authorization=token) if passed else (502, "<html>")
                self.send_response(status)
                self.send_header("Content-Type", "application/json" if passed else "text/html")
                self.end_headers()
                self.wfile.write(text.encode())

            def log_message(self, *_):
                pass

        proxy = http.server.HTTPServer(("127.0.0.1", 0), Proxy)
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        self.addCleanup(proxy.server_close)
        self.addCleanup(proxy.shutdown)
        site = f"http://127.0.0.1:{proxy.server_port}"
        for path in ("/sub/", "/sub"):
            answer = self.complete("admin", "--panel", f"{site}{path}#{server.token}", "--json", "players")
            self.assertEqual(json.loads(answer), {"players": []})
        self.assertIn("HTTP 502", self.complete("admin", "--panel", f"{site}/#{server.token}", "players", status=1))
