"""Debian's Firefox, driven by WebDriver BiDi. Playwright needs a build of its own."""

import json
import shutil
import subprocess
import time
from contextlib import closing, contextmanager
from itertools import count

from websocket import create_connection

ENTER = "\ue006"


def find_firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


def eventually(attempt, what, seconds=120):
    end = time.monotonic() + seconds
    while not (found := attempt()):
        assert time.monotonic() < end, f"Waited in vain for {what}"
        time.sleep(0.2)
    return found


class Firefox:
    def __init__(self, socket):
        self.socket, self.ids = socket, count(1)
        self.ask("session.new", capabilities={})
        self.tab = self.ask("browsingContext.create", type="tab")["result"]["context"]

    def ask(self, method, **params):
        asked = {"id": next(self.ids), "method": method, "params": params}
        self.socket.send(json.dumps(asked))
        while (reply := json.loads(self.socket.recv())).get("id") != asked["id"]:
            pass
        return reply

    def go_to(self, url):
        self.ask("browsingContext.navigate", context=self.tab, url=url)

    def evaluate(self, expression):
        """Nothing, if it fails, as it does while a page is being replaced."""
        target = {"context": self.tab}
        reply = self.ask(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        return reply.get("result", {}).get("result", {})

    def wait_until(self, expression):
        eventually(lambda: self.evaluate(expression).get("value"), expression)

    def find(self, selector, text=""):
        """The first such element that shows this text, once it stays in view."""
        script = f"""(async () => {{
            const found = [...document.querySelectorAll({json.dumps(selector)})].find(
                e => e.checkVisibility() && e.textContent.includes({json.dumps(text)}));
            found.scrollIntoView({{ block: "center" }});
            const {{ y }} = found.getBoundingClientRect();
            await new Promise(done => setTimeout(done, 500));
            return found.getBoundingClientRect().y === y && found;
        }})()"""
        return eventually(
            lambda: self.evaluate(script).get("sharedId"), selector + text
        )

    def click(self, selector, text=""):
        origin = {"type": "element", "element": {"sharedId": self.find(selector, text)}}
        actions = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        actions += [{"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")]
        self.perform("pointer", actions)

    def type(self, keys):
        ways = ("keyDown", "keyUp")
        self.perform("key", [{"type": w, "value": key} for key in keys for w in ways])

    def perform(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        reply = self.ask("input.performActions", context=self.tab, actions=[source])
        assert reply["type"] == "success", reply


@contextmanager
def firefox(profile):
    profile.mkdir()
    command = [find_firefox(), "--headless", "--no-remote", "--profile", profile]
    command += ["--remote-debugging-port=0", "--width=1366", "--height=900"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **quiet) as process:
        try:
            note = profile / "WebDriverBiDiServer.json"
            eventually(lambda: note.exists() and note.stat().st_size, "Firefox")
            url = f"ws://127.0.0.1:{json.loads(note.read_text())['ws_port']}/session"
            with closing(create_connection(url, 180, suppress_origin=True)) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
