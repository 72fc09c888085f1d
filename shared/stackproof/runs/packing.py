"""The compiled log packers or, without a compiler, two that leave every log to Python."""

__all__ = ["pack_json", "pack_list"]

try:
    from stackproof.runs.fast_packing import pack_json, pack_list
except ImportError:

    def pack_list(log: list[object]) -> tuple[bytes, int] | None:
        return None

    def pack_json(data: bytes, start: int) -> tuple[bytes, int, int, int] | None:
        return None
