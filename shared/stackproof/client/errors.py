"""What a call to a server can raise."""


class ClientError(Exception):
    """A call that failed. Branch on `code`; show `detail`."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.detail} ({self.code})"

    @property
    def is_temporary(self) -> bool:
        """Whether the same call may succeed later."""
        return False


class ApiError(ClientError):
    """The server's refusal. `code` is `bad_response` if something else answered in its place."""

    def __init__(
        self, code: str, detail: str, status: int = 0, retry_after: float | None = None
    ) -> None:
        super().__init__(code, detail)
        self.status = status
        self.retry_after = retry_after

    @property
    def is_temporary(self) -> bool:
        return self.status in (429, 502, 503, 504)


class NoAnswer(ClientError):
    """Nothing came back: `code` is `unreachable`, `connection_lost` or `timeout`.

    Only `unreachable` promises that the server did not act on the request.
    """

    @property
    def is_temporary(self) -> bool:
        return True
