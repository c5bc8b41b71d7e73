"""The game never crashes twice in the same feature, and nothing else turns a feature off for good."""

import re

import content
from content import FRAME_ITEM, PISTOL, POWER_HELMET, POWER_TORSO, SANCTUARY, SCOPE, SETTLER_RAGS, VAULT_SUIT
from scene import Scene, beside, hex_id, in_armor

from game import ANNIVERSARY, CHECK_KEY, NEXT_GEN, ORIGINAL, TOGGLE_KEY, Fault, differences, near, wait_until

PLACES = {"Piper": beside(SANCTUARY, 300), "Preston": beside(SANCTUARY, 600), "Cait": beside(SANCTUARY, 900)}
GUN = {"slot": "rightHand", "formId": hex_id(PISTOL), "mods": [{"mod": hex_id(SCOPE), "index": 0, "rank": 1}]}
FRIENDS = {
    "Piper": {
        "equippedItems": [{"slot": "body", "formId": hex_id(VAULT_SUIT)}, GUN],
        "appearance": {"height": 1.25, "headParts": [hex_id(content.HEAD)]},
    }
    | {"weaponDrawn": True, "isAiming": True, "aimPitch": 30, "isSneaking": True},
    "Preston": in_armor(),
    "Cait": {"inPipBoy": True},
}


def looking(height, head):
    return lambda look: (look.get("height"), look.get("head")) == (height, head)


WHOLE = {
    "Piper": {"name": "Piper", "talks": False, "sneaking": True, "look": looking(1.25, "own"), "drawn": True}
    | {"worn": {VAULT_SUIT: [], PISTOL: [[SCOPE, 0, 1]]}, "sighted": True, "aim": lambda point: point[2] < -1000},
    "Preston": {"worn": {FRAME_ITEM: [], POWER_TORSO: [], POWER_HELMET: []}},
    "Cait": {"idles": bool},
}
IN_CLOTHES = {"Preston": {"worn": {VAULT_SUIT: []}}}
STOCK = {"worn": {SETTLER_RAGS: []}}
UNARMED = {"drawn": False, "sighted": False, "aim": [0, 0, 0]}

# For each feature, what crashes in it, the call that the log should name, and how the friends look without it.
CRASHES = {
    "core": (("crash_in", "BSReadWriteLock::lock_read"), "Lock.read", None),
    "player": (("spoil", "the_player"), None, None),
    "player name": (("crash_in", "GetDisplayFullName"), "Ref.displayName", {}),
    "player state": (("crash_in", "DoGetSprinting"), "ActorState.sprinting", {}),
    "jumping": (("crash_in", "IsJumping"), "Actor.isJumping", {}),
    "player gear": (("spoil", "biped"), None, {}),
    "held weapon": (("crash_in", "GetEquippedItem"), "Actor.equippedItem", {}),
    "player looks": (("spoil", "tints"), None, {}),
    "player armor": (("crash_in", "ActorInPowerArmor"), "Actor.inPowerArmor", {}),
    "place name": (("spoil", "location"), None, {}),
    "difficulty": (("crash_in", "GetDifficultyLevel"), "Player.difficulty", {}),
    "proxies": (("crash_in", "CreateReferenceAtLocation"), "CreateReference", None),
    "proxy names": (("crash_in", "SetOverrideName"), "ExtraList.setName", {"Piper": {"name": "Settler"}}),
    "activation block": (
        ("crash_in", "ExtraDataList::SetFlags"),
        "ExtraList.setFlags",
        {"Piper": {"talks": True}} | IN_CLOTHES,
    ),
    "animation": (("crash_in", "SetGraphVariable"), "Graph.set", {}),
    "animation events": (("crash_in", "NotifyAnimationGraph"), "Graph.send", {"Piper": {"sneaking": False}}),
    "gear": (("crash_in", "EquipObject"), "Equip", {"Piper": STOCK | UNARMED, "Preston": STOCK}),
    "item mods": (("crash_in", "AddMod"), "ModExtra.addMod", {"Piper": {"worn": {VAULT_SUIT: [], PISTOL: []}}}),
    "looks": (("crash_in", "Reset3D"), "Actor.reset3D", {"Piper": {"look": looking(1, "stock")}}),
    "faces": (("crash_in", "GetFaceNodeSkinned"), "Ref.faceNode", {"Piper": {"look": looking(1.25, "stock")}}),
    "power armor": (("crash_in", "SwitchToPowerArmor"), "Actor.switchToPowerArmor", IN_CLOTHES),
    "aim": (("crash_in", "SetLookAtTarget"), "Actor.setLookAt", {"Piper": {"aim": [0, 0, 0]}}),
    "actions": (("crash_in", "PerformAction"), "Actor.performAction", {"Piper": {"sighted": False}}),
    "gestures": (("crash_in", "SetupSpecialIdle"), "Process.playIdle", {"Cait": {"idles": []}}),
    "HUD": (("crash_in", "ShowHUDMessage"), "HudMessage", {}),
    "overlay": (("spoil", "the_renderer_data"), None, {}),
    "overlay input": (("spoil", "the_control_map"), None, {}),
    "camera": (("crash_in", "WorldRootCamera"), "WorldRootCamera", {}),
    "head position": (("crash_in", "Head"), "Node.find", {}),
    "line of sight": (("crash_in", "HasLOSToTarget"), "Player.hasLineOfSight", {}),
    "travel": (("crash_in", "IsInCombat"), "Actor.inCombat", {}),
    "shared time": (("spoil", "the_calendar"), None, {}),
    "shared weather": (("crash_in", "Sky::GetSingleton"), "Sky.get", {}),
    "background play": (("spoil", "the_ini_settings"), None, {}),
    "record removal": (("crash_in", "ClearChanges"), "SaveLoadGame.clearChanges", {}),
    "record table": (
        ("crash_in", "BSReadWriteLock::lock_write"),
        "Lock.write",
        {"Piper": {"look": looking(1.25, "stock")}},
    ),
    "actor release": (("crash_in", "ReleaseCreatedReference"), "SaveLoadGame.releaseReference", {}),
    "typing check": (("spoil", "the_control_map"), None, {}),
}
WITHOUT_CALLS = {"main loop check", "door move check"}  # They only look at the plugin's own stack.
ON_A_DESKTOP = {"clipboard"}  # Its crash is in overlay_test.py.
USED_BY_THE_SELF_CHECK = {"difficulty", "shared time", "shared weather", "typing check", "overlay", "overlay input"}
USED_BY_THE_SELF_CHECK |= {"camera", "head position", "line of sight", "travel"}
# These are turned off, since they would meet the same trap first.
IN_THE_WAY = {"record table": {"record removal"}, "typing check": {"overlay input"}, "overlay input": {"typing check"}}
USED_BY_A_LOAD = {"record removal", "record table", "actor release"}
BUILT_LATER = {"body": "proxies", "item": "gear", "head": "faces", "skeleton": "power armor"}


