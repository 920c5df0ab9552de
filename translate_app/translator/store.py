"""A corpus's stored translators, and which of them an audience may use."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from django.db.models import Max

from corpus_app.glossary.terms import glossaries_of
from corpus_app.models import Audience, Corpus, Document, Glossary, TrainedModel
from corpus_app.text.languages import MANDARIN
from corpus_app.text.phrases import is_romanized, tidy
from corpus_app.text.readings.writing import Writing, has_syllables
from corpus_app.training.store import ModelStore, is_publishable
from translate_app.engine.decode.blocks import Blocks
from translate_app.engine.results import Method, TranslatedLine
from translate_app.engine.translator import Translator
from translate_app.models import Block
from translate_app.translator.recent import recent_work
from translate_app.translator.scripts import input_in


@cache
def store_of(side: int, audience: Audience) -> ModelStore[Translator]:
    """Of the translators from `side`.

    Visitors have their own only while the members' translator has seen text that they may not.
    """
    prefix = "public-" if audience is Audience.VISITORS else ""
    return ModelStore(f"{prefix}translator-5-{side}", Translator.from_arrays)


class CorpusTranslator(NamedTuple):
    """A trained translator as one audience may use it. It takes Taiwanese in any script."""

    engine: Translator
    record: TrainedModel
    corpus: Corpus
    side: int
    audience: Audience
    blocks: Blocks

    def writing_of(self, side: int) -> Writing | None:
        """The script that it works in, if that side is Taiwanese."""
        writing = self.record.facts["writings"][side]
        return Writing(*writing) if writing else None

    @property
    def has_learned(self) -> bool:
        kinds = "reviewed", "unreviewed", "reference", "terms"
        return any(self.record.facts[kind] for kind in kinds) or self.engine.recent_pairs > 0

    @property
    def credited(self) -> list[Document | Glossary]:
        """What it learned from besides reviewed pairs, as far as the audience may see."""
        facts, corpus = self.record.facts, self.corpus
        documents = corpus.documents.with_reference().filter(pk__in=facts["unreviewed_documents"])
        documents = documents.chosen_to_teach() | documents.filter(is_reference=True)
        if self.audience is Audience.VISITORS:
            documents = documents.filter(is_publishable=True)
        glossaries = glossaries_of(corpus, self.audience).filter(pk__in=facts["glossaries"])
        return [*documents, *glossaries]

    def translate(
        self, lines: Sequence[str], method: Method = Method.DEFAULT
    ) -> list[TranslatedLine]:
        """With segments, whose sources are as they were typed."""
        converted = zip(self.in_own_script(lines), lines, strict=True)
        return [
            self.engine.translate(line, method, typed, self.blocks) for line, typed in converted
        ]

    def translate_lines(
        self, lines: Sequence[str], method: Method = Method.DEFAULT
    ) -> Iterator[str]:
        return self.engine.translate_lines(self.in_own_script(lines), method, self.blocks)

    def is_on_wrong_side(self, text: str) -> bool:
        """Whether a text seems to be in the language that this translates into."""
        source, target = self.writing_of(self.side), self.writing_of(1 - self.side)
        if is_romanized(text):
            is_from_han = not source and self.corpus.profiles[self.side] is MANDARIN
            return bool(target and is_from_han and has_syllables(text))
        # Han tells nothing where the translator knows its Taiwanese in letters only.
        is_in_letters = source and source.script in ("tailo", "poj")
        return not is_in_letters and self.engine.is_in_target_language(text)

    def in_own_script(self, lines: Sequence[str]) -> Sequence[str]:
        """The lines as most of the corpus would write them."""
        if not (writing := self.writing_of(self.side)):
            return lines
        texts, knows = [*map(tidy, lines)], cache(self.engine.knows)
        return input_in(writing, texts, knows, self.corpus, self.side, self.audience)


def translator_for(corpus: Corpus, side: int, audience: Audience) -> CorpusTranslator | None:
    """The newest translator from `side`, or None until one is trained that the audience may use."""
    stores = [store_of(side, Audience.MEMBERS)]
    if audience is Audience.VISITORS:
        if corpus.retractions.exists():
            return None
        stores.append(store_of(side, audience))
        # Asked before loading too, which spares the memory of a model that is not used.
        stores = [store for store in stores if may_be_public(corpus, store.newest(corpus))]
    for trained in filter(None, (store.current(corpus) for store in stores)):
        if audience is Audience.MEMBERS or may_be_public(corpus, trained.record):
            blocked = Block.objects.filter(corpus=corpus, side=side).values_list("source", "target")
            blocks = Blocks(blocked, (corpus.profiles[side], corpus.profiles[1 - side]))
            recent = recent_work(corpus, trained.record, side, audience)
            engine = trained.model.with_recent(recent) if recent else trained.model
            return CorpusTranslator(engine, trained.record, corpus, side, audience, blocks)
    return None


def may_be_public(corpus: Corpus, record: TrainedModel | None) -> bool:
    """Whether all that a translator saw is publishable now, and reviewed or chosen by an admin."""
    if record is None or not is_publishable(corpus, record):
        return False
    chosen = corpus.documents.chosen_to_teach().values_list("pk", flat=True)
    unreviewed = set(record.facts["unreviewed_documents"])
    return not unreviewed or unreviewed <= set(chosen)


def latest_changes(corpus: Corpus) -> list[int | None]:
    """The ids of the latest revision and document, which tell whether a translator is behind."""
    changes = corpus.revisions.all(), corpus.documents.shown()
    return [rows.aggregate(latest=Max("pk"))["latest"] for rows in changes]
