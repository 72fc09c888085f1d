"""The parts of `stackproof tournament` and `stackproof season`."""
