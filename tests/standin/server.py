"""The real `cwo serve`, on a free loopback port."""

import os
import re
import subprocess

from support.processes import free_port

from game import PATIENCE, wait_until


class Server:
    def __init__(self, folder, *flags, port=None, findable=False):
        self.folder = folder
        self.output = folder / "output.txt"
        self.port = port or free_port()
        self.address = f"127.0.0.1:{self.port}"
        self._flags = [*flags, "--discovery" if findable else "--no-discovery"]
        self._http = f"127.0.0.1:{free_port()}"
        folder.mkdir(exist_ok=True)
        self.start()

    def start(self):
        command = [os.environ["CWO"], "serve", "--port", str(self.port), "--data", self.folder, "--http", self._http]
        with self.output.open("w") as file:
            self._process = subprocess.Popen([*command, *self._flags], stdout=file, stderr=file)
        invite = r"cwo://\S+(?=\s)"
        banner = wait_until("the server's invite", self.output.read_text, lambda text: re.search(invite, text))
        self.invite = re.search(invite, banner)[0]

    def admin(self, *words):
        command = [os.environ["CWO"], "admin", "--data", self.folder, "--http", self._http, *words]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=PATIENCE).stdout

    def kill(self):
        self._process.kill()
        self._process.wait()
