import gc

import click

from stackproof_ops.options import plain_errors
from stackproof_ops.services import APPS, load_app, load_service, load_web_app


@click.command()
@click.argument("service", type=click.Choice(APPS))
@click.option("--bind", default="127.0.0.1:8000", show_default=True, help="HOST:PORT or unix:PATH.")
@click.option(
    "--api-url",
    envvar="STACKPROOF_API_URL",
    show_envvar=True,
    help="For web: where it reaches nginx, to read what the previews of links say.",
)
def command(service: str, bind: str, api_url: str | None) -> None:
    """Serve one service's HTTP routes, for production.

    On SIGTERM it answers the requests under way, then stops.
    """
    from stackproof_ops.server import run_server
    from stackproof_service.logs import start_logging

    with plain_errors():
        start_logging()
        if service == "web":
            from stackproof_ops.api_readers import over_http

            app = load_web_app(over_http(api_url) if api_url else None)
        else:
            app = load_app(service)
            if database := load_service(service).database:
                _ = database.engine  # Connects to nothing, but a wrong URL is refused here.
    gc.freeze()
    run_server(app, name=f"stackproof {service}", bind=bind, grace_seconds=20)
