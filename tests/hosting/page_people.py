"""Moderating in the panel."""

import contextlib
import threading

from browser import set_screen
from hosting import api, player_named
from page import PageTest
from support.processes import free_port, wait_for

MARKUP = """<img src=x onerror="window.hit=1"></bdi><script>window.hit=1</script>&amp;'"""


@contextlib.contextmanager
def repeating(player, packet):
    """Sends it each second, as a game does: a leader who falls silent has no clock to set."""
    ended = threading.Event()

    def repeat():
        while not ended.wait(1):
            player.send(packet)

    player.send(packet)
    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


class People(PageTest):
    def test_markup_stays_text_through_a_ban_and_its_lifting(self):
        self.open("--name", "<b>Ours</b>")
        self.join(MARKUP[:20], equippedItems=[{"slot": "<i>slot</i>", "formId": "1"}])
        self.see(".extra-line", "<i>slot</i>")
        bot = self.cwo("bot", self.server.address, "--name", MARKUP)
        self.see(".marker .name", MARKUP)
        self.click(".player:last-child .summary")
        self.click(".selected .follow")
        self.see("#following", MARKUP)
        self.click(".selected .ban")
        self.see("dialog[open] h2", MARKUP)
        self.submit("reason", "<u>rude</u>")
        self.see("#toast", MARKUP)
        self.assertEqual(bot.finish(), 1)
        bot.expect("<u>rude</u>", bot.err)

        self.tab("bans")
        self.see(".banned", MARKUP + "<u>rude</u>")
        self.tab("history")
        self.click(".visitor .summary", MARKUP)
        self.see(".visitor .actions", "<u>rude</u>")
        api(self.server, "say", {"text": MARKUP})
        self.see("#chat .text", MARKUP)
        self.tab("bans")
        self.see("h1", "<b>Ours</b>")
        self.assertEqual(self.texts("body script, b, i, u, img[src=x]"), [])
        self.assertIsNone(self.script("window.hit"))
        self.click(".banned button")
        self.see("#bans-note", "Nobody is banned")

    def test_phone_fits_the_longest_name_and_can_announce_set_the_sky_and_kick(self):
        set_screen(self.browser, 360, 740, phone=True)
        self.open("--share-sky", "--name", "W" * 64)
        player = self.join("W" * 128)
        self.click("#open-announce")
        self.submit("text", "Dinner")
        player.expect("announcement", text="Dinner")
        self.tab("sky")
        sky = {"type": "worldState", "gameHour": 9.75, "gameDaysPassed": 1, "weatherFormId": "001C3473"}
        with repeating(player, sky):
            self.see("#sky-clock", "09:45")
            self.see("#sky-leader", "leads · fog")
            self.click("#time-form button")
            player.expect("serverWorldState", timeHHmm="1200")
        self.tab("players")
        self.click(".player .summary")
        self.assertEqual(self.script("document.documentElement.scrollWidth"), 360)
        self.click(".selected .kick")
        self.submit("reason", "Bedtime")
        self.assertIn("Bedtime", player.expect("error", code="kicked")["message"])

    def test_someone_who_has_left_is_found_in_any_case_and_banned_muted_and_allowed(self):
        self.open()
        self.visit_once("Bea")
        self.visit_once("José")
        self.tab("history")
        self.see(".visitor", "Bea")
        self.paste("#history-search", "JOSÉ")
        self.see_only(".visitor .name", ["José"])
        self.click(".visitor .summary")
        self.click(".visitor .ban")
        self.submit("reason", "Left in a hurry")
        self.see_only(".visitor .chip", ["Banned"])
        self.assertEqual(self.bot("José").finish(), 1)
        self.click(".visitor .unban")
        self.click(".visitor .mute")
        self.submit("reason", "Loud")
        self.click(".visitor .allow")
        self.see_only(".visitor .chip", ["Muted", "Allowed"])
        self.tab("bans")
        for name in ("mutes", "allowed"):
            self.click(f"#show-{name}")
            self.click(f"#bans [data-key^={name}] button", "José")
            wait_for(lambda: api(self.server, name)[name] == [])

    def test_long_history_is_shown_a_page_at_a_time(self):
        visitor = '[[visitor]]\nidentity = "{0:042}A"\nnames = ["Guest {0}"]\nlast_seen = {1}\nvisits = 1\n'
        visitors = [visitor.format(number + 1, 1_700_000_000 - number) for number in range(60)]
        self.write("server/history.toml", "format = 1\n" + "".join(visitors))
        self.open()
        self.tab("history")
        self.see("#history-tab nav", "1 to 50 of 60")
        self.click("#history-tab .next")
        self.see_only(".visitor .name", [f"Guest {number}" for number in range(51, 61)])
        self.element("#history-search").send_keys("guest 12")
        self.see_only(".visitor .name", ["Guest 12"])

    def test_newcomers_wait_to_be_let_in_and_two_of_one_name_are_told_apart(self):
        self.open("--approval")
        first = self.bot("Nate", key="first")
        self.see("#waiting .name", "Nate")
        self.bot("Nate", key="second")
        self.see("#waiting-count", "+2")
        labels = [each["label"] for each in api(self.server, "waiting")["waiting"]]
        self.assertEqual(len(set(labels)), 2)
        self.see_only("#waiting .name", labels)
        self.assertEqual(self.texts(".player"), [])
        self.click("#waiting .ban", labels[0])
        self.see("dialog[open] h2", labels[0])
        self.submit("reason", "Not the real one")
        self.assertEqual(first.finish(), 1)
        self.see_only("#waiting-count", ["+1"])
        self.click("#waiting .allow")
        self.see("#players .name", "Nate")
        self.see_only("#waiting .name", [])

    def test_chat_is_answered_and_a_warning_reaches_one_player(self):
        self.open()
        ada, bea = self.join("Ada"), self.join("Bea")
        ada.send({"type": "event", "channel": "chat", "data": {"text": "Anyone there?"}})
        self.see("#chat-count", "1")
        self.click(".player .summary", "Ada")
        self.click(".selected .warn")
        self.submit("text", "Quietly, please")
        self.assertIn("Quietly, please", ada.expect("announcement")["text"])
        self.tab("chat")
        self.element("#reply-form input").send_keys("I am\n")
        self.assertEqual(bea.expect("announcement")["text"], "I am")
        self.see_only("#chat .text", ["Anyone there?", "Quietly, please", "I am"])
        self.see(".audience", "to Ada alone")
        self.see_only("#chat-count", [""])
        wait_for(lambda: self.element("#reply-form input").get_property("value") == "")
        self.click(".speaker", "Anyone there?")
        self.element(".player.selected .kick", "Ada")

    def test_moderator_sees_no_address_is_in_the_record_and_is_cleared_out_when_removed(self):
        self.open()
        self.tab("staff")
        self.click("#add-moderator")
        self.element("dialog[open] [name=name]").send_keys("Preston\n")
        self.visit(self.element("#link-dialog input").get_property("value"))
        self.see("#you", "Preston")
        self.join("Ada")
        self.bot("Bea")
        self.click(".player .summary", "Bea")
        self.see(".selected .link", "Secure")
        self.click(".selected .kick")
        self.submit("reason", "Bedtime")
        self.tab("history")
        self.click(".visitor .summary", "Bea")
        self.tab("staff")
        self.see("#actions li", "Bedtime")
        self.assertEqual(self.texts("#actions .by"), ["Preston", "host"])
        self.assertNotIn("127.0.0.1", self.texts("aside")[0])
        self.assertFalse(self.script("[...document.querySelectorAll('.for-host')].some((each) => each.offsetWidth)"))

        api(self.server, "remove-moderator", {"name": "Preston"})
        self.see_after_a_reload("dialog[open] .problem", "revoked")
        self.assertNotRegex(self.texts("body")[0], "Ada|Bea|Bedtime")

    def test_reload_names_what_needs_a_restart_and_the_fault_in_a_bad_file(self):
        self.open("--config", self.write("server.toml", 'name = "Before"'))
        self.tab("staff")
        self.write("server.toml", 'name = "After"\ndiscovery_port = 7779')
        self.click("#reload")
        self.see("h1", "After")
        self.see("#reload-outcome.fair", "discovery_port")
        self.write("server.toml", 'nmae = "Later"')
        self.click("#reload")
        self.see("#reload-outcome.poor", "nmae")
        self.assertEqual(self.texts("h1"), ["After"])


