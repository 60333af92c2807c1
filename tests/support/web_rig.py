"""A published page in a real browser, as its visitor and as a script that embeds its player see it."""

import base64
import time

import numpy as np

from bbcbasic.tools.publishing.pins import fetch, read_pins

PATIENCE = 120
"""Seconds before a test gives up. Nothing should come near it."""

_WATCH = """async () => {
  window.player = (await import(document.querySelector("script[type=module]").src)).player;
  window.heard = { text: [], error: [], state: [] };
  for (const type in heard) player.addEventListener(type, ({ detail }) => heard[type].push(detail));
}"""
_RUN = """async ([words, files]) => {
  await player.stop();
  for (const type in heard) heard[type].length = 0;
  for (const name in files) files[name] = Uint8Array.fromBase64(files[name]);
  player.run({ words, files });
  player.focus();
}"""


def public_hosts(visit, spoil=""):
    """Answers for the pinned addresses, from the user's cache. The wheel stands in for Pyodide's numpy."""
    for pin in read_pins().values():
        for path, data in fetch(pin).items():
            headers = {"Access-Control-Allow-Origin": "*", "Content-Type": "text/javascript"}
            url = (pin.pyodide_build or pin.files[path]).url
            answer = {"body": data + b"\n" * url.endswith(f"/{spoil}"), "headers": headers}
            visit.page.context.route(url, lambda route, _, answer=answer: route.fulfill(**answer))


class Visit:
    def __init__(self, page):
        self.page = page
        self.requests, self.faults = [], []
        page.set_default_timeout(1000 * PATIENCE)
        page.context.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", lambda fault: self.faults.append(str(fault)))

    def open(self, address):
        self.page.goto(address)
        self.page.evaluate(_WATCH)
        return self

    def run(self, program=None, *words, files=()):
        """Start a program, or with none the prompt."""
        files = dict(files) | ({} if program is None else {"p": program})
        encoded = {
            name: base64.b64encode(data.encode() if isinstance(data, str) else data).decode()
            for name, data in files.items()
        }
        self.page.evaluate(_RUN, [[*words, *(["p"] if program is not None else [])], encoded])

    def until(self, condition):
        """Playwright's own wait for a function needs eval, which the page forbids."""
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            assert time.monotonic() < deadline, (self.state, self.said, self.text[-500:])
            self.page.wait_for_timeout(20)
        return value

    def until_state(self, *states):
        self.until(lambda: self.state in (*states, "failed"))
        assert self.state in states, self.said

    def until_text(self, text):
        self.until(lambda: text in self.text or self.state == "failed")
        assert text in self.text, self.said

    def press(self, button):
        self.page.get_by_role("button", name=button, exact=True).click()

    @property
    def state(self):
        return self.page.evaluate("player.state")

    @property
    def text(self):
        return self.page.evaluate("heard.text.join('')")

    @property
    def errors(self):
        return self.page.evaluate("heard.error")

    @property
    def said(self):
        """All the words that the page itself shows around the screen."""
        return self.page.inner_text(".monitor")

    def pixels(self, width, height):
        """Red, green and blue from the canvas, at the middle of each of the mode's pixels."""
        across, data = self.page.evaluate("""() => {
          const { canvas } = player.screen;
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          return [canvas.width, new Uint8Array(data.buffer).toBase64()];
        }""")
        shown = np.frombuffer(base64.b64decode(data), np.uint8).reshape(-1, across, 4)
        down, along = len(shown) // height, across // width
        return shown[down // 2 :: down, along // 2 :: along, :3]
