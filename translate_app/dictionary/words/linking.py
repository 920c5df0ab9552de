"""Making the word links of reviewed pairs, in the background.

A word link goes with its phrase link, so a pair that is changed or excluded loses them at once.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

from django.db.models import Count, Exists, Max, OuterRef, QuerySet
from django_tasks import task

from alignment_app.proposals.links import aligners
from alignment_app.proposals.preparing import in_one_script
from corpus_app.db.bulk import batches, insert_rows, short_transaction, without_flushing
from corpus_app.learning.alignment.lexicon import Lexicon
from corpus_app.models import Audience, Corpus, PhraseLink, SentencePair
from corpus_app.models.links import MAX_KEY_LENGTH
from corpus_app.syntax.analysis import Analyser
from corpus_app.syntax.training import taggers
from corpus_app.text.languages import Profile
from corpus_app.text.pairs import entry_key, phrase_key
from corpus_app.text.readings import spelling
from corpus_app.text.search import fold
from corpus_app.text.units import is_punctuation, unit_spans
from corpus_app.text.words import has_han
from corpus_app.training.schedule import enqueue_unless_waiting, learning_from
from corpus_app.variants.table import variant_side
from corpus_app.words.layer import Sentence, words_of
from corpus_app.worker import queues
from translate_app.dictionary.notes import delete_orphans
from translate_app.dictionary.words.aligning import AlignedWord, align_words
from translate_app.models import Tally, WordLink

_PAIRS_AT_A_TIME = 1000
# After so many, the other models get their turn.
_PAIRS_A_JOB = 20_000
_ROWS_AT_A_TIME = 2000
_COLUMNS = [
    *("link", "corpus", "document", "pair", "source_key", "target_key"),
    *("source_spelling", "target_spelling", "reading", "is_proposed", "search_key"),
    *("source_tag", "target_tag"),
]
_WORDS_OF_ROW = itemgetter(_COLUMNS.index("source_key"), _COLUMNS.index("target_key"))


def link_words(corpus: Corpus) -> None:
    """For the reviewed pairs that have none yet. It waits for the aligner's first training."""
    variants = corpus.variants.aggregate(Count("pk"), Max("pk"))
    if tagger := taggers.newest(corpus):
        # With other treebanks, or twice the corrections, the tags are worth proposing again.
        variants["tagger"] = [tagger.facts["sources"], (tagger.facts["tagged"] // 100).bit_length()]
    tally, _ = Tally.objects.get_or_create(corpus=corpus)
    if tally.variants != variants:
        tally.variants, tally.last_word_link = variants, 0
        tally.save(update_fields=["variants", "last_word_link"])
    _delete(WordLink.objects.filter(corpus=corpus, pk__gt=tally.last_word_link))
    # NOT IN would take PostgreSQL quadratic time, once the links outgrow its working memory.
    is_linked = Exists(WordLink.objects.filter(link__pair=OuterRef("pk")))
    waiting = SentencePair.objects.of(corpus).reviewed().exclude(is_linked)
    ids = list(waiting.values_list("pk", flat=True)[:_PAIRS_A_JOB])
    rows: list[tuple[Any, ...]] = []
    if ids:
        if not (aligner := aligners.current(corpus)):
            return
        headwords = _headwords_of_variants(corpus)
        for batch in batches(ids, _PAIRS_AT_A_TIME):
            rows += _rows(corpus, batch, aligner.model.lexicon, headwords)
    if rows:
        _store(corpus, rows)
    if rows and len(ids) == _PAIRS_A_JOB:
        enqueue_unless_waiting(link_more_words, corpus.pk)
    else:
        delete_orphans(corpus)


@task(queue_name=queues.TRAINING)
def link_more_words(corpus_id: int) -> None:
    with learning_from(corpus_id) as corpus:
        if corpus:
            link_words(corpus)


def _delete(links: QuerySet[WordLink]) -> None:
    for batch in batches(list(links.values_list("pk", flat=True).order_by("pk")), _ROWS_AT_A_TIME):
        with short_transaction():
            WordLink.objects.filter(pk__in=batch).delete()


def _store(corpus: Corpus, rows: list[tuple[Any, ...]]) -> None:
    """In the order of their words, so that a transaction rewrites few pages of the indexes.

    That spreads a pair over many transactions, and one with any word link is not linked again.
    So the tally moves on only at the end, and the next run deletes what lies beyond it.
    """
    with without_flushing():
        for batch in batches(sorted(rows, key=_WORDS_OF_ROW), _ROWS_AT_A_TIME):
            with short_transaction():
                standing = PhraseLink.objects.filter(pk__in={row[0] for row in batch}).lock()
                insert_rows(WordLink, _COLUMNS, [row for row in batch if row[0] in standing])
    last = WordLink.objects.aggregate(pk=Max("pk", default=0))["pk"]
    Tally.objects.filter(corpus=corpus).update(last_word_link=last)


def _rows(
    corpus: Corpus, ids: Sequence[int], lexicon: Lexicon, headwords: dict[str, str]
) -> Iterator[tuple[Any, ...]]:
    # Read before the pairs: one that changes meanwhile loses these links, and so gets no words.
    links = PhraseLink.objects.filter(pair__in=ids).values_list(
        "pair", "source_key", "target_key", "pk"
    )
    link_ids = {row[:3]: row[3] for row in links}
    pairs = list(SentencePair.objects.filter(pk__in=ids).reviewed())
    # Visitors may see the result, so no private document may have taught the word layer.
    words = words_of(corpus, 0, [Sentence.of(pair, 0) for pair in pairs], Audience.VISITORS)
    works = in_one_script(corpus, [pair.work for pair in pairs])
    tags = [_tags_by_span(corpus, pairs, side) for side in (0, 1)]
    for number, aligned in align_words(lexicon, works, words):
        pair = pairs[number]
        source, target = map(entry_key, pair.work[:2], aligned.group, corpus.profiles)
        if link_id := link_ids.get((pair.pk, source, target)):
            spans = aligned.word[:2], (aligned.units.start, aligned.units.stop)
            own = [side[number].get(span, "") for side, span in zip(tags, spans, strict=True)]
            for fields in _fields(corpus, pair, aligned, headwords):
                yield link_id, corpus.pk, pair.document_id, pair.pk, *fields, *own


def _tags_by_span(
    corpus: Corpus, pairs: Sequence[SentencePair], side: int
) -> list[dict[tuple[int, int], str]]:
    """For each pair, its words' tags. A tag tells nothing of the text that taught the tagger."""
    analyser, given = Analyser.current(corpus), [pair.tags for pair in pairs]
    if not analyser.taggers and not any(given):
        return [{} for _ in pairs]
    return [
        {
            (word.start, word.end): known or f"{tag}?"
            for word, tag, known in zip(own.words, own.tree.tags, own.given.tags, strict=True)
            if tag
        }
        for own in analyser.analyse(side, [Sentence.of(pair, side) for pair in pairs], given)
    ]


def _fields(
    corpus: Corpus, pair: SentencePair, aligned: AlignedWord, headwords: dict[str, str]
) -> Iterator[tuple[object, ...]]:
    """Nothing for punctuation, and for what is too long to be a word."""
    word, (first, second) = aligned.word, corpus.profiles
    text = " ".join(pair.target)
    spans = unit_spans(text)[aligned.units.start : aligned.units.stop]
    translation = _closed_up(text[spans[0][0] : spans[-1][1]]) if spans else ""
    written = _closed_up(word.written)
    if is_punctuation(translation) or max(len(written), len(translation)) > MAX_KEY_LENGTH // 3:
        return
    key = _key(word.han, first)
    key = _key(headwords[key], first) if key in headwords else key
    reading = "" if has_han(word.reading) else spelling.convert(word.reading, "tailo").lower()
    search_key = " ".join(fold(own, first) for own in (key, written, reading))
    search_key += " " + fold(translation, second)
    is_proposed = word.is_proposed and bool(reading)
    yield key, _key(translation, second), written, translation, reading, is_proposed, search_key


def _key(text: str, profile: Profile) -> str:
    """Simplified and variant characters share a key with their standard forms."""
    key = phrase_key(text, profile)
    return "".join(fold(own, profile) or own if has_han(own) else own for own in key)


def _closed_up(text: str) -> str:
    return text.replace(" ", "") if has_han(text) else text


def _headwords_of_variants(corpus: Corpus) -> dict[str, str]:
    """Only variants that stand for one word, and that are not words themselves."""
    if variant_side(corpus):
        return {}
    rows = list(corpus.variants.values_list("word", "variant"))
    words, uses = {word for word, _ in rows}, Counter(variant for _, variant in rows)
    profile = corpus.profiles[0]
    return {_key(v, profile): word for word, v in rows if uses[v] == 1 and v not in words}
