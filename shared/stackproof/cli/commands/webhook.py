"""`stackproof webhook`"""

from itertools import islice
from typing import TYPE_CHECKING, Any

import click

from stackproof.cli.connecting import with_client
from stackproof.cli.failures import REFUSED
from stackproof.cli.printing import print_json, print_table, say
from stackproof.cli.tournaments.arguments import json_flag, limit_option, path_of

if TYPE_CHECKING:
    from stackproof.client import Client

PATH = "/admin/webhooks"
TEST_WAIT_SECONDS = 20

webhook_id = click.argument("id_", metavar="ID")


@click.group("webhook")
def command() -> None:
    """Have events posted to your own tools, or to Discord.

    ID is what `create` and `list` print.
    """


@command.command()
@click.argument("receiver", metavar="URL")
@click.option("--tournament", metavar="ID", help="By default, every tournament that you run.")
@click.option(
    "--event",
    "events",
    multiple=True,
    metavar="TYPE",
    help="Such as match_finished; repeat it, or use commas. By default, all.",
)
@click.option(
    "--format",
    type=click.Choice(["standard", "discord"], case_sensitive=False),
    help="By default, discord for a Discord webhook's URL.",
)
@json_flag
@with_client
def create(
    client: "Client", receiver: str, events: tuple[str, ...], as_json: bool, **form: Any
) -> None:
    """Create a webhook, and print its id and its secret."""
    form["events"] = " ".join(events).replace(",", " ").split() or None
    given = {name: value for name, value in form.items() if value is not None}
    hook = client.request("POST", PATH, json={"url": receiver} | given)
    if as_json:
        print_json(hook)
        return
    say(f"Id      {hook['id']}")
    say(f"Secret  {hook['secret']}")
    say(f"The secret is not shown again. Links will begin with {hook['links_to']}.", err=True)
    if hook["links_are_local"]:
        say("They open only on the server. The operator can set STACKPROOF_PUBLIC_URL.", err=True)


@command.command("list")
@click.option("--tournament", metavar="ID", help="Only those made for this one.")
@json_flag
@with_client
def list_(client: "Client", tournament: str | None, as_json: bool) -> None:
    """List your webhooks; for an admin, everyone's."""
    hooks = list(client.entries(PATH, tournament=tournament))
    if as_json:
        print_json(hooks)
        return
    rows = (
        (
            hook["id"],
            hook["url"],
            hook["owner"]["username"],
            hook["tournament_name"] or "all",
            ",".join(hook["events"] or ["all"]),
            "disabled" if hook["disabled"] else (hook["last_delivery"] or {}).get("status"),
        )
        for hook in hooks
    )
    print_table(("Id", "URL", "Owner", "Tournament", "Events", "Latest"), rows)


@command.command()
@webhook_id
@with_client
def test(client: "Client", id_: str) -> None:
    """Send a test event. The exit code is 1 unless the receiver takes it."""
    path = PATH + path_of(id_, "test")
    delivery = client.request("POST", path, params={"wait": TEST_WAIT_SECONDS})
    if delivery["status"] != "delivered":
        cause = delivery["error"] or "it is still waiting for its turn"
        again = " It will be tried again." if delivery["status"] == "pending" else ""
        say(f"Not delivered: {cause}.{again}", err=True)
        raise SystemExit(REFUSED)
    say(f"Delivered: the receiver answered {delivery['response_status']}.")


@command.command()
@webhook_id
@limit_option
@json_flag
@with_client
def deliveries(client: "Client", id_: str, limit: int, as_json: bool) -> None:
    """List a webhook's deliveries, newest first."""
    listed = list(islice(client.entries(PATH + path_of(id_, "deliveries")), limit))
    if as_json:
        print_json(listed)
        return
    names = ("created_at", "type", "status", "attempts", "id", "error")
    rows = ([delivery[name] for name in names] for delivery in listed)
    print_table(("Time", "Event", "Status", "Attempts", "Id", "Error"), rows, right=["Attempts"])


@command.command()
@webhook_id
@with_client
def delete(client: "Client", id_: str) -> None:
    """Delete a webhook. Its pending deliveries are not sent."""
    client.send("DELETE", PATH + path_of(id_))
    say("Deleted.")
