"""`cwo watch`, `cwo bot` and `cwo demo` as real processes."""

import fcntl
import json
import math
import os
import pty
import re
import shlex
import signal
import struct
import subprocess
import sys
import termios
import time
import types
from pathlib import Path

from support.json_client import SANCTUARY, transform
from support.processes import CWO, SOURCE_DIR, ProcessTest, free_port, wait_for


def frames(watch):
    return [json.loads(line) for line in list(watch.out)]


class Watch(ProcessTest):
    def test_piped_it_says_who_is_where_in_what_and_why_they_are_hidden(self):
        server = self.serve()
        watch = self.cwo("watch", server.address, "--max-proxies", 1)
        hat = [{"slot": "hairTop", "formId": "000E517D"}]
        clients = [self.connect(server) for _ in range(4)]
        clients[0].send(transform(**SANCTUARY, characterName="Near", equippedItems=hat))
        clients[1].send(transform(**{**SANCTUARY, "x": -75000}, characterName="Second"))
        clients[2].send(transform(**{**SANCTUARY, "x": -60000}, characterName="Far"))
        clients[3].send(transform(characterName="Indoors\x1b"))
        for line in (
            "Near is in Sanctuary",
            "Near wears Minuteman hat",
            "Near is visible",
            "Second is hidden: over the cap",
            "Far is hidden: too far",
            r"Indoors\? is hidden: in another cell",
        ):
            watch.expect(line)
        clients[0].close()
        watch.expect("Near left")
        watch.expect("Second is visible")
        self.assertEqual(watch.stop(signal.SIGINT), 0)

    def test_piped_it_shows_chat_gestures_stances_and_place_names_as_harmless_text(self):
        server = self.serve()
        watch = self.cwo("watch", server.address)
        watch.expect("Connected")
        player = self.connect(server)
        here = {**SANCTUARY, "characterName": "Nora"}
        player.send(transform(**here, placeName="Zuflucht\x1b[2J"))
        watch.expect(r"Nora is in Zuflucht\?\[2J at")
        watch.expect("Nora is visible")
        for channel, data, line in (
            ("chat", {"text": "Grüß dich\x1b[2J\n[9] forged"}, r"^\[\d+\] Nora says: Grüß dich\?\[2J\?\[9\] forged$"),
            ("emote", {"name": "cheer"}, "Nora cheers"),
            ("reload", None, "Nora reloads"),
        ):
            player.send({"type": "event", "channel": channel, "data": data})
            watch.expect(line)
        for fields, words in (
            ({"weaponDrawn": True, "isAiming": True, "aimPitch": -30}, "standing, aiming up"),
            ({"isSwimming": True}, "swimming"),
            ({"inPipBoy": True, "inMenu": True}, "in the Pip-Boy"),
            ({"inMenu": True}, "in a menu"),
            ({"isDead": True}, "dead"),
        ):
            player.send(transform(**here, **fields))
            watch.expect(f"Nora is {words}")
        self.assertNotIn("\x1b", "".join(watch.out))

    def test_frames_show_a_proxy_held_below_and_then_snapped_back(self):
        server = self.serve()
        watch = self.cwo("watch", server.address, "--frames", "--cell", "A36EA", "--position=10,20,30")
        other = self.connect(server)
        self.assertEqual(other.expect()["y"], 20)
        other.send(transform(cellId="17DF7"))
        wait_for(lambda: frames(watch))
        self.assertEqual(set(frames(watch)[0]), {"time", "playerId", "visible", "x", "y", "z", "angleZ"})
        self.assertLess(frames(watch)[0]["z"], -5000)
        other.send(transform(x=500, angleZ=1, movementType="cell_change"))
        shown = wait_for(lambda: [frame for frame in frames(watch) if frame["visible"]])[0]
        self.assertEqual((shown["playerId"], shown["x"], shown["z"]), (other.id, 500, 0))

    def test_slow_reader_gets_every_frame_and_a_full_disk_is_a_failure(self):
        server = self.serve()
        for _ in range(20):
            self.connect(server).send(transform())
        watch = shlex.join([*CWO, "watch", server.address, "--frames", "--cell", "A36EA"])
        # The pipe is full before the first frame, however few a busy machine draws.
        behind_a_full_pipe = f"(head -c 65536 /dev/zero; {watch} --seconds 2) | (sleep 4; tail -c +65537)"
        slowly = self.start(["bash", "-c", behind_a_full_pipe])
        self.assertEqual(slowly.finish(), 0)
        self.assertEqual(frames(slowly)[-1]["playerId"], 20)
        full = self.start(["bash", "-c", f"exec {watch} >/dev/full"])
        self.assertEqual(full.finish(), 1)
        self.assertIn("could not be written", full.err[-1])

    def test_on_a_terminal_it_draws_a_table_and_gives_the_screen_back(self):
        server = self.serve()
        self.cwo("bot", server.address, "--name", "Zoë")
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 30, 140, 0, 0))
        environment = {**os.environ, "TERM": "xterm", "XDG_STATE_HOME": self.folder}
        watch = subprocess.Popen([*CWO, "watch", server.address], stdout=theirs, env=environment)
        self.addCleanup(watch.kill)
        self.addCleanup(os.close, theirs)
        os.set_blocking(ours, False)
        screen = bytearray()

        def shows(pattern):
            try:
                screen.extend(os.read(ours, 65536))
            except BlockingIOError:
                pass
            return re.search(pattern, screen.decode(errors="replace"))

        wait_for(lambda: shows(r"ping \d+ ms, loss [\d.]+%, in \d+ kbit/s"))
        wait_for(lambda: shows(r"Zoë +Sanctuary[^\x1b]+ing[^\x1b]+visible +\w"))
        watch.terminate()
        wait_for(lambda: shows(r"\x1b\[\?1049l"))
        self.assertEqual(watch.wait(), 0)

    def test_waits_for_a_server_and_leaves_no_ghost_when_it_restarts(self):
        port = free_port()
        watch = self.cwo("watch", f"localhost:{port}", "--frames")
        watch.expect("Cannot reach", watch.err)
        server = self.serve(port=port)
        self.connect(server).send(transform(**SANCTUARY))
        wait_for(lambda: frames(watch))
        server.kill()
        watch.expect("Lost the connection", watch.err)
        seen = len(watch.err)
        server = self.serve(port=port)
        watch.expect("Connected", watch.err, after=seen)
        newcomer = self.connect(server)
        newcomer.send(transform(**{**SANCTUARY, "x": -79000}))
        first = wait_for(lambda: [frame for frame in frames(watch) if frame["x"] == -79000])[0]
        self.assertEqual([frame for frame in frames(watch) if frame["time"] == first["time"]], [first])

    def test_our_clients_play_on_the_specifications_python_server(self):
        server = self.start([sys.executable, Path(SOURCE_DIR, "bench/baseline_server.py"), 0])
        port = int(server.expect(r"\d+")[0])
        bot = self.cwo("bot", f"127.0.0.1:{port}", "--name", "Piper")
        listener = self.connect(types.SimpleNamespace(port=port))
        listener.expect(), listener.expect()
        late = self.cwo("watch", f"127.0.0.1:{port}")
        late.expect("Piper wears")
        late.expect("Piper is visible")
        self.assertEqual(bot.stop(), 0)
        late.expect("Piper left")
        careful = self.cwo("watch", f"127.0.0.1:{port}", "--password", "nuka")
        self.assertEqual(careful.finish(), 1)
        self.assertIn("downgrade", careful.err[-1])


