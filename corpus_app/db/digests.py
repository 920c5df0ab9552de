"""Telling whether data is the same as before, without keeping it."""

import hashlib
import json
from collections.abc import Iterable


def digest(parts: Iterable[object]) -> str:
    """SHA-256 of each part's JSON in turn. Give long lists in batches, to save memory."""
    total = hashlib.sha256()
    for part in parts:
        total.update(json.dumps(part).encode())
    return total.hexdigest()
