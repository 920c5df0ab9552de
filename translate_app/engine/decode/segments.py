"""Cutting a translation by the default method into parts that a person can point at."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

from corpus_app.text.phrases import Phrases
from translate_app.engine.decode.default import Derivation
from translate_app.engine.text.rendering import Style, Token, TranslatedSpan
from translate_app.engine.text.tokens import Separator, UnitSequence, phrase_key

# How much of a sausage's probability comes from the dictionary, and not from samples.
_DICTIONARY_SHARE = 0.2


def cut_parts(
    best: Derivation, sentence: UnitSequence, is_spaced: bool, unknown: list[bool]
) -> list[TranslatedSpan]:
    """A part for each phrase: of the input if it is spaced, and otherwise of the output.

    Unknown units and the halves of a discontinuous entry are parts of their own.
    """
    tokens, alignment, steps = best
    cuts, continues = {(0, 0), (len(sentence.units), len(tokens))}, {}
    written = opened = 0
    for start, end, count, half in steps:
        if half:
            cuts |= {(start, written), (end, written + count)}
            if half == 1:
                opened = start
            else:
                continues[start, written] = opened
        else:
            aligned = alignment[written : written + count]
            for place in range(start, end):
                token = written + sum(unit < place for unit in aligned)
                # An arc can be cut only where no alignment crosses the cut.
                if any(unit >= place for unit in alignment[written:token]):
                    continue
                at_phrase = 0 < token < len(tokens) and (
                    sentence.separators[place] >= Separator.WORD
                    if is_spaced
                    else tokens[token][0] == Separator.PHRASE and alignment[token] <= place
                )
                if at_phrase or (place and unknown[place] != unknown[place - 1]):
                    cuts.add((place, token))
        written += count
    return [
        TranslatedSpan(
            start, end, tokens[a:b], {}, any(unknown[start:end]), False, continues.get((start, a))
        )
        for (start, a), (end, b) in pairwise(sorted(cuts))
    ]


def with_choices(
    parts: Sequence[TranslatedSpan],
    sampled: Sequence[Derivation],
    sentence: UnitSequence,
    style: Style,
    dictionary: Callable[[Phrases], Mapping[str, float]],
) -> Iterator[TranslatedSpan]:
    """A part's choices are what the samples made of its units, and what the dictionary has."""
    part_of = [n for n, part in enumerate(parts) for _ in range(part.start, part.end)]
    own_texts = [tuple(text for _, text in part.tokens) for part in parts]
    counts = [Counter([texts]) for texts in own_texts]
    examples = {texts: part.tokens for texts, part in zip(own_texts, parts, strict=True)}
    for tokens, alignment, _ in sampled:
        made: dict[int, list[Token]] = {}
        for token, aligned in zip(tokens, alignment, strict=True):
            made.setdefault(part_of[aligned], []).append(token)
        for number, part_tokens in made.items():
            # Samples that differ only in spacing are one choice.
            texts = tuple(text for _, text in part_tokens)
            counts[number][texts] += 1
            examples.setdefault(texts, part_tokens)

    for part, own, count in zip(parts, own_texts, counts, strict=True):
        known = dictionary([" ".join(sentence.units[part.start : part.end])])
        share = (1 - _DICTIONARY_SHARE * bool(known)) / count.total()
        choices = {
            style.phrase(part.tokens if texts == own else examples[texts]): n * share
            for texts, n in count.items()
        }
        spelled = {phrase_key(text, style.profile): text for text in choices}
        for text, frequency in known.items():
            text = spelled.get(phrase_key(text, style.profile), text)
            choices[text] = choices.get(text, 0) + _DICTIONARY_SHARE * frequency
        yield part._replace(choices=choices)