class Bot(ProcessTest):
    def test_bots_are_dressed_keep_moving_and_stay_in_their_place(self):
        server = self.serve()
        listener = self.connect(server)
        self.cwo("bot", server.address, "--count", 3, "--cell", "CommonwealthOnline.esp:800", "--radius", 200)
        self.cwo("bot", server.address, "--plain", "--cell", "FE000800", "--radius", 200)
        packets = [listener.expect() for _ in range(80)]
        for packet in packets:
            self.assertEqual((packet["cellId"], packet.get("worldspaceId")), ("FE000800", None))
            self.assertLessEqual(math.hypot(packet["x"], packet["y"]), 201)
        moving = {packet["playerId"] for packet in packets if packet.get("isMoving")}
        while len(moving) < 4:
            moving.add(listener.expect(isMoving=True)["playerId"])
        late = self.connect(server)
        for _ in moving:
            snapshot = late.expect()
            self.assertTrue(any(item["formId"] for item in snapshot["equippedItems"]) and snapshot["appearance"])

    def test_bot_stands_at_a_landmark_or_a_position_in_the_cell_that_is_there(self):
        server = self.serve()
        listener = self.connect(server)
        watch = self.cwo("watch", server.address)
        self.cwo("bot", server.address, "--at", "diamond city", "--radius", 0, "--name", "Piper")
        piper = listener.expect(characterName="Piper")
        self.assertEqual((piper["x"], piper["y"], piper["worldspaceId"]), (-16500, -29000, "0000003C"))
        self.assertNotEqual(piper["cellId"], SANCTUARY["cellId"])
        watch.expect("Piper is near Diamond City at -16500, -29000")
        self.cwo("bot", server.address, "--position=-60000,73000,0", "--radius", 0, "--name", "Preston")
        self.assertEqual(listener.expect(characterName="Preston")["cellId"], "0000DDDF")
        for place, cause in (("Megaton", "needs a place"), ("quincy", "Quincy Quarries; Quincy Ruins")):
            bot = self.cwo("bot", server.address, "--at", place)
            self.assertEqual(bot.finish(), 2)
            bot.expect(cause, bot.err)

    def test_bot_leads_a_shared_sky_with_a_clock_that_runs(self):
        server = self.serve("--share-sky")
        self.cwo("bot", server.address)
        listener = self.connect(server)
        first = listener.expect("worldState", weatherFormId="0002B52A")
        self.assertGreaterEqual(first["gameHour"], 12)
        listener.expect("worldState", lambda packet: packet["gameHour"] > first["gameHour"])

    def test_track_is_stamped_from_its_start_goes_through_the_send_policy_and_ends(self):
        server = self.serve()
        listener = self.connect(server)
        rows = [transform(x=frame * 5 + (6000 if frame >= 30 else 0), clientTime=frame / 60) for frame in range(60)]
        track = Path(self.folder, "track.jsonl")
        track.write_text("".join(json.dumps(row) + "\n" for row in rows))
        start = round(time.time())
        bot = self.cwo("bot", server.address, "--plain", "--track", track, "--start", start)
        packets = list(iter(lambda: (packet := listener.read())["type"] == "transform" and packet, False))
        self.assertEqual(bot.finish(), 0)
        self.assertIn(len(packets), range(10, 14))
        teleport = next(packet for packet in packets if packet["movementType"] == "teleport")
        self.assertEqual(teleport["clientTime"], start + 0.5)
        self.assertLess(max(packet.get("movementSpeed", 0) for packet in packets), 301)

    def test_track_that_is_far_behind_loses_no_row_and_one_without_a_start_begins_now(self):
        server = self.serve()
        listener = self.connect(server)
        rows = [transform(x=step * 30, clientTime=step / 10) for step in range(200)]
        track = Path(self.folder, "track.jsonl")
        track.write_text("".join(json.dumps(row) + "\n" for row in rows))
        self.cwo("bot", server.address, "--plain", "--track", track, "--start", 1000)
        self.assertEqual([listener.expect()["x"] for _ in rows], [row["x"] for row in rows])
        self.cwo("bot", server.address, "--plain", "--track", Path(SOURCE_DIR, "samples/session.jsonl"))
        self.assertAlmostEqual(listener.expect(x=128)["clientTime"], time.time(), delta=60)

    def test_track_warns_of_a_second_player_of_disorder_and_of_a_row_that_is_years_away(self):
        track = Path(self.folder, "track.jsonl")
        rows = [transform(playerId=1, clientTime=0), transform(playerId=2, clientTime=time.time())]
        rows.append(transform(playerId=1, clientTime=1))
        track.write_text("".join(json.dumps(row) + "\n" for row in rows))
        bot = self.cwo("bot", self.serve().address, "--track", track, "--start", time.time())
        bot.expect("line 2: a second playerId", bot.err)
        bot.expect("line 3: the time goes back", bot.err)
        bot.expect(r"next row is due in \d{6} h", bot.err)

    def test_mirror_follows_another_player_through_a_door_in_their_clothes(self):
        server = self.serve()
        player = self.connect(server)
        hat = [{"slot": "hairTop", "formId": "000E517D"}]
        player.send(transform(**SANCTUARY, equippedItems=hat))
        self.cwo("bot", server.address, "--mirror")
        self.assertEqual(player.expect(cellId="0000DD60")["equippedItems"], hat)
        player.send(transform(movementType="worldspace_change"))
        copy = player.expect(cellId="000A36EA")
        self.assertTrue(50 < math.hypot(copy["x"], copy["y"]) < 400)

    def test_mirror_repeats_a_gesture(self):
        server = self.serve()
        player = self.connect(server)
        player.send(transform(**SANCTUARY))
        self.cwo("bot", server.address, "--mirror")
        player.expect(cellId="0000DD60")
        player.send({"type": "event", "channel": "emote", "data": {"name": "clap"}})
        self.assertEqual(player.expect("event", channel="emote")["data"], {"name": "clap"})

    def test_refusal_is_exit_one_with_the_reason(self):
        server = self.serve("--max-players", 1)
        self.connect(server)
        for command in (["bot"], ["watch"], ["bot", "--plain"]):
            client = self.cwo(*command, server.address)
            self.assertEqual(client.finish(), 1)
            self.assertIn("full", client.err[-1])

    def test_bad_usage_is_exit_two_and_names_the_cause(self):
        nowhere = f"127.0.0.1:{free_port()}"
        for arguments, cause in (
            (["bot", nowhere, "--cell", "xyz"], "--cell"),
            (["bot", nowhere, "--mirror", "--position=1,2"], "--position"),
            (["watch", nowhere, "--cell", ""], "--cell"),
            (["bot", nowhere, "--radius", "nan"], "--radius"),
            (["bot", nowhere, "--count", "0"], "--count"),
            (["bot", nowhere, "--count", "010"], "--count"),
            (["bot", nowhere, "--identity=~/key"], "only a shell"),
            (["watch", nowhere, "--data=~"], "only a shell"),
            (["replay", "file", nowhere, "--data=~/cwo"], "only a shell"),
            (["watch", nowhere, "--max-proxies", "129"], "--max-proxies"),
            (["watch", "127.0.0.1:99999"], "port"),
            (["wach"], "wach"),
        ):
            client = self.cwo(*arguments)
            self.assertEqual(client.finish(), 2, arguments)
            self.assertIn(cause, client.err[-1])


