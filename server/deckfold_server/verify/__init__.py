"""Checking an export, with no trust in whoever made it. docs/trust.md says what that proves."""

from .checks import read_key, verify
from .receipts import Receipts, read_receipts
from .report import Check, Report, SeatReport
from .stored import verify_stored

__all__ = [
    "Check",
    "Receipts",
    "Report",
    "SeatReport",
    "read_key",
    "read_receipts",
    "verify",
    "verify_stored",
]
