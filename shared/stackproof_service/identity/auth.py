"""Who may call a route."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any, cast

from flask import g, request

from stackproof_service.http.blueprint import View, annotate
from stackproof_service.http.text_direction import without_direction_controls
from stackproof_service.identity.tokens import Token
from stackproof_service.messaging.messages import PlayerState
from stackproof_service.problems import BANNED, FORBIDDEN, UNAUTHORIZED, Problem

ROLES = ("admin", "moderator", "organiser")


@dataclass(frozen=True)
class Gate:
    """Guards a service's routes by what that service knows of a token's player."""

    look_up: Callable[[Token], PlayerState | None]

    def __call__(
        self, *, role: str | None = None, play: bool = False, even_banned: bool = False
    ) -> Callable[[View], View]:
        """Require a token. `play` admits play-scoped ones too; an admin has every role."""
        refusals = [UNAUTHORIZED]
        if role or not play:
            refusals.append(FORBIDDEN)
        if not even_banned:
            refusals.append(BANNED)

        def guard(view: View) -> View:
            @wraps(view)
            def guarded(*args: Any, **kwargs: Any) -> Any:
                player = self.identify()
                if current_token().scope != "all" and not play:
                    raise FORBIDDEN("a play token can only get tickets and submit runs")
                if player.banned and not even_banned:
                    raise BANNED(ban_notice(player))
                if role and not player.has_role(role):
                    raise FORBIDDEN(f"this needs the {role} role")
                return view(*args, **kwargs)

            return annotate(cast(View, guarded), refusals=refusals, security=[{"token": []}])

        return guard

    def optional(self, view: View) -> View:
        """Mark a public route that shows some callers more. Its view asks `caller`."""
        return annotate(view, security=[{}, {"token": []}])

    def caller(self) -> PlayerState | None:
        """None unless they have a live token of full scope, and are not banned."""
        with suppress(Problem):
            player = self.identify()
            if current_token().scope == "all" and not player.banned:
                return player
        return None

    def identify(self) -> PlayerState:
        """The caller, who must have a live token."""
        header = request.headers.get("Authorization", "")
        if header.lower().split()[:1] != ["bearer"]:
            raise UNAUTHORIZED('send a token in the header "Authorization: Bearer TOKEN"')
        token = Token.in_header(header)
        if token is None:
            raise UNAUTHORIZED("this server did not issue that token; log in for a new one")
        player = self.look_up(token)
        if player is None or not player.honours(token.number):
            raise UNAUTHORIZED("that token has been revoked; log in for a new one")
        g.token, g.player = token, player
        return player


def ban_notice(player: PlayerState) -> str:
    reason = without_direction_controls(player.ban_reason or "ask a moderator why")
    return f"this account is banned: {reason}"


def current_player() -> PlayerState:
    return cast(PlayerState, g.player)


def current_token() -> Token:
    return cast(Token, g.token)
