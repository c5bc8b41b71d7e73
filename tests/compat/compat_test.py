"""A release and this version in every mix. scripts/compat runs it, with the release's program in CWO_RELEASED."""

import itertools
import json
import os
import subprocess
from pathlib import Path

from support.json_client import SANCTUARY, chat, transform
from support.processes import CWO, ProcessTest, wait_for

VERSIONS = {"released": [os.environ["CWO_RELEASED"]], "current": CWO}
LINKS = {"secure": [], "plain": ["--plain"]}

MODS = [{"mod": "02000801", "index": 3, "rank": 5}]
PROFILE = {
    "equippedItems": [
        {"slot": "body", "formId": "0001EED7"},
        {"slot": "rightHand", "formId": "00004822", "mods": MODS},
    ],
    "appearance": {
        "version": 4,
        "isFemale": True,
        "height": 1.0625,
        "hairColorFormId": "0019EE61",
        "facialHairColorFormId": "0019EE60",
        "morphWeight": {"thin": 0.125, "muscular": 0.25, "large": 0.625},
        "bodyTintColor": {"r": 11, "g": 22, "b": 133, "a": 244},
        "headParts": ["0001EEBB", "0002B891"],
        "morphs": [{"id": "A1B2C3D4", "value": 0.5}],
        "morphRegions": [0.375, -0.875],
        "facialBoneMorphs": [{"id": "000186A1", "position": [1, 2, 3], "rotation": [4, 5, 6], "scale": [7, 8, 9]}],
        "tints": [{"id": 1157, "type": 1, "value": 73, "color": "00C0FFEE", "swatch": 310}],
    },
    "powerArmor": {"inFrame": True, "frameBaseFormId": "0002079E", "pieces": [{"slot": "torso", "formId": "05000807"}]},
}
STANCE = {"isSneaking": True, "weaponDrawn": True}
# A release passes over these in a track, and must not stumble on them from a peer.
SINCE_THE_FIRST_RELEASE = {"isAiming": True, "placeName": "By the workbench", "extra": {"my-mod.caps": 30}}


class Mix(ProcessTest):
    def recording_server(self, version, password):
        self.password = ["--password", password] if password else []
        self.recording = Path(self.folder, "session.jsonl")
        self.server = self.serve("--record", self.recording, *self.password, program=VERSIONS[version])

    def client(self, version, link, command, *arguments, **options):
        joining = [self.server.address, *self.password, *LINKS[link]]
        return self.cwo(command, *joining, *arguments, program=VERSIONS[version], **options)

    def pipe(self, link, name):
        """A script of this version, with its `id` and a `send`."""
        script = self.client("current", link, "pipe", "--name", name, "--no-poses", stdin=subprocess.PIPE)
        script.id = int(script.expect(r'"welcome".*"playerId":(\d+)')[1])
        script.send = lambda packet: print(json.dumps(packet), file=script.popen.stdin, flush=True)
        return script

    def recorded(self, name):
        """All that the server has last heard of a player, with `past` for every x at which they were."""
        players = {}
        for packet in map(json.loads, self.recording.read_text().split("\n")[:-1]):
            if packet["type"] == "transform":
                player = players.setdefault(packet["playerId"], {"past": set()})
                kept = {key: player[key] for key in (*PROFILE, "characterName", "past") if key in player}
                players[packet["playerId"]] = kept | packet
                player["past"].add(packet["x"])
        return next((player for player in players.values() if player.get("characterName") == name), {})

    def expect_recorded(self, name):
        def moves_as_sent():
            player = self.recorded(name)
            return len(player.get("past", ())) >= 10 and (PROFILE | STANCE).items() <= player.items()

        wait_for(moves_as_sent, lambda: f"{name} to move with the gear, face and stance, in {self.recorded(name)}")


class Playing(Mix):
    def play(self, server, sender, link, password):
        """One player walks. On each link that the server takes, each version watches them, and each mirrors them.

        A mirror sends back what it has read, so the server's recording shows every field after a whole round trip.
        """
        self.recording_server(server, password)
        rows = [transform(**SANCTUARY, **STANCE, clientTime=step / 30) for step in range(30 * 180)]
        for step, row in enumerate(rows):
            row.update(x=row["x"] + abs(step % 400 - 200) * 4, isAiming=True)
        rows[0].update(PROFILE | SINCE_THE_FIRST_RELEASE)
        track = Path(self.folder, "track.jsonl")
        track.write_text("".join(json.dumps(row) + "\n" for row in rows))
        walker = self.client(sender, link, "bot", "--track", track, "--name", "Nora")
        self.expect_recorded("Nora")

        watchers = []
        for version, own_link in itertools.product(VERSIONS, ["secure"] if password else LINKS):
            name = f"Mirror of {version} {own_link}"
            mirror = self.client(version, own_link, "bot", "--mirror", "--name", name)
            self.expect_recorded(name)
            self.assertEqual(mirror.stop(), 0)
            watchers.append(self.client(version, own_link, "watch"))
            watchers[-1].expect("over the secure link" if own_link == "secure" else "over plain JSON")
        for watcher in watchers:
            for line in ("Nora wears .*Vault 111 jumpsuit", "Nora is visible", "Nora is .*sneaking"):
                watcher.expect(line)
        self.assertEqual(walker.stop(), 0)
        for watcher in watchers:
            watcher.expect("Nora left")
            self.assertEqual([line for line in watcher.err if "warning" in line or "error" in line], [])


