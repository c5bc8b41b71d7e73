"""What the panel says of the server, of links to it, and of the sky."""

from hosting import api
from page import PageTest
from selenium.webdriver.support.select import Select
from support.processes import free_port, wait_for

GOOD_LINK = {"link": "udp", "pingMs": 20, "loss": 0, "lossUp": 0, "jitterUpMs": 2, "silentMs": 100, "joined": 0}
BAD_LINKS = [
    ({"loss": 0.3}, "poor", "30% lost to them"),
    ({"lossUp": 0.04}, "fair", "4.0% lost from them"),
    ({"jitterUpMs": 120}, "poor", "Jitter 120 ms"),
    ({"jitterDownMs": 40}, "fair", "Jitter 40 ms"),
    ({"pingMs": 300}, "poor", "High ping"),
    ({"link": "tcp"}, "fair", "TCP only"),
    ({"silentMs": 3100}, "poor", "Silent for 3 s"),
    ({"heldToKbit": 64}, "fair", "Held to 64 kbit/s"),
]


class Server(PageTest):
    def test_page_asks_for_the_link_and_outlasts_a_restart(self):
        panel = ["--http", free_port()]
        self.server = self.serve(*panel)
        link = self.server.expect(r"http://\S+")[0]
        self.browser.get(link[:-4] + "AAAA")
        self.see("dialog[open] .problem", "not for this server")
        for short in (link[:-9], link.split("#")[0]):
            self.script("document.querySelector('dialog[open] .problem').replaceChildren()")
            self.paste("dialog[open] input", short)
            self.click("dialog[open] .primary")
            self.see("dialog[open] .problem", "cut short")
        self.element("dialog[open] input").clear()
        self.submit("token", link)
        self.join("Ada")
        self.server.kill()
        self.see("#status", "Reconnecting")
        self.server = self.serve(*panel)
        self.join("Bea")
        self.see(".marker", "Bea")
        self.assertEqual(self.texts("#players .name"), ["Bea"])

    def test_invite_says_who_cannot_use_it_and_is_copied_with_its_password(self):
        self.open("--public-address", "play.example.org", "--password", "two words")
        self.click("#open-invite.warning")
        self.see("#invite-advice", "friends cannot use play.example.org")
        self.see("#invite-next", "No friend can join yet")
        self.see("#invite-dialog dl", "press F6")
        self.see("#invite-who", "For nobody")
        self.assertEqual(self.element("dialog[open] [name=invite]").get_property("value"), self.server.invite)
        self.script("navigator.clipboard.writeText = async (text) => { window.copied = text; }, null")
        self.click("dialog[open] .primary")
        copied = wait_for(lambda: self.script("window.copied"))
        self.assertEqual(copied, self.server.invite.replace("//", "//:two%20words@"))
        self.cwo("watch", copied.replace("play.example.org", "127.0.0.1")).expect("Connected")

    def test_behind_a_proxy_it_works_under_a_path_and_names_the_cause_of_an_error_page(self):
        self.open_through_proxy()
        self.join("Ada")
        self.click("#open-announce")
        self.proxy.answer = lambda name, order: (502, "<html>Bad Gateway</html>")
        self.see("#notice", "The proxy in front of the server cannot reach it (HTTP 502)")
        self.element("dialog[open] input").send_keys("Hello\n")
        self.see("dialog[open] .problem", "HTTP 502")
        self.proxy.answer = lambda name, order: (200, "<html>Sign in</html>")
        self.see("#notice", "answered with a page of its own")
        self.proxy.answer = lambda name, order: None
        self.see_only("#notice", [""])
        self.submit("text", "")
        self.see("#chat .text", "Hello")

    def test_row_shows_whatever_is_bad_about_a_link_and_the_page_says_when_the_server_holds_back(self):
        self.open_through_proxy()
        self.join("Ada")
        ada = {**api(self.server, "players")["players"][0], **GOOD_LINK}
        faults = [{}] + [fault for fault, _, _ in BAD_LINKS]
        players = [{**ada, **fault, "playerId": number + 1} for number, fault in enumerate(faults)]
        upload = {"kbit": 990, "limitKbit": 1000, "holdingBack": True, "full": False, "playersHeldBack": 3}
        self.proxy.changes = {"players": {"players": players}, "server": {"upload": upload}}
        self.see_only(".player .chips", [""] + [text for _, _, text in BAD_LINKS])
        qualities = self.script("[...document.querySelectorAll('.player .status')].map((each) => each.dataset.quality)")
        self.assertEqual(qualities, ["good"] + [quality for _, quality, _ in BAD_LINKS])
        self.see("#notice", "upload limit of 1.0 Mbit/s, so it sends fewer updates to 3 players")

    def test_time_needs_a_clock_which_a_bot_has_and_a_weather_shows_by_its_form_id(self):
        self.open("--share-sky")
        listener = self.join("No clock")
        self.tab("sky")
        self.see("#sky-leader", "No game has told its time")
        self.see_only("#time-form button:disabled", ["Set"])
        api(self.server, "weather", {"weather": "ABC12"})
        self.assertEqual(self.element("[name=formId]").get_property("value"), "000ABC12")
        self.assertIn("form ID", Select(self.element("[name=weather]")).first_selected_option.text)
        self.paste("[name=formId]", "1CA7E4")
        self.click("#weather-form button")
        self.see("#sky-leader", "rain, held")
        listener.close()
        self.bot("Ada")
        self.see("#sky-leader", "Ada leads")
        self.script("document.querySelector('[name=time]').value = '03:00'")
        self.click("#time-form button")
        wait_for(lambda: "03:00" <= self.texts("#sky-clock")[0] < "12:00")
