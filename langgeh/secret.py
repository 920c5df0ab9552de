"""The secret key, made on first use and kept in the data folder."""

import secrets
import tempfile
from pathlib import Path


def secret_key(path: Path) -> str:
    if not path.exists():
        # Written whole and then renamed, so that nobody reads half a key.
        # A temporary file is readable by its owner alone.
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text().strip()
