"""An uploaded file's bytes, text and zip members, within the limits."""

import contextlib
import io
import math
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from charset_normalizer import CharsetMatch, from_bytes

from corpus_app.text.errors import InputError

MAX_MEGABYTES = 100
MAX_UNPACKED_MEGABYTES = 500
MAX_LINES = 2_000_000

_UNICODE = "utf_8", "utf_16"
_BIG5 = "cp950"
# These can pass for Big5. They are never read, since nearly any bytes are valid in them.
_LOOKALIKES = "gbk", "cp1252"
# How much less garbled than they Big5 must look. A file of a few words may fall short.
_LEAD = 0.02


class File(NamedTuple):
    name: str
    data: bytes


def read_path(path: Path) -> File:
    with path.open("rb") as file:
        return File(path.name, read_bytes(file))


def read_bytes(file: IO[bytes]) -> bytes:
    data = file.read(MAX_MEGABYTES * 2**20 + 1)
    check_size(len(data))
    return data


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise InputError("The file is over the limit of %(limit)s MB.", limit=MAX_MEGABYTES)


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise InputError("The file is over the limit of %(limit)s lines.", limit=f"{MAX_LINES:,}")


def decode(data: bytes) -> str:
    if not data.strip():
        raise InputError("The file is empty.")
    # With no threshold, because the library scores rare Taiwanese characters as garble.
    matches = from_bytes(data, cp_isolation=[*_UNICODE, _BIG5, *_LOOKALIKES], threshold=math.inf)
    text = str(_trusted(list(matches))).replace("\r\n", "\n").replace("\r", "\n")
    check_lines(text.count("\n"))
    return text


def _trusted(matches: list[CharsetMatch]) -> CharsetMatch:
    """Bytes are seldom valid Unicode by chance, but they often are valid Big5."""
    fits = {name: match for match in matches for name in match.could_be_from_charset}
    for name in _UNICODE:
        if name in fits:
            return fits[name]
    if not (big5 := fits.get(_BIG5)):
        raise InputError(
            "The file is not text in UTF-8, UTF-16 or Big5. In Excel, save it as “CSV UTF-8”."
        )
    if any(match.chaos < big5.chaos + _LEAD for match in matches if match is not big5):
        raise InputError(
            "It is not clear whether the file's encoding is Big5, GBK or Western. Save it as UTF-8,"
            " which Excel calls “CSV UTF-8”."
        )
    return big5


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


@contextlib.contextmanager
def open_zip(data: bytes) -> Iterator[zipfile.ZipFile]:
    """Reading a member stops at its stated size, so the stated sizes can be trusted."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if _total_size(archive) > MAX_UNPACKED_MEGABYTES * 2**20:
                raise InputError(
                    "Unpacked, the file is over the limit of %(limit)s MB.",
                    limit=MAX_UNPACKED_MEGABYTES,
                )
            if any(m.compress_type > zipfile.ZIP_DEFLATED for m in archive.infolist()):
                raise zipfile.BadZipFile
            yield archive
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError("The zip or Excel file is damaged, or locked with a password.") from error


def size_unpacked(data: bytes) -> int:
    """Of a zip that can be opened. Of anything else, its own size."""
    if is_zip(data):
        with contextlib.suppress(InputError), open_zip(data) as archive:
            return _total_size(archive)
    return len(data)


def _total_size(archive: zipfile.ZipFile) -> int:
    return sum(member.file_size for member in archive.infolist())
