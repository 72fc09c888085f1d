"""A typed client for a stackproof server.

client = Client("http://127.0.0.1:8000")
client.log_in("stacker", "correct horse battery")
record = client.submit(run)
"""

from stackproof.client.addresses import DEFAULT_URL, segment, server_url
from stackproof.client.api import Client
from stackproof.client.errors import ApiError, ClientError, NoAnswer
from stackproof.client.live import LiveGame
from stackproof.client.shapes import BoardEntry, Match, Record, Ticket, Tournament

__all__ = [
    "DEFAULT_URL",
    "ApiError",
    "BoardEntry",
    "Client",
    "ClientError",
    "LiveGame",
    "Match",
    "NoAnswer",
    "Record",
    "Ticket",
    "Tournament",
    "segment",
    "server_url",
]
