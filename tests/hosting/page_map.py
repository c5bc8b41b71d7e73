"""The panel's map."""

from browser import set_screen
from page import PageTest
from selenium.webdriver.support.select import Select
from support.json_client import SANCTUARY, transform
from support.processes import wait_for

SCALE = "document.querySelector('.scale').outerHTML"

# The texts of every two labels or controls that overlap.
PILED_UP = """(() => {
    const shown = [...document.querySelectorAll("#map .label:not([hidden]), .map-tools > *, .leaflet-control")];
    const boxes = shown.map((each) => [each.textContent, each.getBoundingClientRect()]);
    return boxes.flatMap(([text, a], index) => boxes.slice(0, index)
        .filter(([, b]) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
        .map(([other]) => [text, other]));
})()"""


class Map(PageTest):
    def test_player_moves_with_north_up_and_leaves_a_trail_and_then_nothing(self):
        self.open()
        ada = self.join("Ada", equippedItems=[{"slot": "hairTop", "formId": "E517D"}])
        self.see(".marker", "Ada")
        self.see(".landmark", "Sanctuary")
        self.see(".extra-line", "Minuteman hat")
        start = self.centre(".marker")
        ada.send(transform(**{**SANCTUARY, "x": SANCTUARY["x"] + 400, "y": SANCTUARY["y"] + 200, "angleZ": 1.5}))
        wait_for(lambda: abs(self.centre(".marker") - start - complex(100, -50)) < 3)
        wait_for(
            lambda: abs(self.script("parseFloat(document.querySelector('.marker svg').style.rotate)") - 1.5) < 0.01
        )
        wait_for(lambda: self.script("[...document.querySelectorAll('.trail')].some((t) => t.getTotalLength() > 30)"))
        ada.close()
        wait_for(lambda: not self.texts(".marker, .trail, .player"))

        loaded = self.script("performance.getEntriesByType('resource').map((entry) => entry.name)")
        self.assertEqual({"/".join(url.split("/")[:3]) for url in loaded}, {self.server.panel})
        self.assertNotIn(self.server.token, self.browser.current_url + "".join(loaded))
        self.assertEqual(self.browser.get_log("browser"), [])

    def test_map_shows_one_space_and_follows_a_player_through_a_door(self):
        self.open()
        ada = self.join("Ada")
        self.join("Bea", cellId="ABC", worldspaceId="", x=0, y=0)
        self.see("#space option", "Interior 00000ABC (1)")
        self.assertEqual(self.texts(".marker .name"), ["Ada"])
        Select(self.element("#space")).select_by_value("cell:00000ABC")
        self.see(".marker", "Bea")
        self.see_only(".landmark", [])

        self.click(".player .summary")
        self.click(".selected .follow")
        self.see("#following", "Following Ada")
        ada.send(transform(cellId="ABC", x=30000, movementType="worldspace_change"))
        self.see(".marker", "Bea")
        wait_for(lambda: abs(self.centre(".marker.selected") - self.centre("#map")) < 3)

    def test_follow_keeps_its_zoom_through_a_door_and_its_player_through_a_reconnection(self):
        self.open()
        ada = self.bot("Ada")
        self.see(".marker", "Ada")  # A row can come first, and once it is pressed the map no longer zooms in.
        self.click(".player .summary", "Ada")
        self.click(".selected .follow")
        before = self.script(SCALE)
        self.click(".leaflet-control-zoom-out")
        scale = self.script(SCALE)
        self.assertNotEqual(scale, before)
        ada.stop()
        self.see("#following", "Waiting for Ada")
        self.join("Ada", cellId="DEF", worldspaceId="")
        self.assertEqual(self.texts("#following"), ["Waiting for Ada"], "a namesake is not the same person")
        self.bot("Ada", "--cell", "ABC", "--position=9000,0,0")
        self.see("#following", "Following Ada")
        wait_for(lambda: abs(self.centre(".marker.selected") - self.centre("#map")) < 3)
        self.assertEqual(self.element("#space").get_property("value"), "cell:00000ABC")
        self.assertEqual(self.script(SCALE), scale)

    def test_places_have_names_and_landmarks_are_drawn_by_zoom_and_found(self):
        self.open()
        self.see(".landmark", "Diamond City")
        self.assertEqual(self.texts(".landmark:not(.major)"), [])
        self.join("Piper", cellId="E000", x=-16000, y=-29000)
        self.see(".main-line", "near Diamond City")
        self.join("Nick", cellId="ABC", worldspaceId="", placeName="Valentine Detective Agency")
        self.see("#space option", "Valentine Detective Agency (1)")
        self.element("#search").send_keys("cit ruins")
        self.see_only("#places .name", ["C.I.T. Ruins"])
        self.click("#places button")
        wait_for(lambda: abs(self.centre(".landmark.sought") - self.centre("#map")) < 3)
        self.see(".landmark:not(.major)", "Cambridge")

    def test_labels_never_cover_each_other_or_the_controls(self):
        self.open()
        for number in range(14):
            spot = {"x": 15000 + number % 4 * 1500, "y": -16000 + number // 4 * 900, "cellId": "E000"}
            self.connect(self.server).send(transform(**{**SANCTUARY, **spot}, characterName=f"Wanderer {number}"))
        self.see("#space option", "Commonwealth (14)")
        self.click(".player .summary", "Wanderer 5")
        for width, height, phone in ((1000, 700, False), (360, 740, True)):
            set_screen(self.browser, width, height, phone)
            self.click("#show-all")
            for _ in range(3):
                self.script("[1, 2].map(() => document.querySelector('.leaflet-control-zoom-out').click())")
                self.browser.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")
                self.assertEqual(self.script(PILED_UP), [])
                self.see(".marker .label:not([hidden])", "Wanderer 5")
            wait_for(lambda: len(self.texts(".landmark")) >= 3)
