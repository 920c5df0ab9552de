"""A file's running text, be it plain text, Word or subtitles."""

from corpus_app.formats import raw
from corpus_app.formats.file_types import FileType, type_of
from corpus_app.formats.office import docx
from corpus_app.formats.prose import subtitles
from corpus_app.text.errors import InputError


def text_of(data: bytes) -> str:
    """A Word file's paragraph is a line, and an empty line follows each subtitle."""
    match type_of(data):
        case FileType.DOCX:
            return "\n".join(docx.paragraphs(data))
        case FileType.TEXT:
            text = raw.decode(data)
            if subtitles.recognises(text):
                return "\n\n".join("\n".join(cue.lines) for cue in subtitles.cues(text))
            return text
    raise InputError("The file must be plain text, a Word file (.docx) or subtitles.")


def cues_in(data: bytes) -> list[subtitles.Cue]:
    """Empty unless the file is subtitles."""
    if type_of(data) is FileType.TEXT and subtitles.recognises(text := raw.decode(data)):
        return subtitles.cues(text)
    return []


def is_laid_out(data: bytes) -> bool:
    """Whether it is a Word file or subtitles."""
    return type_of(data) is FileType.DOCX or bool(cues_in(data))
