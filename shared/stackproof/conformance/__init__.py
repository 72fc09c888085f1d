"""The published test vectors, and the means to hold somebody's engine to them."""

from stackproof.conformance.vectors import VECTORS_FILE, Vector, load_vectors

__all__ = ["VECTORS_FILE", "Vector", "load_vectors"]
