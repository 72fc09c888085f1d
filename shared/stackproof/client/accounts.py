"""The routes about accounts and players, as methods."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from stackproof.client.addresses import segment
from stackproof.client.connection import Connection
from stackproof.client.shapes import Account, Profile


class AccountRoutes(Connection):
    # Those that the last `sign_up` or `recover` brought. The server shows them only once.
    recovery_codes: Sequence[str] = ()

    def sign_up(
        self, username: str, password: str, *, bot: bool = False, country: str | None = None
    ) -> str:
        """Make an account and act as it from now on. Gives its token."""
        body: dict[str, object] = {"username": username, "password": password, "bot": bot}
        if country:
            body["country"] = country
        return self._begin_with(self.request("POST", "/accounts", json=body))

    def log_in(self, username: str, password: str) -> str:
        """Act as this player from now on. Gives the new token."""
        body = {"username": username, "password": password}
        self.token = str(self.request("POST", "/sessions", json=body)["token"])
        return self.token

    def recover(self, username: str, code: str, password: str) -> str:
        """Set a new password with a recovery code, and log in. Gives the new token."""
        body = {"username": username, "code": code, "password": password}
        return self._begin_with(self.request("POST", "/sessions/recovery", json=body))

    def new_recovery_codes(self, password: str) -> list[str]:
        """The earlier ones stop working."""
        answer = self.request("POST", "/accounts/me/recovery-codes", json={"password": password})
        return list(answer["recovery_codes"])

    def log_out(self) -> None:
        """Revoke the token in use."""
        self.request("DELETE", "/sessions/current")
        self.token = None

    def me(self) -> Account:
        return cast(Account, self.request("GET", "/accounts/me"))

    def player(self, username: str) -> Profile:
        return cast(Profile, self.request("GET", f"/players/{segment(username)}"))

    def find_players(self, part: str) -> Iterator[Profile]:
        """The players whose name holds `part`, with those that start with it first."""
        return self.entries("/players", q=part)

    def follow(self, username: str) -> None:
        self.request("PUT", f"/accounts/me/following/{segment(username)}", repeatable=True)

    def unfollow(self, username: str) -> None:
        self.request("DELETE", f"/accounts/me/following/{segment(username)}", repeatable=True)

    def following(self) -> Iterator[Profile]:
        return self.entries("/accounts/me/following")

    def settings(self) -> dict[str, Any]:
        """What this player's clients have stored with the account."""
        return dict(self.request("GET", "/accounts/me/settings")["settings"])

    def update_settings(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """Replace these keys of the settings; None removes one. Gives all of the settings."""
        body = {"settings": dict(changes)}
        answer = self.request("PATCH", "/accounts/me/settings", json=body, repeatable=True)
        return dict(answer["settings"])

    def _begin_with(self, session: Mapping[str, Any]) -> str:
        self.token, self.recovery_codes = str(session["token"]), session.get("recovery_codes", [])
        return self.token