class Demo(ProcessTest):
    def test_with_approval_its_own_bots_come_in_and_a_guest_waits(self):
        demo = self.cwo("demo", "--port", 0, "--http", "off", "--no-discovery", "--bots", 1, "--approval")
        port = int(demo.expect(r"cwo://\S+:(\d+)#")[1])
        demo.expect(" wears ")
        guest = self.connect(types.SimpleNamespace(port=port))
        guest.send(transform(**SANCTUARY))
        self.assertIn("approval", guest.expect("error")["message"])

    def test_bots_chat_wear_armor_go_indoors_and_come_back_on_a_server_that_others_can_join(self):
        demo = self.cwo("demo", "--port", 0, "--http", "off", "--no-discovery")
        port = int(demo.expect(r"cwo://\S+:(\d+)#")[1])
        self.connect(types.SimpleNamespace(port=port)).send(transform(**SANCTUARY, characterName="Guest"))
        demo.expect("Guest is visible")
        demo.expect(r"says: .*(Sanctuary|Root cellar)")
        demo.expect(r"wears power armor \(.*T-45 torso")
        demo.expect("is shown in power armor")
        hidden = demo.expect(r"^(.*) is hidden: in another cell")
        demo.expect(re.escape(hidden[1]) + " is visible", after=demo.out.index(hidden.string))
        self.assertEqual(demo.stop(signal.SIGINT), 0)
