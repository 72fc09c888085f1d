"""The arguments that several commands take, and the paths that they lead to."""

import click

tournament_id = click.argument("id_", metavar="ID")
match_number = click.argument("number", metavar="MATCH", type=click.IntRange(min=1))
reason_needed = click.option("--reason", required=True, help="Why, for the audit log.")
reason_optional = click.option("--reason", help="Why, for the audit log.")
cascade_flag = click.option("--cascade", is_flag=True, help="Also undo later matches.")
dry_run_flag = click.option("--dry-run", is_flag=True, help="Save nothing; say what would follow.")
json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
limit_option = click.option("--limit", type=click.IntRange(min=1), default=50, show_default=True)


def path_of(*parts: str) -> str:
    from stackproof.client import segment

    return "".join(f"/{segment(part)}" for part in parts)


def public_path(*parts: str) -> str:
    return path_of("tournaments", *parts)


def admin_path(*parts: str) -> str:
    return path_of("admin", "tournaments", *parts)
