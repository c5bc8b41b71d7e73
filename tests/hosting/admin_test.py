"""`cwo admin` against a real server, and bans that outlast it."""

import json
import os
import resource
import threading
from contextlib import suppress
from http.client import HTTPException

from hosting import HostingTest, api, player_named
from support.json_client import transform
from support.processes import CWO, free_port, wait_for


class Admin(HostingTest):
    def join(self, server, name):
        client = self.connect(server)
        client.send(transform(characterName=name))
        player_named(server, name.replace("\x1b", "?"))
        return client

    def bot(self, server):
        return self.cwo("bot", server.address, "--name", "Mallory", "--identity", self.path("mallory.key"))

    def test_players_are_listed_without_their_control_characters(self):
        server = self.host()
        self.join(server, "Ada\x1b[2J")
        self.assertRegex(self.admin(server, "players"), r"\AID .*\n1 +Ada\?\[2J +\S.* json +127.0.0.1\Z")
        self.assertEqual(json.loads(self.admin(server, "players", "--json"))["players"][0]["playerId"], 1)

    def test_server_is_found_by_its_config_and_a_wrong_guess_is_explained(self):
        address = f"127.0.0.1:{free_port()}"
        config = self.write("server.toml", f'http = "{address}"\ndata = "server"\n')
        self.assertIn("No server has left a token", self.complete("admin", "--config", config, "bans", status=1))
        self.host("--data", self.path("other")).stop()
        other = ["admin", "--http", address, "--data", self.path("other"), "bans"]
        self.assertIn("nothing listens there", self.complete(*other, status=1))
        self.serve("--http", address)
        self.assertIn("REASON", self.complete("admin", "--config", config, "bans"))
        self.assertIn("has another token", self.complete(*other, status=1))

    def test_kick_takes_an_id_or_a_name_that_only_one_has(self):
        server = self.host()
        ada, twin, seven = self.join(server, "Ada"), self.join(server, "ada"), self.join(server, "7")
        self.assertIn("Several players", self.admin(server, "kick", "Ada", status=1))
        self.assertIn("no player", self.admin(server, "kick", "7", status=1))
        self.assertEqual(self.admin(server, "kick", twin.id, "one", "is", "enough"), "Kicked ada.")
        self.assertIn("one is enough", twin.expect("error", code="kicked")["message"])
        self.admin(server, "kick", "ADA", "--reason", "bye")
        self.assertIn("bye", ada.expect("error", code="kicked")["message"])
        seven.expect("disconnect", playerId=ada.id)

    def test_output_that_cannot_be_written_is_a_failure_of_any_command(self):
        to_full_disk = ["bash", "-c", 'exec "$@" >/dev/full', "-", *CWO]
        server = self.host()
        for command in (
            ["admin", "players", "--panel", server.link],
            ["replay", self.write("s.jsonl", json.dumps(transform())), server.address],
            ["demo", "--port", 0, "--http", "off", "--no-discovery", "--bots", 0],
            ["serve", "--check"],
            ["--help"],
            ["--version"],
        ):
            with self.subTest(command[0]):
                self.assertIn("could not be written", self.complete(*command, program=to_full_disk, status=1))

    def test_nameless_player_goes_by_the_name_that_others_see(self):
        server = self.host()
        nameless = self.connect(server)
        self.assertRegex(self.admin(server, "players"), r"\n1 +Player 1 ")
        self.assertIn("no player", self.admin(server, "kick", "-", status=1))
        self.assertEqual(self.admin(server, "kick", "player 1"), "Kicked Player 1.")
        nameless.expect("error", code="kicked")

    def test_announcement_time_and_weather_reach_the_players(self):
        server = self.host("--share-sky")
        player = self.join(server, "Ada")
        self.admin(server, "say", "Zoë says", '"hi"')
        player.expect("announcement", text='Zoë says "hi"')
        self.admin(server, "time", "6:30")
        player.expect("serverWorldState", timeHHmm="0630")
        self.admin(server, "weather", "radstorm")
        player.expect("serverWorldState", weatherFormId="001C3D5E")
        self.assertIn("00:00 to 23:59", self.admin(server, "time", "25:00", status=1))

    def test_ban_follows_the_identity_through_a_crash_until_it_is_lifted(self):
        server = self.host()
        bot = self.bot(server)
        player_named(server, "Mallory")
        self.assertIn("--for", self.admin(server, "ban", "Mallory", "--for", "2", status=2))
        self.admin(server, "ban", "Mallory", "griefing", "--for", "2h", "--address")
        self.assertEqual(bot.finish(), 1)
        server.kill()

        server = self.host()
        bot = self.bot(server)
        self.assertEqual(bot.finish(), 1)
        bot.expect("banned.*griefing", bot.err)
        self.join(server, "Someone else on loopback")
        listed = self.admin(server, "bans").splitlines()[1]
        self.assertRegex(listed, "Mallory +- +2 hours +griefing")
        self.admin(server, "unban", listed.split()[0])
        self.bot(server)
        player_named(server, "Mallory")


class BanList(HostingTest):
    def setUp(self):
        super().setUp()
        self.banned = [f"203.0.113.{number}" for number in range(200)]
        sections = (f'[[ban]]\naddress = "{address}"\nreason = "{"x" * 500}"\n' for address in self.banned)
        self.write("server/bans.toml", "format = 1\n" + "".join(sections))

    def listed(self, server):
        return [ban["address"] for ban in api(server, "bans")["bans"]]

    def drafts(self):
        return {name for name in os.listdir(self.path("server")) if name.startswith("bans.toml.draft-")}

    def test_kill_in_mid_write_leaves_the_old_list(self):
        def lift_until_killed(server):
            with suppress(OSError, HTTPException):
                while self.banned:
                    api(server, "unban", {"ban": self.banned[-1]})
                    self.banned.pop()

        def killed_with_a_draft_on_disk():
            server = self.host()
            self.banned = self.listed(server)
            lifter = threading.Thread(target=lift_until_killed, args=[server])
            lifter.start()
            while lifter.is_alive() and not self.drafts():
                pass
            server.kill()
            lifter.join()
            return self.drafts()

        wait_for(killed_with_a_draft_on_disk)
        self.assertEqual(self.listed(self.host()), self.banned)

    def test_full_disk_is_reported_and_loses_no_ban(self):
        server = self.host()
        resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, (4096, 4096))
        self.assertIn("Cannot write", api(server, "unban", {"ban": self.banned[0]})["error"])
        self.assertEqual((self.listed(server), self.drafts()), (self.banned, set()))