def add_playing_test(server, sender, link, password):
    name = f"test_{sender}_{link}_client_on_a_{server}_server{'_with_a_password' if password else ''}"
    setattr(Playing, name, lambda self: self.play(server, sender, link, password))


for versions in itertools.product(VERSIONS, repeat=2):
    for way in (("plain", ""), ("secure", ""), ("secure", "nüka")):
        add_playing_test(*versions, *way)


class Passwords(Mix):
    def test_a_wrong_password_is_refused_in_every_mix(self):
        for server, client in itertools.product(VERSIONS, repeat=2):
            with self.subTest(server=server, client=client):
                self.recording_server(server, "nüka")
                self.password = ["--password", "cola"]
                watcher = self.client(client, "secure", "watch")
                self.assertEqual(watcher.finish(), 1)
                self.assertIn("password is wrong", watcher.err[-1])
                self.server.stop()


class Events(Mix):
    def test_a_released_client_gets_public_chat_as_announcements_and_no_whisper(self):
        self.recording_server("current", "nüka")
        old = self.client("released", "secure", "watch")
        old_id = int(self.server.expect(r"Player (\d+) connected", self.server.err)[1])
        old.expect("over the secure link")
        ada, bea = self.pipe("secure", "Ada"), self.pipe("secure", "Bea")
        ada.send(transform(**SANCTUARY))
        ada.send(chat("a secret", to=old_id))
        ada.expect('"not_delivered"')
        ada.send(chat("another secret", to=bea.id))
        ada.send({"type": "event", "channel": "my-mod.note", "data": {"text": "a mod's secret"}})
        ada.send(chat("to those near", to="near"))
        ada.send(chat("to all"))
        bea.expect("another secret")
        old.expect("to all")
        announced = [line for line in old.out if "Announcement" in line or "secret" in line]
        self.assertEqual(announced, ["Announcement: Ada: to those near", "Announcement: Ada: to all"])

    def test_a_released_client_on_plain_json_passes_over_events(self):
        self.recording_server("current", "")
        old = self.client("released", "plain", "watch")
        old.expect("over plain JSON")
        ada = self.pipe("plain", "Ada")
        ada.send(transform(**SANCTUARY))
        ada.send(chat("to all"))
        old.expect("Ada is visible")
        ada.popen.stdin.close()
        old.expect("Ada left")
        self.assertEqual([line for line in old.out + old.err if "to all" in line or "warning" in line], [])

    def test_a_script_is_told_that_a_released_server_has_no_events_and_plays_on(self):
        self.recording_server("released", "")
        listener = self.connect(self.server)
        for x, link in enumerate(LINKS):
            with self.subTest(link):
                script = self.pipe(link, link)
                script.send(chat("Anyone?"))
                script.expect('"not_delivered"')
                script.send(transform(x=x, **SINCE_THE_FIRST_RELEASE))
                listener.expect(x=x, characterName=link)


class Admin(Mix):
    def test_a_released_server_that_has_not_been_restarted_is_named_as_the_cause(self):
        server = self.serve("--http", "127.0.0.1:0", program=VERSIONS["released"])
        admin = ["admin", "--panel", server.expect(r"http://\S+#\S+")[0]]
        for command in (["ban", "Ada"], ["kick", "Ada", "--reason", "spam"], ["history"]):
            refused = self.cwo(*admin, *command)
            self.assertEqual(refused.finish(), 1)
            self.assertRegex(refused.err[-1], "older version.*Restart it")
        for command in (["players"], ["bans"], ["say", "Restarting soon"]):
            self.assertEqual(self.cwo(*admin, *command).finish(), 0, command)


class Recordings(Mix):
    def test_each_version_replays_what_the_other_recorded(self):
        for recorder, replayer in itertools.permutations(VERSIONS):
            with self.subTest(recorder=recorder):
                self.recording_server(recorder, "")
                player, witness = self.connect(self.server), self.connect(self.server)
                player.send(chat("Hello"))
                player.send(transform(characterName="Nora", **PROFILE, **STANCE, **SINCE_THE_FIRST_RELEASE))
                witness.expect()
                self.server.stop()
                server = self.serve(program=VERSIONS[replayer])
                listener = self.connect(server)
                replay = self.cwo("replay", self.recording, server.address, program=VERSIONS[replayer])
                listener.expect(characterName="Nora", **PROFILE, **STANCE)
                self.assertEqual(replay.finish(), 0)
