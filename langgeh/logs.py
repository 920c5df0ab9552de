"""Log lines that can be shown to whoever helps: no keys from links, and no corpus text."""

import logging
import re
import traceback
from typing import Any

from django.core.exceptions import DisallowedHost

from corpus_app.db.outages import first_line, outage

# The admin, invitation and password links each hold 32 hex digits. A part of one is hidden too.
_KEY = re.compile(r"[0-9a-f]{16,}", re.IGNORECASE)


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _KEY.sub("***", super().format(record))

    def formatException(self, exc_info: Any) -> str:
        """Where it happened and its type. An error's own words often quote the text at fault."""
        error = exc_info[1]
        if outage(error):
            return f"  {type(error).__name__}: {first_line(error)}"
        if isinstance(error, DisallowedHost):
            return "  Set LANGGEH_URL or LANGGEH_ALLOWED_HOSTS, if that is a name of this server."
        lines = []
        seen = set()
        while error and id(error) not in seen:
            seen.add(id(error))
            words = f": {error}" if isinstance(error, OSError | ImportError) else ""
            lines += ["Traceback:\n", *traceback.format_tb(error.__traceback__)]
            lines.append(f"{type(error).__name__}{words}\n")
            error = error.__cause__
        return "".join(lines).rstrip()
