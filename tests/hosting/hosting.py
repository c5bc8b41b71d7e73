"""What the tests of hosting share: a server with its panel, and commands that run to their end."""

import json
import os
import urllib.error
import urllib.request

from support.json_client import PATIENCE
from support.processes import ProcessTest, wait_for

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def request(server, path, body=None, **headers):
    """The status and the text of the answer."""
    data = None if body is None else json.dumps(body).encode()
    try:
        with DIRECT.open(urllib.request.Request(server.panel + path, data, headers), timeout=PATIENCE) as answer:
            return answer.status, answer.read().decode()
    except urllib.error.HTTPError as refusal:
        with refusal:
            return refusal.code, refusal.read().decode()


def api(server, call, body=None):
    return json.loads(request(server, f"/api/{call}", body, Authorization=f"Bearer {server.token}")[1])


def player_named(server, name):
    return wait_for(lambda: next((each for each in api(server, "players")["players"] if each["name"] == name), None))


class HostingTest(ProcessTest):
    def host(self, *arguments, **options):
        """A server that also has `link`, `panel` and `token`."""
        server = self.serve("--http", "127.0.0.1:0", *arguments, **options)
        found = server.expect(r"(http://[\d.:]+)/#(\S+)")
        server.link, server.panel, server.token = found[0], found[1], found[2]
        return server

    def complete(self, *arguments, status=0, **options):
        """Runs `cwo` to its end, and gives its stdout, or its stderr when it is to fail."""
        process = self.cwo(*arguments, **options)
        self.assertEqual(process.finish(), status, process.err)
        return "\n".join(process.err if status else process.out)

    def admin(self, server, *arguments, status=0):
        return self.complete("admin", "--panel", server.link, *arguments, status=status)

    def path(self, *names):
        return os.path.join(self.folder, *names)

    def write(self, name, text, encoding="utf-8"):
        os.makedirs(os.path.dirname(self.path(name)), exist_ok=True)
        with open(self.path(name), "w", encoding=encoding, newline="") as file:
            file.write(text)
        return self.path(name)

    def read(self, name):
        with open(self.path(name), encoding="utf-8") as file:
            return file.read()
