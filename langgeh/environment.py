"""What the settings take from outside: the data folder, its secret key and the public address."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

from corpus_app.db.files import written_whole

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates, static files, translations and samples inside the package.
_IS_INSTALLED = (_PACKAGE / "templates").is_dir()
BASE_DIR = _PACKAGE if _IS_INSTALLED else _PACKAGE.parent


def data_folder() -> Path:
    if chosen := os.environ.get("LANGGEH_DATA_DIR"):
        return Path(chosen).expanduser().resolve()
    return user_data_path("langgeh", appauthor=False) if _IS_INSTALLED else BASE_DIR / "data"


def secret_key(folder: Path) -> str:
    """Makes the folder and the key on first use. Processes that start together get one key."""
    path = folder / "secret-key"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            with FileLock(folder / "locks" / "secret-key"):
                if not path.exists():
                    with written_whole(path) as draft:
                        draft.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot keep data in {folder}: {error.strerror}."
            " Set LANGGEH_DATA_DIR to a folder that you can write to."
        ) from error


def public_url() -> str:
    """LANGGEH_URL as a browser would give it as an origin, or nothing."""
    if not (url := os.environ.get("LANGGEH_URL", "").strip().rstrip("/").lower()):
        return ""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path or parts.query:
        raise ImproperlyConfigured(
            "LANGGEH_URL must be an address with no path, such as https://corpus.example.edu"
        )
    return url


def time_zone() -> str:
    try:
        return ZoneInfo(os.environ.get("LANGGEH_TIME_ZONE") or "Asia/Taipei").key
    except (KeyError, ValueError, OSError) as error:
        raise ImproperlyConfigured(
            "LANGGEH_TIME_ZONE must be a name such as Asia/Taipei"
        ) from error


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def postgresql() -> dict[str, Any] | None:
    if not (url := os.environ.get("DATABASE_URL")):
        return None
    try:
        database = dict(dj_database_url.parse(url))
    except ValueError:
        database = {}
    if database.get("ENGINE") != "django.db.backends.postgresql":
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://USER:PASSWORD@HOST/DATABASE, with any marks in"
            " the password percent-encoded. Leave it unset for SQLite."
        )
    # Otherwise a silent database would hold each request for two minutes.
    options: Any = database.get("OPTIONS", {})
    return database | {"OPTIONS": {"connect_timeout": 5, **options}}
