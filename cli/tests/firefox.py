# SPDX-License-Identifier: GPL-2.0-or-later
"""Drives a headless Firefox with real mouse and keyboard events, over its Marionette protocol."""

import json
import os
import socket
import subprocess
import time
from pathlib import Path

from support import TIMEOUT

LIFETIME = 5 * TIMEOUT  # One browser serves all the tests of a file.
# It listens on a free port of the loopback interface, and looks up no host.
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "fission.autostart": False,
               "network.connectivity-service.enabled": False, "dom.ipc.processCount": 1,
               "network.captive-portal-service.enabled": False, "network.trr.mode": 5,
               "dom.ipc.processPrelaunch.enabled": False, "browser.newtabpage.enabled": False}
KEYS = {"Enter": "\ue006", "Escape": "\ue00c", "PageUp": "\ue00e", "PageDown": "\ue00f",
        "End": "\ue010", "Home": "\ue011", "ArrowLeft": "\ue012", "ArrowUp": "\ue013",
        "ArrowRight": "\ue014", "ArrowDown": "\ue015"}
COLLECT_ERRORS = """(window.errors = [], ["error", "unhandledrejection"].forEach(kind =>
    addEventListener(kind, event => window.errors.push(String(event.error || event.reason)))))"""


class Firefox:
    program = "firefox-esr"

    def __init__(self, home):
        Path(home, "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items()))
        self.process = subprocess.Popen(
            ["timeout", str(LIFETIME), self.program, "--headless", "--marionette", "--no-remote",
             "--profile", home, "--width=1200", "--height=800"], env={**os.environ, "HOME": home},
            stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        port = Path(home, "MarionetteActivePort")
        while not (port.exists() and port.read_text()):
            assert self.process.poll() is None, "Firefox has gone"
            time.sleep(0.05)
        with socket.create_connection(("127.0.0.1", int(port.read_text()))) as connection:
            self.stream = connection.makefile("rwb")
        self.errors = []
        self.receive()
        self.call("WebDriver:NewSession")

    def close(self):
        self.call("Marionette:Quit", flags=["eForceQuit"])
        self.stream.close()
        self.process.wait()

    def receive(self):
        length = b""
        while (digit := self.stream.read(1)) != b":":
            assert digit, "Firefox has gone"
            length += digit
        return json.loads(self.stream.read(int(length)))

    def call(self, command, **parameters):
        message = json.dumps([0, 1, command, parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert not error, error
        return result

    def open(self, path, fragment=""):
        """Goes by a blank page, since a change of the fragment alone would load nothing."""
        self.errors = self.take_errors()
        for address in ("about:blank", path.as_uri() + fragment):
            self.call("WebDriver:Navigate", url=address)
        self.evaluate(COLLECT_ERRORS)

    def take_errors(self):
        """A failure of the first view comes too early to be among them, but shows on the page."""
        errors, self.errors = self.errors, []
        return errors + self.evaluate("(window.errors || []).splice(0)")

    def evaluate(self, expression):
        return self.call("WebDriver:ExecuteScript", script=f"return ({expression});")["value"]

    def act(self, kind, *actions):
        self.call("WebDriver:PerformActions", actions=[{"type": kind, "id": kind,
                                                        "actions": actions}])

    def hover(self, element):
        """Moves the mouse to the middle of the element that a JavaScript expression gives."""
        box = self.evaluate(f"{element}.getBoundingClientRect().toJSON()")
        self.act("pointer", {"type": "pointerMove", "x": int(box["x"] + box["width"] / 2),
                             "y": int(box["y"] + box["height"] / 2)})

    def click(self, element):
        self.hover(element)
        self.act("pointer", *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")))

    def press(self, key):
        self.act("key", *({"type": kind, "value": KEYS.get(key, key)}
                          for kind in ("keyDown", "keyUp")))

    def type(self, text):
        for character in text:
            self.press(character)
