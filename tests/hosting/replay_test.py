"""`cwo serve --record` and `cwo replay`."""

import json
import time

from hosting import HostingTest, api
from support.json_client import chat, transform
from support.processes import free_port, wait_for

HAT = [{"slot": "hairTop", "formId": "000E517D"}]


def until_departures(listener, count):
    """The transforms that arrive until so many players have left."""
    transforms = []
    while count:
        packet = listener.read()
        count -= packet["type"] == "disconnect"
        transforms += [packet] if packet["type"] == "transform" else []
    return transforms


def extra_after(packets):
    """The mod data that is left when these transforms have been merged."""
    merged = {key: value for packet in packets for key, value in packet.get("extra", {}).items()}
    return {key: value for key, value in merged.items() if value is not None}


class Recording(HostingTest):
    def test_session_is_on_disk_while_the_server_runs_and_holds_no_secret(self):
        server = self.host("--record", self.path("s.jsonl"), "--password", "trustno1")
        self.cwo("bot", server.invite, "--password", "trustno1", "--name", "Ada")
        wait_for(lambda: '"characterName":"Ada"' in self.read("s.jsonl"))
        server.stop()
        text = self.read("s.jsonl")
        self.assertLessEqual({json.loads(line)["type"] for line in text.splitlines()[1:]}, {"transform", "disconnect"})
        for secret in ["trustno1", server.token, server.invite.split("#")[1], "127.0.0.1"]:
            self.assertNotIn(secret, text)

    def test_full_disk_is_one_line_in_the_log_and_the_game_goes_on(self):
        server = self.serve("--record", "/dev/full")
        server.expect("Recording has stopped", server.err)
        sender, listener = self.connect(server), self.connect(server)
        sender.send(transform(x=5))
        listener.expect(x=5)
        self.assertEqual(server.stop(), 0)
        self.assertEqual(sum("/dev/full" in line for line in server.err), 1)

    def test_replay_brings_each_player_back_with_fresh_stamps(self):
        original = self.serve("--record", self.path("s.jsonl"))
        ada, bea = self.connect(original), self.connect(original)
        ada.send(transform(x=1.25, characterName="Ada", equippedItems=HAT, clientTime=50))
        bea.expect(x=1.25)
        bea.send(transform(x=2, characterName="Bea", isSneaking=True))
        ada.expect(x=2)
        ada.send(transform(x=9000, movementType="teleport", clientTime=50.1))
        bea.expect(x=9000)
        original.stop()

        server = self.serve()
        listener, began = self.connect(server), time.time()
        self.assertIn("100%: 3 transforms", self.complete("replay", self.path("s.jsonl"), server.address))
        first, other, last = sorted(until_departures(listener, 2), key=lambda packet: packet["x"])
        self.assertEqual((first["x"], first["characterName"], first["equippedItems"]), (1.25, "Ada", HAT))
        self.assertEqual((other["characterName"], other["isSneaking"]), ("Bea", True))
        self.assertEqual((last["playerId"], last["movementType"]), (first["playerId"], "teleport"))
        self.assertNotEqual(other["playerId"], first["playerId"])
        self.assertGreater(first["clientTime"], began - 1)


