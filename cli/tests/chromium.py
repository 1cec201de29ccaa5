# SPDX-License-Identifier: GPL-2.0-or-later
"""Drives a headless Chromium with real mouse and keyboard events, over its debugging pipe."""

import json
import os
import subprocess

from support import TIMEOUT

LIFETIME = 5 * TIMEOUT  # One browser serves all the tests of a file.
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update",
         "--disable-dev-shm-usage", "--remote-debugging-pipe", "--window-size=1200,800"]


class Chromium:
    program = "chromium"

    def __init__(self, home):
        flags = FLAGS + [f"--user-data-dir={home}"] + ["--no-sandbox"] * (os.geteuid() == 0)
        # It reads commands from descriptor 3 and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh",
             "timeout", str(LIFETIME), "chromium", *flags],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, env={**os.environ, "HOME": home})
        self.session = {}
        self.errors = []
        self.unread = b""
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **target, flatten=True)
        self.call("Page.enable")
        self.call("Runtime.enable")

    def close(self):
        self.session = {}
        self.send("Browser.close")
        self.process.communicate()

    def send(self, method, **parameters):
        message = {"id": 1, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()

    def receive(self):
        while b"\0" not in self.unread:
            chunk = self.process.stdout.read1()
            assert chunk, "Chromium has gone"
            self.unread += chunk
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if message.get("method") == "Runtime.exceptionThrown":
            self.errors.append(message["params"]["exceptionDetails"]["exception"]["description"])
        return message

    def call(self, method, **parameters):
        self.send(method, **parameters)
        while "id" not in (reply := self.receive()):
            pass
        return reply["result"]

    def open(self, path, fragment=""):
        """Goes by a blank page, since a change of the fragment alone would load nothing."""
        for address in ("about:blank", path.as_uri() + fragment):
            self.call("Page.navigate", url=address)
            while self.evaluate("document.readyState + location.href") != "complete" + address:
                pass

    def take_errors(self):
        errors, self.errors = self.errors, []
        return errors

    def evaluate(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True,
                          awaitPromise=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def hover(self, element):
        """Moves the mouse to the middle of the element that a JavaScript expression gives."""
        box = self.evaluate(f"{element}.getBoundingClientRect().toJSON()")
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self.call("Input.dispatchMouseEvent", type="mouseMoved", **point)
        return point

    def click(self, element):
        point = self.hover(element)
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)

    def press(self, key):
        self.call("Input.dispatchKeyEvent", type="keyDown", key=key,
                  **({"text": "\r", "windowsVirtualKeyCode": 13} if key == "Enter" else {}))

    def type(self, text):
        self.call("Input.insertText", text=text)
