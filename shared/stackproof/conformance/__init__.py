"""The published test vectors, and the check of an outside engine against them."""

from stackproof.conformance.vectors import VECTORS_FILE, Vector, load_vectors

__all__ = ["VECTORS_FILE", "Vector", "load_vectors"]
