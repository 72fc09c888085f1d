"""The runs that await a verdict: queueing them, sending them in batches, and sending them again."""