class RecordedTalk(HostingTest):
    PLACE = {"cellId": "02000801", "cellPlugin": "Home.esp", "placeName": "Home"}
    MOD_HAT = [{"slot": "hairTop", "formId": "03000802", "plugin": "Hats.esp"}]
    STANCE = {"isAiming": True, "isSwimming": True, "isDead": True, "inPipBoy": True, "inMenu": True}

    def setUp(self):
        super().setUp()
        original = self.host("--record", self.path("s.jsonl"))
        ada, guide = self.connect(original), self.connect(original)
        extra = {"a.kept": [1], "a.gone": 2}
        ada.send(transform(**self.PLACE, **self.STANCE, characterName="Ada", equippedItems=self.MOD_HAT, extra=extra))
        guide.expect()
        # A reader on the secure link may get only the newest pose, so both have the stance.
        ada.send(transform(**self.PLACE, **self.STANCE, x=1, extra={"a.gone": None}))
        ada.send(chat("a secret", to=guide.id))
        ada.send({"type": "event", "channel": "my-mod.trade", "data": {"caps": 30}, "to": "near"})
        guide.expect("event", channel="my-mod.trade")
        guide.send({"type": "introduce", "characterName": "Guide"})
        guide.send(chat("Welcome"))
        ada.expect("event")
        api(original, "say", {"text": "Supper"})
        original.stop()

    def replayed(self, server, *arguments):
        """What a script on the server hears. A last pose, an hour later, keeps the players on until it is all there."""
        lines = [json.loads(line) for line in self.read("s.jsonl").splitlines()]
        lines = [line for line in lines if line["type"] != "disconnect"]
        lines.append(transform(playerId=99, serverTime=time.time() + 3600))
        script = self.cwo("pipe", server.invite, "--stay")
        script.expect("welcome")
        self.cwo("replay", self.write("long.jsonl", "".join(json.dumps(line) + "\n" for line in lines)), *arguments)
        for last in ("my-mod.trade", "Welcome", "Supper", r'"x":1\.0'):
            script.expect(last)
        wait_for(lambda: extra_after(map(json.loads, list(script.out))) == {"a.kept": [1]}, lambda: script.out)
        return [json.loads(line) for line in script.out]

    def test_summary_counts_the_transforms_and_the_events(self):
        self.assertIn("2 transforms and 3 events", self.complete("replay", self.path("s.jsonl"), self.serve().address))

    def test_whisper_is_not_recorded(self):
        self.assertIn("Welcome", self.read("s.jsonl"))
        self.assertNotIn("secret", self.read("s.jsonl"))

    def test_events_and_all_of_a_transform_come_back_over_either_link(self):
        for link in ("address", "invite"):
            with self.subTest(link):
                server = self.serve()
                packets = self.replayed(server, getattr(server, link))
                first = next(packet for packet in packets if packet["type"] == "transform")
                self.assertLessEqual((self.PLACE | {"equippedItems": self.MOD_HAT}).items(), first.items())
                self.assertLessEqual(self.STANCE.items(), first.items())
                events = {each.get("name", each["playerId"]): each for each in packets if each["type"] == "event"}
                self.assertEqual(events[first["playerId"]]["to"], "near")
                said = {name: event["data"] for name, event in events.items()}
                expected = {"Guide": {"text": "Welcome"}, "Announcement": {"text": "Supper"}}
                self.assertEqual(said, expected | {first["playerId"]: {"caps": 30}})

    def test_with_the_panel_link_an_announcement_comes_back_as_one(self):
        server = self.host()
        packets = self.replayed(server, server.address, "--panel", server.link)
        self.assertEqual(
            [each for each in packets if "Supper" in str(each)], [{"type": "announcement", "text": "Supper"}]
        )
        self.assertIn(
            "--panel", self.complete("replay", self.path("s.jsonl"), server.address, "--panel", server.panel, status=2)
        )


