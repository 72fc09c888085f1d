"""The scoring service: results, boards, ratings and tournaments."""
