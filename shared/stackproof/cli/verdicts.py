"""A run's record in a player's words."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Final

from stackproof.cli.failures import REFUSED, TRY_LATER
from stackproof.cli.figures import figure, progress
from stackproof.cli.printing import duration

if TYPE_CHECKING:
    from stackproof.client import Record

EXIT_CODES: Final = {"rejected": REFUSED, "removed": REFUSED, "pending": TRY_LATER}


def verdict_line(record: "Record", url: str) -> str:
    """As in `verified: sprint, 0:48.200, live, rank 3, personal best  URL`."""
    mode, result, reason = record["mode"], record["result"], record["reason"]
    facts = [" ".join(filter(None, (mode, record["stage"])))]
    status: str = record["status"]
    if result and reason and reason["code"] == "not_completed" and record.get("tournament"):
        status = "unfinished"  # It may well have won its game.
        facts.append(progress(mode, result))
    elif reason:
        facts.append(f"{reason['detail']} ({reason['code']})")
    elif result:
        facts += [figure(mode, result), *_timing(record, result)]
    if record["status"] == "verified":
        facts += [f"rank {record['rank']:,}"] if record["rank"] else []
        facts += ["personal best"] if record["personal_best"] else []
    return f"{status}: {', '.join(facts)}  {url}/watch/{record['id']}"


def _timing(record: "Record", result: Mapping[str, Any]) -> list[str]:
    if record["stage"]:
        return []
    if record["timing_reason"] == "imported":
        return [f"{result['pieces']:,} pieces", "imported"]
    if record["timing"] != "live":
        return [f"offline ({record['timing_reason']})"]
    facts = ["live and paced" if record["paced"] else "live"]
    if (ranked_ms := record["ranked_ms"]) and ranked_ms != result["time_ms"]:
        facts.append(f"ranked as {duration(ranked_ms)}")
    return facts
