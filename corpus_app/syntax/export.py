"""Writing analyses as CoNLL-U: of lines of text, of words already cut, and of a corpus's pairs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from corpus_app.db.bulk import batches
from corpus_app.exports import chunks
from corpus_app.formats.treebanks import Block, new_block, written
from corpus_app.models import Corpus, PairQuerySet, SentencePair, State
from corpus_app.pairs.proposals import linked
from corpus_app.syntax.analysis import Analyser, Analysis
from corpus_app.syntax.training import trees_in_han
from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Link
from corpus_app.text.phrases import Phrases, spaced
from corpus_app.text.syntax.trees import Tree
from corpus_app.text.units import is_punctuation, pieces, unit_count, units
from corpus_app.text.written import as_written
from corpus_app.words.layer import Sentence

_SENTENCES_AT_A_TIME = 500
_MOST_PARSED_FOR_DOWNLOAD = 2000


def parsed_blocks(analyser: Analyser, side: int, blocks: Iterable[Block]) -> Iterator[str]:
    """Only the words count. Any tags and trees that the sentences had are replaced."""
    for batch in batches(blocks, _SENTENCES_AT_A_TIME):
        bare = [Tree(block.forms, [""] * len(block.words)) for block in batch]
        completed = analyser.complete(side, trees_in_han(analyser.corpus, side, bare))
        for block, (tree, _) in zip(batch, completed, strict=True):
            yield written(block, tree, [False] * len(tree.words), is_tree_given=False)


def parsed_lines(analyser: Analyser, side: int, lines: Sequence[str]) -> Iterator[str]:
    """Each tidy line is a sentence, whose id is its number. One with no units gives none."""
    numbered = ((number, line) for number, line in enumerate(lines, 1) if units(line))
    for batch in batches(numbered, _SENTENCES_AT_A_TIME):
        analyses = analyser.analyse(side, [Sentence([line]) for _, line in batch])
        for (number, line), analysis in zip(batch, analyses, strict=True):
            yield _written(analysis, line, [{} for _ in analysis.words], sent_id=str(number))


def treebank_of(analyser: Analyser, side: int, pairs: PairQuerySet) -> Iterator[str]:
    """One side of these pairs, with its readings, phrases and links."""
    corpus = analyser.corpus
    translation = f"text_{corpus.languages[1 - side]}"
    # By ids, so that no query stays open through hours of parsing.
    for ids in batches(list(pairs.values_list("pk", flat=True)), _SENTENCES_AT_A_TIME):
        rows = list(pairs.filter(pk__in=ids))
        works = linked(corpus, [pair.stored for pair in rows])
        sentences = [Sentence.of(pair, side) for pair in rows]
        analyses = analyser.analyse(side, sentences, [pair.tags for pair in rows])
        for pair, work, analysis in zip(rows, works, analyses, strict=True):
            own, other, links = work.turned() if side else work
            if analysis.words:
                yield _written(
                    analysis,
                    _text(pair, side, own),
                    list(_phrase_marks(analysis, own, links, pair.state == State.REVIEWED)),
                    sent_id=corpus.lasting_id(pair.pk, pair.imported_id),
                    phrases=spaced(own),
                    linked_phrases=spaced(other),
                    **{translation: _text(pair, 1 - side, other)},
                )


def download_treebank(corpus: Corpus, side: int, document_id: int | None) -> Iterator[bytes]:
    """With the models as they are, for a page or the API."""
    pairs, analyser = (
        SentencePair.objects.of(corpus).usable(),
        Analyser.current(corpus, parses=True),
    )
    pairs = pairs.filter(document=document_id) if document_id else pairs
    if not analyser.taggers:
        raise InputError(
            "There is no tagger yet. Import a treebank, and give it a minute to learn."
        )
    if analyser.parser and pairs.count() > _MOST_PARSED_FOR_DOWNLOAD:
        raise InputError(
            "Parsing is slow, so a download may have %(limit)s pairs. Choose a smaller document, or"
            " use the command export_treebank.",
            limit=f"{_MOST_PARSED_FOR_DOWNLOAD:,}",
        )
    return chunks(sentence.encode() for sentence in treebank_of(analyser, side, pairs))


def _text(pair: SentencePair, side: int, phrases: Phrases) -> str:
    """As it was written, unless closing up a space would merge two units."""
    text = as_written(phrases, pair.target_written if side else pair.source_written)
    return text if units(text) == units(" ".join(phrases)) else " ".join(phrases)


def _phrase_marks(
    analysis: Analysis, phrases: Phrases, links: Sequence[Link], is_reviewed: bool
) -> Iterator[dict[str, str]]:
    spans = list(pairwise(accumulate(map(unit_count, phrases), initial=0)))
    for word in analysis.words:
        own = [n for n, (start, end) in enumerate(spans) if start < word.end and word.start < end]
        others = sorted({other for position, other in links if position in own})
        names = "Phrase", "Links" if is_reviewed else "UnreviewedLinks"
        yield {
            name: ",".join(str(position + 1) for position in positions)
            for name, positions in zip(names, (own, others), strict=True)
        }


def _written(analysis: Analysis, text: str, marks: list[dict[str, str]], **comments: str) -> str:
    slices = pieces(text)
    forms = ["".join(slices[word.start : word.end]) for word in analysis.words]
    for word, form, own in zip(analysis.words, forms, marks, strict=True):
        if word.reading != word.written and not is_punctuation(form):
            own["ProposedReading" if word.is_proposed else "Reading"] = word.reading
        own["SpaceAfter"] = "" if form.endswith(" ") or own is marks[-1] else "No"
    header = {"sent_id": comments.pop("sent_id"), "text": text, **comments}
    block = new_block([form.strip() for form in forms], marks, **header)
    given = analysis.given
    return written(block, analysis.tree, list(map(bool, given.tags)), bool(given.heads))