class Orders(PageTest):
    def test_order_and_follow_stay_with_their_person_when_the_number_passes_to_another(self):
        panel = ["--http", free_port()]
        self.server = self.serve(*panel)
        found = self.server.expect(r"(http://[\d.:]+)/#(\S+)")
        self.visit(found[0])
        griefer = self.bot("Griefer")
        self.click(".player .summary", "Griefer")
        self.click(".selected .follow")
        self.click(".selected .ban")
        self.server.stop()
        griefer.stop()
        self.server = self.serve(*panel)
        self.server.panel, self.server.token = found[1], found[2]
        self.bot("Innocent")
        self.assertEqual(player_named(self.server, "Innocent")["playerId"], 1)
        self.see_only("#players .name", ["Innocent"])
        self.assertEqual(self.texts("#following, .player.selected"), ["Waiting for Griefer"])
        self.submit("reason", "Griefing")
        self.assertEqual([ban["name"] for ban in api(self.server, "bans")["bans"]], ["Griefer"])

    def test_double_click_gives_one_order_and_a_late_answer_closes_no_other_dialog(self):
        self.open_through_proxy()
        for address in ("203.0.113.1", "203.0.113.2"):
            api(self.server, "ban", {"player": address})
        self.tab("bans")
        self.script("AbortController.prototype.abort = () => {}, null")  # So no held answer is given up on.
        self.element(".banned button")
        lift = self.centre(".banned button")
        release = self.proxy.hold("unban")
        self.click_at(lift)
        self.click_at(lift)
        release.set()
        wait_for(lambda: len(self.texts(".banned")) == 1)
        self.assertEqual(self.centre(".banned button"), lift)
        self.click_at(lift, count=2)

        release = self.proxy.hold("say")
        self.click("#open-announce")
        self.element("dialog[open] input").send_keys("Once\n\n")
        self.click("dialog[open] [aria-busy=true] .primary")
        self.click("dialog[open] [type=reset]")
        self.click("#open-announce")
        self.element("dialog[open] [aria-busy=false] input").send_keys("Half a thought")
        self.script("document.querySelector('#toast').replaceChildren()")
        release.set()
        wait_for(lambda: self.texts("#toast") != [""])
        self.assertEqual(self.element("dialog[open] input").get_property("value"), "Half a thought")
        self.assertEqual([name for name, _ in self.proxy.orders], ["unban", "say"])

    def test_those_who_share_an_address_are_named_first_and_agreed_to_for_that_address_only(self):
        self.open_through_proxy()
        # Loopback is never banned, so the proxy gives the server's answer for a shared address.
        refusal = (409, '{"error": "Others use it.", "others": ["Ada", "Bea"]}')
        self.proxy.answer = lambda name, order: refusal if name == "ban" and not order["confirm"] else None
        self.tab("bans")
        self.click("#add-address")
        for ending in ("203.0.113.1", "0"):
            self.element("dialog[open] [name=address]").send_keys(ending + "\n")
            self.click("#ban-others input")
            self.see("#ban-others", "Ada, Bea")
            self.assertEqual(api(self.server, "bans")["bans"], [])
        self.submit("reason", "Both of them")
        self.see_only(".banned .reason", ["Both of them"])
        self.assertEqual([order["confirm"] for _, order in self.proxy.orders], [False, False, True])

    def test_limits_are_counted_in_bytes_as_the_server_does_and_nothing_is_cut(self):
        self.open()
        player = self.join("Ada")
        self.click("#open-announce")
        self.paste("dialog[open] input", "x" * 600)
        self.see("dialog[open] .bytes.over", "600 of 512 bytes")
        self.click("dialog[open] [type=reset]")
        self.click(".player .summary")
        self.click(".selected .kick")
        self.paste("dialog[open] input", "я" * 140)
        self.see("dialog[open] .bytes.over", "280 of 256 bytes: 24 too many")
        self.click("dialog[open] .primary")
        self.see("dialog[open] .problem", "too long")
        self.paste("dialog[open] input", " " + "я" * 128)
        self.submit("reason", " ")
        self.assertIn("я" * 128, player.expect("error", code="kicked")["message"])
