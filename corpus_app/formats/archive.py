"""A release's zip. The same members give the same bytes, on any day and any system."""

import hashlib
import zipfile
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import IO

from corpus_app.formats import raw
from corpus_app.text.errors import InputError

PAIRS = "corpus.jsonl"
CHECKSUMS = "SHA256SUMS"
_UNIX = 3

Member = tuple[str, Iterable[bytes]]


def write(file: IO[bytes], members: Iterable[Member]) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        sums = [f"{_add(archive, name, chunks)}  {name}\n".encode() for name, chunks in members]
        _add(archive, CHECKSUMS, sums)


def pairs_in(data: bytes) -> bytes:
    """The release's JSON Lines, checked against its checksum."""
    with raw.open_zip(data) as archive:
        # By name alone: a release that was unpacked and zipped again has a folder around it.
        paths = {PurePosixPath(path).name: path for path in archive.namelist()}
        if PAIRS not in paths or CHECKSUMS not in paths:
            raise InputError(
                "The zip is neither a release nor an .xlsx workbook. Unpack it and import its"
                " files, or save it as .xlsx."
            )
        pairs = archive.read(paths[PAIRS])
        if hashlib.sha256(pairs).hexdigest().encode() not in archive.read(paths[CHECKSUMS]):
            raise InputError(
                "%(name)s does not match its checksum, so the release has been altered. Import"
                " that file by itself if you meant to change it.",
                name=PAIRS,
            )
        return pairs


def _add(archive: zipfile.ZipFile, name: str, chunks: Iterable[bytes]) -> str:
    """Gives the member's checksum."""
    # Its time stays at the format's earliest, 1980.
    info = zipfile.ZipInfo(name)
    info.compress_type, info.create_system = zipfile.ZIP_DEFLATED, _UNIX
    info.external_attr = 0o100644 << 16
    digest = hashlib.sha256()
    with archive.open(info, "w") as member:
        for chunk in chunks:
            digest.update(chunk)
            member.write(chunk)
    return digest.hexdigest()