class Crashes(Scene):
    def among_friends(self, version=ANNIVERSARY, **settings):
        server = self.serve()
        for name, fields in FRIENDS.items():
            outdoors = fields | {"worldspaceId": hex_id(content.COMMONWEALTH)}
            self.visit(server, name, PLACES[name], **outdoors).keep_standing(PLACES[name], **outdoors)
        return self.play(version, place=SANCTUARY, server=server.address, join_on_start=False, **settings)

    def again(self, game):
        return self.relaunch(game, place=SANCTUARY)

    def sees_friends(self, game, but):
        def misfits():
            bodies = game.bodies()
            for name, whole in WHOLE.items():
                there = [body for body in bodies if body["has_model"] and near(PLACES[name][1:])(body["position"])]
                yield name, differences(there[0], whole | but.get(name, {})) if there else "absent"

        wait_until("the friends", lambda: dict(misfits()), lambda seen: not any(seen.values()))

    def use_everything(self, game, mishap, feature, but):
        game.do(*mishap)
        game.do("key", TOGGLE_KEY)
        if feature in USED_BY_THE_SELF_CHECK:
            game.do("key", CHECK_KEY)
            report = game.home / "CommonwealthOnline/self-check.txt"
            done = rf"(?m)^{feature}: (off|.*\n    )"  # A check that has been run has a line under its feature.
            game.wait("its check", lambda _: report.exists() and re.search(done, report.read_text()))
        if but is None:
            game.play(90)
            self.assertEqual(game.bodies(), [])
        else:
            self.sees_friends(game, but)
        if feature in USED_BY_A_LOAD:
            game.press(TOGGLE_KEY)
            game.wait_for_deletions()
            game.load("First")

    def survives(self, feature, mishap, logged):
        but = CRASHES[feature][2]
        in_the_way = IN_THE_WAY.get(feature, set())
        game = self.among_friends(**{f"feature_{name.replace(' ', '_')}": False for name in in_the_way})
        with self.assertRaisesRegex(Fault, "crash: exception C0000005") as crash:
            self.use_everything(game, mishap, feature, {})
        module, offset = re.search(r"/([^/]+)\+(\w+)", str(crash.exception)).groups()
        self.assertRegex(game.log(), rf"Fault: exception C0000005 at {module}\+{offset}, {logged}")

        # The trap is still there, so any use of the feature would crash this launch too.
        self.use_everything(self.again(game), mishap, feature, but)
        self.assertEqual(game.features_off(), {feature} | in_the_way)
        advice = f"The game crashed in this part of the mod.* To turn it on again, delete .*{feature} is off.txt"
        (game.wait_for_log if feature in ("core", "HUD") else game.wait_for_hud)(advice)
        game.quit()
        return game

    def test_after_a_crash_inside_any_feature_the_next_launch_plays_on_with_the_rest(self):
        def crash_inside(feature):
            mishap, call, _ = CRASHES[feature]
            self.survives(feature, mishap, f"in feature {feature}, " + (f"calling {call}" if call else "between"))

        game = self.play(ANNIVERSARY, join_on_start=False)
        game.wait_for_log("Load order")
        self.assertEqual(set(re.findall("feature (.+): on", game.log())), CRASHES.keys() | WITHOUT_CALLS | ON_A_DESKTOP)
        game.quit()
        self.each_at_once(crash_inside, CRASHES)

    def test_so_it_does_after_a_crash_that_comes_later_on_another_thread(self):
        def crash_building(work):
            feature = BUILT_LATER[work]
            self.survives(feature, ("crash_building", work), f"outside any feature.*with {feature} on trial")

        self.each_at_once(crash_building, BUILT_LATER)

    def test_a_feature_stays_off_until_its_note_is_deleted(self):
        game = self.survives("aim", CRASHES["aim"][0], "in feature aim")
        self.assertEqual(self.again(game).features_off(), {"aim"})
        game.quit()
        (game.home / "CommonwealthOnline/Crashes/aim is off.txt").unlink()
        self.assertEqual(self.again(game).features_off(), set())

    def test_quitting_a_kill_and_another_mods_crash_on_trial_cost_one_launch_at_most(self):
        def end_on_trial(ending):
            game = self.among_friends()
            game.do("option", "model_delay_ms", 60_000)
            game.do("key", TOGGLE_KEY)
            game.wait("a 3D load", lambda _: game.bodies())
            if ending == "other mod":
                game.add_other_mod("Other.dll")
                self.assertRaises(Fault, game.do, "other_mod", "Other.dll", "crash")
                self.assertIn("C0000005 at Other.dll+", game.log())
                (game.plugins / "Other.dll").unlink()
            else:
                getattr(game, ending)()
            if ending != "quit":
                self.again(game).wait_for_hud("off until you restart")
                self.assertEqual(game.features_off(), {"proxies"})
                game.quit()
            self.assertEqual(self.again(game).features_off(), set())

        self.each_at_once(end_on_trial, ["quit", "kill", "other mod"])

    def test_a_crash_of_the_games_own_in_steady_play_costs_nothing(self):
        game = self.among_friends(ORIGINAL)
        game.do("key", TOGGLE_KEY)
        self.sees_friends(game, {})
        game.play(120)
        self.assertRaises(Fault, game.do, "crash")
        self.assertRegex(game.log(), "Fault: .* outside any feature\r?\n")
        self.assertEqual(self.again(game).features_off(), {"door move check"})

    def test_a_folder_that_cannot_hold_the_marks_is_named_on_the_hud(self):
        game = self.install(ANNIVERSARY)
        game.configure(join_on_start=False)
        (game.home / "CommonwealthOnline").mkdir()
        (game.home / "CommonwealthOnline/Crashes").write_text("a file")
        self.enter(game).wait_for_hud("cannot write in .*Crashes")

    def test_the_config_turns_a_feature_off_and_on_again_without_a_restart(self):
        game = self.among_friends(NEXT_GEN, feature_power_armor=False)
        game.press(TOGGLE_KEY)
        self.sees_friends(game, IN_CLOTHES)
        self.assertEqual(game.frames(), [])
        game.config.write_text(game.config.read_text().replace("power_armor = false", "power_armor = true"))
        game.press(TOGGLE_KEY)
        game.press(TOGGLE_KEY)
        self.sees_friends(game, {})

    def test_until_a_server_is_reached_the_player_is_not_read_and_no_actor_is_hooked(self):
        server = self.serve()
        server.kill()
        game = self.install(ANNIVERSARY)
        game.configure(server=server.address)
        game.do("spoil", "the_player")
        self.enter(game).wait_for_hud("reach")
        game.do("save", "Offline")
        game.door(SANCTUARY)
        game.load("Offline")
        game.play(30)
        self.assertFalse(game.report()["hooked"] or game.report()["always_active"])
        game.do("spoil", "the_player")
        server.start()
        self.visit(server, "Piper", beside(content.BASEMENT))
        game.wait_for_proxy("Piper")
        self.assertTrue(game.report()["hooked"])
