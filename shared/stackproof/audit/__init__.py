"""Checks a server's boards from outside, with its public API and this package's engine.

The ranking rules are written out again here, apart from the services', so that a mistake in theirs
shows as a difference.
"""

from stackproof.audit.auditor import Report, audit
from stackproof.audit.boards import Board, Scope
from stackproof.audit.findings import Finding

__all__ = ["Board", "Finding", "Report", "Scope", "audit"]
