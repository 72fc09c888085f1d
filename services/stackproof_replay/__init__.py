"""The replay service: run logs, their verdicts and their moderation."""
