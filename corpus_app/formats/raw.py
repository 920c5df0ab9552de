"""An uploaded file's bytes, text and zip members, within the limits."""

import contextlib
import io
import math
import os
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from charset_normalizer import from_bytes

from corpus_app.formats.records import Unreadable
from corpus_app.text.errors import InputError

MAX_MEGABYTES = 100
MAX_UNPACKED_MEGABYTES = 500
MAX_LINES = 2_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp950"]
# What a person can choose, by Python's names.
ENCODING_NAMES = {
    "cp950": "Big5",
    "big5hkscs": "Big5-HKSCS",
    "gb18030": "GB18030",
    "cp932": "Shift JIS",
    "cp1252": "Windows-1252",
}


class File(NamedTuple):
    name: str
    data: bytes


def read_path(path: Path) -> File:
    with path.open("rb") as file:
        # A name in another encoding, as from an old zip, cannot be stored or printed as it is.
        return read_file(file)._replace(name=os.fsencode(path.name).decode(errors="replace"))


def read_file(file: IO[bytes]) -> File:
    data = file.read(MAX_MEGABYTES * 2**20 + 1)
    check_size(len(data))
    return File(file.name or "", data)


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise InputError("The file is over the limit of %(limit)s MB.", limit=MAX_MEGABYTES)


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise InputError("The file is over the limit of %(limit)s lines.", limit=f"{MAX_LINES:,}")


def decode(data: bytes, encoding: str = "") -> str:
    if not data.strip():
        raise InputError("The file is empty.")
    text = _decode_as(data, encoding) if encoding and not is_unicode(data) else _detected(data)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    check_lines(text.count("\n"))
    return text


def is_unicode(data: bytes) -> bool:
    """Whether it is beyond doubt UTF-8 or UTF-16."""
    return (
        data.startswith((b"\xff\xfe", b"\xfe\xff")) or data.decode(errors="ignore").encode() == data
    )


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        problem = InputError("The text is not in %(name)s here.", name=ENCODING_NAMES[encoding])
        raise Unreadable(data.count(b"\n", 0, error.start) + 1, problem) from error


def _detected(data: bytes) -> str:
    # The library scores rare Taiwanese characters as garble, so its scores must not outvote
    # the fact that the bytes are valid UTF-8.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    match = min(matches, key=lambda m: "utf_8" not in m.could_be_from_charset, default=None)
    if match is None:
        problem = InputError(
            "The file is damaged here, or is not text in UTF-8, UTF-16 or Big5. Choose its"
            " encoding, or in Excel, save it as “CSV UTF-8”."
        )
        raise Unreadable(_damaged_line(data), problem)
    return str(match)


def _damaged_line(data: bytes) -> int:
    """The first line that cannot be read, in the encoding that has the fewest such places."""
    texts = (data.decode(encoding, "replace") for encoding in _ENCODINGS)
    text = max(texts, key=lambda text: text.count("\n") / (1 + text.count("\ufffd")))
    return text.partition("\ufffd")[0].count("\n") + 1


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
    """The size of a zip's members together, or the data's own size if it is no readable zip."""
    if is_zip(data):
        with contextlib.suppress(InputError), open_zip(data) as archive:
            return _total_size(archive)
    return len(data)


def _total_size(archive: zipfile.ZipFile) -> int:
    return sum(member.file_size for member in archive.infolist())
