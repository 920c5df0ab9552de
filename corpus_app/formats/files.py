"""From an uploaded file to records, whatever its encoding and format."""

import math
from typing import IO

from charset_normalizer import from_bytes

from corpus_app.formats import langgeh, one_language, table
from corpus_app.formats.records import Contents, Remark
from corpus_app.text.errors import InputError

MAX_MEGABYTES = 100


def read_file(
    file: IO[bytes], languages: tuple[str, str], only_side: int | None = None
) -> Contents:
    try:
        text = _decode(file.read(MAX_MEGABYTES * 2**20 + 1))
    except InputError as problem:
        return Contents(problems=[Remark(0, problem)])
    if only_side is not None:
        contents = one_language.read(text, only_side)
    elif langgeh.recognises(text):
        contents = langgeh.read(text)
    else:
        contents = table.read(text, languages)
    if not contents.records and not contents.problems:
        contents.problems.append(Remark(0, InputError("The file holds no sentence pairs.")))
    return contents


def _decode(data: bytes) -> str:
    if len(data) > MAX_MEGABYTES * 2**20:
        raise InputError("The file is over the limit of %(limit)s MB.", limit=MAX_MEGABYTES)
    if not data.strip():
        raise InputError("The file is empty.")
    # The library scores rare Taiwanese characters as garble, so its scores must not outvote
    # the fact that the bytes are valid UTF-8.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp950"], threshold=math.inf)
    match = min(matches, key=lambda m: "utf_8" not in m.could_be_from_charset, default=None)
    if match is None:
        raise InputError(
            "The file is not text in UTF-8, UTF-16 or Big5. In Excel, save it as “CSV UTF-8”."
        )
    return str(match).replace("\r\n", "\n").replace("\r", "\n")
