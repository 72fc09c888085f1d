"""Thousands of callers in one process."""

import asyncio
import json
import resource
import secrets
from collections import Counter

import aiohttp

PASSWORD = "a long walk to the hall"


class Client:
    """Calls the API as our pages do: a 429 or 503 is sent again after its `Retry-After`."""

    def __init__(self, url):
        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 10_000), hard))
        self._api = f"{url}/api/v1"
        self._session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        self.refused = Counter()

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self._session.close()

    async def send(self, method, path, token=None, **options):
        """The status and the bytes of one answer, and the seconds of its `Retry-After`."""
        headers = options.pop("headers", {}) | (
            {"Authorization": f"Bearer {token}"} if token else {}
        )
        async with self._session.request(
            method, self._api + path, headers=headers, **options
        ) as answer:
            return answer.status, await answer.read(), int(answer.headers.get("Retry-After", 0))

    async def fetch(self, method, path, token=None, **options):
        """The status and the bytes of the first answer that is not a request to come back."""
        for _ in range(30):
            status, body, retry_after = await self.send(method, path, token, **options)
            if status not in (429, 503):
                return status, body
            self.refused[status] += 1
            await asyncio.sleep(retry_after)
        raise AssertionError(f"{method} {path} is still refused: {body}")

    async def call(self, method, path, token=None, **options):
        status, body = await self.fetch(method, path, token, **options)
        return status, json.loads(body)

    async def sign_up(self, *, bot=False):
        form = {"username": f"p{secrets.token_hex(6)}", "password": PASSWORD, "bot": bot}
        status, account = await self.call("POST", "/accounts", json=form)
        assert status == 201, account
        return account