class Replay(HostingTest):
    def file_of(self, packets, tail="", encoding="utf-8"):
        return self.write("s.jsonl", "".join(json.dumps(packet) + "\r\n" for packet in packets) + tail, encoding)

    def test_file_from_notepad_keeps_its_pace_and_its_torn_end_is_a_warning(self):
        server = self.serve()
        listener = self.connect(server)
        file = self.file_of([transform(x=step, clientTime=step * 2) for step in range(3)], '{"type":"tra', "utf-16")
        replay = self.cwo("replay", file, server.address, "--speed", 4)
        first, _, last = until_departures(listener, 1)
        self.assertAlmostEqual(last["clientTime"] - first["clientTime"], 1, 3)
        self.assertGreater(last["serverTime"], last["clientTime"] - 0.1)
        self.assertEqual(replay.finish(), 0)
        replay.expect(r"warning: .*line 4: the last line is cut short", replay.err)
        replay.expect(r"^0:00:0\d +\d+%  1 on")

    def test_progress_goes_on_between_two_poses(self):
        file = self.file_of([transform(clientTime=0), transform(clientTime=3000)])
        self.cwo("replay", file, self.serve().address, "--speed", 20).expect(r"^0:(?!00:00)")

    def test_great_speed_stays_under_the_rate_limit_and_loses_no_jump_or_gear(self):
        server = self.serve()
        listener = self.connect(server)
        packets = [transform(x=step, clientTime=step / 10) for step in range(2000)]
        packets[1001].update(equippedItems=HAT, movementType="teleport")
        self.complete("replay", self.file_of(packets), server.address, "--speed", 200)
        seen = until_departures(listener, 1)
        self.assertEqual(seen[-1]["x"], 1999)
        self.assertEqual([packet["equippedItems"] for packet in seen if "equippedItems" in packet], [HAT])
        self.assertEqual(sum(packet.get("movementType") == "teleport" for packet in seen), 1)

    def test_pose_of_the_same_instant_as_the_one_before_is_not_lost_on_the_secure_link(self):
        server = self.serve()
        listener = self.connect(server)
        packets = [transform(x=0, serverTime=100), transform(x=1, serverTime=100, equippedItems=HAT)]
        self.complete("replay", self.file_of(packets), server.invite)
        self.assertEqual(until_departures(listener, 1)[-1]["x"], 1)

    def test_great_speed_loses_no_event_to_the_servers_limits_or_to_a_departure(self):
        server = self.serve()
        listener = self.connect(server)
        events = [chat(str(line)) for line in range(6)]
        events += [{"type": "event", "channel": "a.b", "data": count} for count in range(70)]
        lines = [event | {"playerId": 7} for event in events] + [{"type": "disconnect", "playerId": 7}]
        self.complete("replay", self.file_of(lines), server.address, "--speed", 1000)
        self.assertEqual([listener.read().get("data") for _ in events], [event["data"] for event in events])

    def test_event_that_the_server_refuses_is_a_warning(self):
        replay = self.cwo(
            "replay",
            self.file_of([chat("Hello", to="near"), *(chat("Hello") for _ in range(60))]),
            self.serve().address,
        )
        replay.expect("Not all of the recording reaches the server.*near", replay.err)

    def test_loop_goes_round_until_it_is_stopped(self):
        server = self.serve()
        listener = self.connect(server)
        replay = self.cwo("replay", self.file_of([transform()]), server.address, "--loop")
        self.assertEqual(len(until_departures(listener, 2)), 2)
        self.assertEqual(replay.stop(), 0)

    def test_closed_server_is_joined_over_the_secure_link(self):
        file = self.file_of([transform(characterName="Ada")])
        server = self.serve("--password", "trustno1")
        self.assertIn("password", self.complete("replay", file, server.address, "--password", "x", status=1))
        self.complete("replay", file, server.address, "--password", "trustno1")
        server.expect("Ada", server.err)
        server = self.serve("--secure-only")
        self.complete("replay", file, server.address)
        server.expect("Ada", server.err)

    def test_what_cannot_be_replayed_is_named(self):
        address = self.serve().address
        self.assertIn("none.jsonl", self.complete("replay", self.path("none.jsonl"), address, status=1))
        self.assertIn("holds no transform", self.complete("replay", self.file_of([]), address, "--loop", status=1))
        bad = self.file_of([transform(), transform(x="far"), transform()])
        self.assertIn("line 2: x", self.complete("replay", bad, address, status=1))
        self.assertIn("--speed", self.complete("replay", bad, address, "--speed", 0, status=2))
        nobody = f"127.0.0.1:{free_port()}"
        self.assertIn(f"Cannot reach {nobody}", self.complete("replay", self.file_of([transform()]), nobody, status=1))
