"""Copying a whole log from one database to another, of either kind."""

from .mark import refuse_unfinished
from .transfer import Transfer, transfer
