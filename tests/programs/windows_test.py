"""`cwo.exe` under Wine with the Linux build, each as the server."""

import os

from support.processes import CWO, ProcessTest

CWO_EXE = [os.environ["WINE"], os.environ["CWO_EXE"]]


class AcrossPlatforms(ProcessTest):
    def play(self, host, guest):
        server = self.serve("--password", "nüka", program=host)
        joining = [server.invite, "--password", "nüka", "--data", self.folder]
        bot = self.cwo("bot", *joining, "--name", "Zoë", program=guest)
        watch = self.cwo("watch", *joining, program=guest)
        for line in ("over the secure link", "Zoë wears", "Zoë is visible", "Zoë is (walking|running|sprinting)"):
            watch.expect(line)
        bot.kill()
        watch.expect("Zoë left")

    def test_windows_clients_on_a_linux_server(self):
        self.play(CWO, CWO_EXE)

    def test_linux_clients_on_a_windows_server(self):
        self.play(CWO_EXE, CWO)

    def test_windows_server_relays_json_and_names_a_port_in_use(self):
        server = self.serve(program=CWO_EXE)
        listener = self.connect(server)
        self.cwo("bot", server.address, "--plain", "--name", "Zoë", "--data", self.folder, program=CWO_EXE)
        self.assertEqual(listener.expect()["characterName"], "Zoë")
        quiet = ["--data", self.folder, "--http", "off", "--no-discovery"]
        second = self.cwo("serve", "--port", server.port, *quiet, program=CWO_EXE)
        self.assertEqual(second.finish(), 1)
        self.assertRegex(second.err[-1], f"{server.port} .*in use")
