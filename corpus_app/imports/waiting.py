"""Keeping uploaded files until their job reads them."""

import io
from uuid import uuid4

from django.core.files.storage import default_storage

from corpus_app.formats.raw import File


def keep(file: File) -> str:
    """Gives its path in the storage."""
    return default_storage.save(f"imports/{uuid4().hex}", io.BytesIO(file.data))


def kept(name: str, path: str) -> File:
    with default_storage.open(path) as file:
        return File(name, file.read())
