"""The dictionary in LIFT 0.13, the format that FieldWorks Language Explorer imports."""

from collections.abc import Iterator
from html import escape
from uuid import NAMESPACE_URL, uuid5

from corpus_app.formats.tmx import fit_for_xml
from corpus_app.models import Audience, Corpus
from corpus_app.text.pairs import readable_label
from translate_app.dictionary.counting import catch_up
from translate_app.dictionary.uses import Article, Uses
from translate_app.models import EntryKind, EntryNote, EntryStatus

LIFT_TYPE = "application/xml"


def write_lift(corpus: Corpus, kind: EntryKind, side: int) -> Iterator[bytes]:
    """Without hidden entries and proposed readings or tags."""
    catch_up(corpus)
    uses = Uses(corpus, kind, side, Audience.MEMBERS)
    hidden = [set(EntryNote.objects.hidden(corpus, kind, own)) for own in (side, 1 - side)]
    yield b'<?xml version="1.0" encoding="UTF-8"?>\n'
    yield b'<lift version="0.13" producer="LangGeh Studio">\n'
    for article in uses.articles([key for key, _ in uses.headwords() if key not in hidden[0]]):
        if senses := [sense for sense in article.senses if sense.key not in hidden[1]]:
            yield fit_for_xml(_entry(uses, article._replace(senses=senses))).encode()
    yield b"</lift>\n"


def _entry(uses: Uses, article: Article) -> str:
    own, other = uses.corpus.languages[:: 1 - 2 * uses.side]
    # The same in every export, so that importing again updates the entry.
    guid = uuid5(NAMESPACE_URL, f"langgeh:{uses.corpus.code}/{uses.kind}/{uses.side}/{article.key}")
    in_letters = own.partition("-")[0] + "-Latn"
    morph_type = "stem" if uses.kind == EntryKind.WORDS else "phrase"
    parts = [
        f"<lexical-unit>{_form(own, article.spelling)}</lexical-unit>",
        f'<trait name="morph-type" value="{morph_type}"/>',
        *(f"<variant>{_form(own, text)}</variant>" for text in article.other_spellings),
        *(
            f"<pronunciation>{_form(in_letters, reading.text)}</pronunciation>"
            for reading in article.readings
            if not reading.is_proposed
        ),
    ]
    if note := article.note:
        parts += [f"<note>{_form(other, note.text)}</note>"] * bool(note.text)
        parts += ['<trait name="status" value="Confirmed"/>'] * (
            note.status == EntryStatus.APPROVED
        )
    # LIFT has parts of speech on senses, and ours are counted for the whole entry.
    given = [own.tag for own in article.tags if not own.is_proposed]
    grammar = f'<grammatical-info value="{given[0]}"/>' if len(given) == 1 else ""
    for sense in article.senses:
        count = f'<trait name="count" value="{sense.times}"/>'
        parts.append(f"<sense>{grammar}{_form(other, sense.spelling, 'gloss')}{count}</sense>")
    return f'<entry id="{guid}" guid="{guid}">{"".join(parts)}</entry>\n'


def _form(language: str, text: str, tag: str = "form") -> str:
    return f'<{tag} lang="{escape(language)}"><text>{escape(readable_label(text))}</text></{tag}>'
