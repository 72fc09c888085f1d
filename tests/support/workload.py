"""Many players with many distinct, legal Sprints, and a cheap way to submit them."""

import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from stackproof.bots import play

# Under a second, which is how long a piece takes to fall a row: so the same cells lock.
PAUSES = 400


class Sprinter:
    """An account and one game of its own, which it can replay with other timings."""

    def __init__(self, caller, seed):
        self.caller = caller
        dice = random.Random(seed)
        self._game = play("sprint", f"{dice.getrandbits(128):032x}", jitter=0.4)
        drops = [i for i, (_, action) in enumerate(self._game["inputs"]) if action == "hard"]
        self._halfway = drops[len(drops) // 2] + 1
        self._timings = dice.sample(range(PAUSES**2), 20_000)

    def next_run(self):
        """A Sprint that this player has not sent before; some are bests, and some equal others."""
        first, second = divmod(self._timings.pop(), PAUSES)
        inputs = [
            [stamp + first + (second if index >= self._halfway else 0), action]
            for index, (stamp, action) in enumerate(self._game["inputs"])
        ]
        return self._game | {"inputs": inputs}


def sign_up_sprinters(platform, count):
    """Seeds come from the names, since two players with one game would be a duplicate."""
    with ThreadPoolExecutor(4) as pool:
        callers = list(pool.map(lambda _: platform.sign_up(), range(count)))
    return [Sprinter(caller, caller.username) for caller in callers]


def submit_from(url, sprinter, count, *, wait=0, pause=0):
    """Send `count` runs over one connection. Gives each one's record and the seconds it took."""
    headers = {
        "Authorization": f"Bearer {sprinter.caller.token}",
        "Content-Type": "application/json",
    }
    path = f"/api/v1/runs?wait={wait}" if wait else "/api/v1/runs"
    answers = []
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=120)) as connection:
        for _ in range(count):
            body = json.dumps(sprinter.next_run(), separators=(",", ":")).encode()
            time.sleep(pause)
            began = time.perf_counter()
            connection.request("POST", path, body, headers)
            answer = connection.getresponse()
            text = answer.read()
            seconds = time.perf_counter() - began
            assert answer.status == 202, text
            answers.append((json.loads(text), seconds))
    return answers


def submit_together(url, sprinters, each, *, wait=0):
    """Every sprinter sends `each` runs, all at the same time. Gives the records."""
    with ThreadPoolExecutor(len(sprinters)) as pool:
        sent = pool.map(lambda sprinter: submit_from(url, sprinter, each, wait=wait), sprinters)
        return [record for answers in sent for record, _ in answers]
