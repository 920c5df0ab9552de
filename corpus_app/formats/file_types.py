"""Telling a file's type from its content, and naming the types that cannot be read."""

import re
from enum import Enum, auto

from corpus_app.formats import raw
from corpus_app.text.errors import InputError

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ODS = b"application/vnd.oasis.opendocument.spreadsheet"
# The first element, after any declaration, comments and document type.
_XML_ROOT = re.compile(rb"(?:<\?.*?\?>|<!--.*?-->|<![^>[]*(?:\[.*?])?>|\s)*+<([\w:.-]+)[\s>]", re.S)
_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xff\xfe"
_PICTURES = b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0"


class FileType(Enum):
    TEXT = auto()
    TMX = auto()
    XLSX = auto()
    XLS = auto()
    ODS = auto()
    DOCX = auto()
    RELEASE = auto()


def type_of(data: bytes) -> FileType:
    if raw.is_zip(data):
        return _type_of_zip(data)
    if data.startswith(_OLD_OFFICE):
        return _type_of_old_office(data)
    if data.startswith(b"%PDF-"):
        raise InputError(
            "A PDF cannot be read. Open it in Word and save it as .docx, or paste its text."
        )
    if data.startswith(b"{\\rtf"):
        raise _save_as_docx("RTF")
    if data.startswith(_PICTURES):
        raise InputError("This is a picture. Have an OCR program turn it into text first.")
    if (root := _xml_root(data)) == "tmx":
        return FileType.TMX
    if root == "html":
        raise InputError(
            "A web page (HTML) cannot be read. Open it, and paste its table or its text."
        )
    if root:
        raise InputError(
            "This is XML of the kind <%(name)s>, and the only XML that can be read is TMX. Export"
            " it from its own program as plain text or as a table.",
            name=root,
        )
    return FileType.TEXT


def _type_of_zip(data: bytes) -> FileType:
    with raw.open_zip(data) as archive:
        names = archive.namelist()
        stated = archive.read("mimetype") if "mimetype" in names else b""
    if stated.startswith(_ODS):
        return FileType.ODS
    if stated:
        raise _save_as_docx("EPUB" if b"epub" in stated else "OpenDocument (.odt, .odp)")
    if "[Content_Types].xml" not in names:
        return FileType.RELEASE
    if any(name.startswith("ppt/") for name in names):
        raise _save_as_docx("PowerPoint")
    return FileType.DOCX if any(name.startswith("word/") for name in names) else FileType.XLSX


def _type_of_old_office(data: bytes) -> FileType:
    """Old .xls and .doc files start alike, but differ in their parts' names, in UTF-16."""
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise InputError("The file is locked with a password. Save it without one.")
    if "WordDocument".encode("utf-16-le") in data:
        raise _save_as_docx("Word 97–2003 (.doc)")
    return FileType.XLS


def _xml_root(data: bytes) -> str:
    """Empty for text that merely begins with a tag, as a table's first cell may."""
    # Without its zeros, ASCII in UTF-16 is ASCII.
    start = data[:4000].replace(b"\0", b"").lstrip(_BYTE_ORDER_MARKS).lstrip()
    if not (root := _XML_ROOT.match(start)):
        return ""
    name = root[1].decode().lower()
    whole, end = data.replace(b"\0", b"").rstrip(), b"</" + root[1] + b">"
    is_closed = whole.endswith(end) and whole.count(end) == 1
    return name if is_closed or name == "tmx" or start.startswith((b"<?xml", b"<!")) else ""


def _save_as_docx(name: str) -> InputError:
    return InputError(
        "This type of file cannot be read: %(name)s. Save it as .docx, or paste its text.",
        name=name,
    )
