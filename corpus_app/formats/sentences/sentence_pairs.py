"""From records of paragraphs to records of sentence pairs."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, zip_longest

from corpus_app.formats.records import Record
from corpus_app.text.languages import Profile
from corpus_app.text.pairing.anchors import longest_rise
from corpus_app.text.pairing.pairer import Pairing
from corpus_app.text.pairing.prose import Prose
from corpus_app.text.phrases import is_romanized, joined
from corpus_app.text.readings.matching import split_reading
from corpus_app.text.sentences import cut_sentences, sentence_texts
from corpus_app.text.written import share_out

# Given two texts and pins, as `pairer.pair_sentences` takes them.
PairSentences = Callable[[Prose, Prose, Sequence[tuple[int, int]]], list[Pairing]]

_KEY_COLUMN = "id"


def from_paragraphs(
    records: Sequence[Record], profile: Profile, pair: PairSentences
) -> Iterator[Record]:
    """Cut the phrased records that are paragraphs. They are paired at once, to learn from all."""
    whole = [record for record in records if record.is_uncut and not record.is_untranslated]
    sources = [cut_sentences(record.source, profile) for record in whole]
    targets = [cut_sentences(record.target, profile) for record in whole]
    pins = list(zip(accumulate(map(len, sources)), accumulate(map(len, targets)), strict=True))
    source, target = list(chain(*sources)), list(chain(*targets))
    pairings = iter(pair(Prose(source), Prose(target), pins) if whole else ())
    ends, reached = iter(pins), (0, 0)
    for record in records:
        if not record.is_uncut:
            yield record
        elif record.is_untranslated:
            sides = cut_sentences(record.source, profile), cut_sentences(record.target, profile)
            both = zip_longest(*sides, fillvalue=list[str]())
            yield from _parts(record, [(s, t, False) for s, t in both])
        else:
            end, parts = next(ends), []
            while reached != end:
                left, right, _, is_doubtful = next(pairings)
                parts.append((list(chain(*source[left])), list(chain(*target[right])), is_doubtful))
                reached = left.stop, right.stop
            yield from _parts(record, parts)


def _parts(record: Record, parts: list[tuple[list[str], list[str], bool]]) -> Iterator[Record]:
    sources = [source for source, _, _ in parts]
    readings = split_reading(sources, record.reading) if record.reading else [""] * len(parts)
    targets = [target for _, target, _ in parts]
    written = zip(
        *map(share_out, [text or "" for text in record.written], (sources, targets)), strict=True
    )
    for (source, target, is_doubtful), reading, texts in zip(
        parts, readings, written, strict=False
    ):
        part = replace(
            record,
            reading=reading,
            source=source,
            target=target,
            is_uncut=False,
            pairing_is_doubtful=is_doubtful,
        )
        part.keep_written(*texts)
        yield part


def from_prose(passages: Sequence[Record], profile: Profile, pair: PairSentences) -> list[Record]:
    """Raw pairs, from passages that each have one side. They are spaced once they have partners."""
    source = _Book([(p, p.source[0]) for p in passages if p.source[0]], profile)
    target = _Book([(p, p.target[0]) for p in passages if p.target[0]], profile)
    pins = [(i, target.starts[key]) for key, i in source.starts.items() if key in target.starts]
    pins = [pins[index] for index in longest_rise([j for _, j in pins])]
    records, paragraph = [], 0
    for left, right, _, is_doubtful in pair(source.prose, target.prose, pins):
        own = source.passages[left] + target.passages[right]
        record = Record([source.text(left)], [target.text(right)], None, paragraph, own[0].line)
        record.is_raw, record.pairing_is_doubtful = True, is_doubtful
        if keys := dict.fromkeys(passage.key for passage in own if passage.key):
            record.other_columns = {_KEY_COLUMN: ", ".join(keys)}
        records.append(record)
        paragraph += source.ends_passage(left) or target.ends_passage(right)
    return records


class _Book:
    """One language's passages, cut into sentences."""

    def __init__(self, passages: list[tuple[Record, str]], profile: Profile) -> None:
        # Each sentence, with any space that follows it, and the passage that it is in.
        self._texts: list[str] = []
        self.passages: list[Record] = []
        # The place at which each id starts. One that recurs, as in every chapter, pins nothing.
        self.starts: dict[str, int] = {}
        uses, breaks, times = Counter(p.key for p, _ in passages), set(), {}
        for passage, text in passages:
            if passage.key and uses[passage.key] == 1:
                self.starts[passage.key] = len(self._texts)
            own = sentence_texts(text, profile)
            self._texts += own
            self.passages += [passage] * len(own)
            breaks.add(len(self._texts))
            if passage.time is not None:
                times[len(self._texts)] = passage.time
        self.prose = Prose([[text.strip()] for text in self._texts], None, breaks, times)

    def text(self, sentences: slice) -> str:
        found = ""
        for place in range(sentences.start, sentences.stop):
            text = self._texts[place]
            if found and place in self.prose.breaks:
                found = f"{found} {text}" if is_romanized(text) else joined(found, text)
            else:
                found += text
        return found.strip()

    def ends_passage(self, sentences: slice) -> bool:
        return sentences.start < sentences.stop and sentences.stop in self.prose.breaks
