"""A real Chromium, and pages that fail their test on any console error it did not expect."""

import json
import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import missing

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome")
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 30_000

# Chromium draws its own toolbar with web pages, which doubles the cost of a window that nobody
# sees. The flag replaces Playwright's list, so it also repeats the part of that which matters.
UNWANTED_FEATURES = (
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "DestroyProfileOnBrowserClose",
    "PaintHolding",
)
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    f"--disable-features={','.join(UNWANTED_FEATURES)}",
    # A name for this machine that, like an address on a LAN, is not a secure context.
    "--host-resolver-rules=MAP hall.test 127.0.0.1",
]

# Without a GPU, painting is most of a game's cost, and no game depends on its frame rate.
FEW_FRAMES = """{
  const atNextFrame = requestAnimationFrame;
  window.requestAnimationFrame = (draw) => setTimeout(atNextFrame, 80, draw);
  // The ids above are timers', and as frames' they would cancel Playwright's own.
  window.cancelAnimationFrame = (id) => clearTimeout(id);
}"""

expect.set_options(timeout=PATIENCE_MS)


class Console:
    """The errors of every page in a test. Chromium logs failed requests and CSP violations too."""

    def __init__(self):
        self.errors = []
        self.expected = []

    def expect(self, *patterns):
        """Allow errors that match any of these regular expressions."""
        self.expected += patterns

    def watch(self, context):
        context.on("weberror", lambda event: self.errors.append(f"uncaught: {event.error.stack}"))
        context.on("console", self._hear)

    def surprises(self):
        return [
            error
            for error in self.errors
            if not any(re.search(pattern, error) for pattern in self.expected)
        ]

    def _hear(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} at {message.location['url']}")


@pytest.fixture(scope="session")
def chromium_path():
    names = filter(None, (os.environ.get("STACKPROOF_CHROMIUM"), *BROWSER_NAMES))
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        missing("no Chromium on PATH; install it or set STACKPROOF_CHROMIUM")
    return path


@pytest.fixture(scope="session")
def browser(chromium_path):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path, args=FLAGS)


@pytest.fixture
def console():
    console = Console()
    yield console
    assert not console.surprises(), "\n".join(["the browser logged:", *console.surprises()])


@pytest.fixture
def open_page(browser, console, request):
    """`open_page(path, player)` is a new visitor's page, logged in if a player is given.

    `url` picks a server other than the shared platform; further options go to the context.
    """
    contexts = []

    def open_page(path="/", player=None, *, phone=False, url=None, **options):
        url = url or request.getfixturevalue("platform").url
        context = browser.new_context(
            base_url=url,
            storage_state=player and _logged_in(url, player),
            **(PHONE if phone else DESKTOP) | options,
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(FEW_FRAMES)
        console.watch(context)
        page = context.new_page()
        if path is not None:
            page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()


def _logged_in(url, player):
    session = {"token": player.token, "id": player.id, "username": player.username}
    stored = {"name": "stackproof.session", "value": json.dumps(session)}
    return {"cookies": [], "origins": [{"origin": url, "localStorage": [stored]}]}
