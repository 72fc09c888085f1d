"""The messages that the account service receives."""

from stackproof_account import outbox
from stackproof_service.messaging.messages import BanListWanted, PlayerConfirmed
from stackproof_service.messaging.queues import handles


@handles(PlayerConfirmed)
def confirm(message: PlayerConfirmed) -> None:
    """Stop resending. It clears no version above its own, so a late one hides no newer change."""
    outbox.confirm(message.service, message.versions)


@handles(BanListWanted)
def send_ban_list(_message: BanListWanted) -> None:
    """It only reads."""
    outbox.send_ban_list()
