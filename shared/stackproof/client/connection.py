"""HTTP to one server: timeouts, retries, errors and paging. It knows no route."""

import gzip
import json as jsonlib
import random
import time
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any, Final, Self

import requests
from urllib3.exceptions import ConnectTimeoutError, InvalidHeader, MaxRetryError
from urllib3.util import Retry

from stackproof.client.addresses import DEFAULT_URL, PREFIX, server_url
from stackproof.client.errors import ApiError, ClientError, NoAnswer

Params = Mapping[str, object]

LARGEST_PAGE: Final = 200
FIRST_PAUSE: Final = 0.25
COMPRESS_FROM: Final = 16_384


class Connection:
    """`timeout` bounds each silence of the server, in seconds, beyond any `wait` asked of it.

    A temporary failure is tried `retries` more times where that cannot do a thing twice. A
    `Retry-After` is slept through, unless it is over `longest_pause`: then the error is raised.
    """

    def __init__(
        self,
        url: str = DEFAULT_URL,
        token: str | None = None,
        *,
        timeout: float = 15,
        retries: int = 4,
        longest_pause: float = 90,
    ) -> None:
        self.url = server_url(url)
        self.token = token
        self.timeout = timeout
        self.retries = retries
        self.longest_pause = longest_pause
        self._session = requests.Session()
        self._session.headers["User-Agent"] = "stackproof"  # It names the log-in in a list.
        self._session.auth = self._authorise  # As a header, ~/.netrc would replace the token.

    def request(
        self,
        method: str,
        path: str,
        *,
        params: Params | None = None,
        json: object = None,
        data: bytes | None = None,
        repeatable: bool = False,
    ) -> Any:
        """Call any route under /api/v1 and give its JSON, or None for an empty answer."""
        response = self.send(
            method, path, params=params, json=json, data=data, repeatable=repeatable
        )
        if response.status_code == 204:
            return None
        try:
            return response.json()
        except (ValueError, RecursionError):
            raise self._foreign_answer(response) from None

    def pages(self, path: str, **params: object) -> Iterator[dict[str, Any]]:
        """Each page of a list, fetched when it is reached."""
        params = {"limit": LARGEST_PAGE} | params
        while True:
            page = self.request("GET", path, params=params)
            if not isinstance(page, dict) or not isinstance(page.get("entries"), list):
                raise ApiError("bad_response", f"{self.url}{PREFIX}{path} is not a list", 200)
            yield page
            if not page.get("next"):
                return
            if page["next"] == params.get("cursor"):
                raise ApiError("bad_response", f"{self.url}{PREFIX}{path} repeats a page", 200)
            params = params | {"cursor": page["next"], "around": None}

    def entries(self, path: str, **params: object) -> Iterator[Any]:
        """Every entry of a list, across its pages."""
        for page in self.pages(path, **params):
            yield from page["entries"]

    def send(
        self,
        method: str,
        path: str,
        *,
        params: Params | None = None,
        json: object = None,
        data: bytes | None = None,
        content_type: str = "application/json",
        repeatable: bool = False,
    ) -> requests.Response:
        """Like `request`, for bodies and answers that are not JSON.

        Parameters that are None are left out. `repeatable` says that the server may safely get
        this request twice, which goes without saying for a GET.
        """
        query = {name: _spell(value) for name, value in (params or {}).items() if value is not None}
        if json is not None:
            data = jsonlib.dumps(json, separators=(",", ":")).encode()
        headers = {} if data is None else {"Content-Type": content_type}
        if data is not None and len(data) >= COMPRESS_FROM:
            data, headers["Content-Encoding"] = gzip.compress(data, 1), "gzip"
        repeatable = repeatable or method.upper() == "GET"
        attempts = count()
        while True:
            try:
                return self._attempt(method, path, query, data, headers)
            except ClientError as error:
                pause = self._pause_after(error, next(attempts), repeatable)
                if pause is None:
                    raise
                time.sleep(pause)

    def close(self) -> None:
        self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def _attempt(
        self,
        method: str,
        path: str,
        query: dict[str, str],
        data: bytes | None,
        headers: dict[str, str],
    ) -> requests.Response:
        try:
            response = self._session.request(
                method,
                self.url + PREFIX + path,
                params=query,
                data=data,
                headers=headers,
                timeout=(self.timeout, self.timeout + float(query.get("wait", 0))),
                allow_redirects=False,  # Following one would turn a POST into a GET.
            )
        except requests.RequestException as error:
            raise self._silence(error) from error
        if response.status_code >= 300:
            raise self._refusal(response)
        return response

    def _pause_after(self, error: ClientError, attempt: int, repeatable: bool) -> float | None:
        """Seconds to sleep before trying again, or None to give up."""
        had_no_effect = error.code in ("unreachable", "rate_limited")
        if attempt >= self.retries or not error.is_temporary or not (repeatable or had_no_effect):
            return None
        asked = (error.retry_after if isinstance(error, ApiError) else None) or 0
        if asked > self.longest_pause:
            return None
        backoff = FIRST_PAUSE * (1 << min(attempt, 16)) * random.uniform(0.5, 1)
        return max(asked, min(backoff, self.longest_pause))

    def _authorise(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        if token := (self.token or "").strip():
            if not (token.isascii() and token.isprintable()):
                raise ClientError("bad_token", "the token holds characters that no token has")
            request.headers["Authorization"] = f"Bearer {token}"
        return request

    def _silence(self, error: requests.RequestException) -> ClientError:
        cause = error.args[0] if error.args else None
        if isinstance(error, requests.exceptions.InvalidURL):
            return ClientError("bad_url", f"{self.url} is not a server's address")
        if isinstance(error, requests.exceptions.SSLError):
            reason = cause.reason if isinstance(cause, MaxRetryError) else error
            return ClientError("bad_tls", f"no secure connection to {self.url}: {reason}")
        # A refused connection and an unknown host are both kinds of ConnectTimeoutError.
        if isinstance(cause, MaxRetryError) and isinstance(cause.reason, ConnectTimeoutError):
            return NoAnswer("unreachable", f"cannot connect to {self.url}; is it running?")
        if isinstance(error, requests.Timeout):
            return NoAnswer("timeout", f"{self.url} did not answer in {self.timeout:g} s")
        return NoAnswer("connection_lost", f"the connection to {self.url} broke before the answer")

    def _refusal(self, response: requests.Response) -> ApiError:
        try:
            problem = response.json()
            code, detail = str(problem["code"]), str(problem["detail"])
        except (ValueError, RecursionError, LookupError, TypeError):
            return self._foreign_answer(response)
        return ApiError(code, detail, response.status_code, _retry_after(response))

    def _foreign_answer(self, response: requests.Response) -> ApiError:
        """The error for an answer that is not the API's: a proxy's, or another site's."""
        if response.is_redirect:
            detail = f"{self.url} redirects to {response.headers['Location']}; use that server"
        else:
            detail = f"{self.url} answered {response.status_code}, but not as a stackproof server"
        return ApiError("bad_response", detail, response.status_code, _retry_after(response))


def _spell(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return text.encode(errors="replace").decode()


def _retry_after(response: requests.Response) -> float | None:
    try:
        return Retry().parse_retry_after(response.headers["Retry-After"])
    except (KeyError, ValueError, InvalidHeader):
        return None
