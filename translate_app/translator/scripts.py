"""A translator works in the script that most of its pairs have. Other Taiwanese is converted."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence

from corpus_app.models import Audience, Corpus
from corpus_app.text.phrases import Phrases, is_romanized
from corpus_app.text.readings.matching import without_flags
from corpus_app.text.readings.writing import Writing, has_syllables, usual_writing
from corpus_app.text.units import is_han, is_syllable, units
from corpus_app.text.words import has_han
from corpus_app.words.layer import Sentence, in_han
from corpus_app.words.rewriting import rewritten
from translate_app.engine.text.tokens import tokenize_line

_IN_HAN = "han", "hanlo"


def writings_of(sentences: Sequence[Phrases], origins: Sequence[Hashable]) -> list[Writing]:
    """For each sentence, the usual writing of the document or glossary that it comes from."""
    texts = defaultdict(list)
    for phrases, origin in zip(sentences, origins, strict=True):
        texts[origin].append(" ".join(phrases))
    usual = {origin: usual_writing(own) for origin, own in texts.items()}
    return [usual[origin] for origin in origins]


def main_writing(writings: Sequence[Writing]) -> Writing:
    return Counter(writings or [Writing()]).most_common(1)[0][0]


def needs_rewriting(phrases: Phrases, usual: Writing, main: Writing, *, is_outside: bool) -> bool:
    """`usual` is its document's writing.

    A document in the main script keeps the odd word in another, which its author meant.
    Outside text does not.
    """
    text = " ".join(phrases)
    if main.script not in _IN_HAN:
        return usual != main or (has_han(text) and not has_syllables(text))
    is_foreign = main.script == "han" and (usual != main or is_outside)
    return (is_foreign or is_romanized(text)) and has_syllables(text)


def has_stray_letters(phrases: Phrases, translation: Phrases) -> bool:
    """Whether Han text has a word in letters that its translation lacks, abbreviations apart."""
    if all(map(is_han, filter(str.isalpha, text := " ".join(phrases)))):
        return False
    words = {unit for unit in units(text) if is_syllable(unit) and not unit[1:].isupper()}
    return not words <= {*units(" ".join(translation))}


def input_in(
    main: Writing,
    lines: Sequence[str],
    knows: Callable[[str], bool],
    corpus: Corpus,
    side: int,
    audience: Audience,
) -> list[str]:
    """Tidy lines in the main script. In mixed text, what the translator `knows` is left alone."""
    found = list(lines)
    if main.script not in _IN_HAN:
        numbers = [n for n, line in enumerate(lines) if _has_new_han(line, knows)]
        sentences = [Sentence([lines[n]]) for n in numbers]
        converted = rewritten(corpus, side, sentences, main, audience)
        for number, (phrases, _) in zip(numbers, converted, strict=True):
            found[number] = phrases[0]
        return found
    for is_mixed in False, True:
        # Word spaces stay: they tell the translator where phrases may end.
        spelled = {
            n: without_flags(line).split() if tokenize_line(line).is_spaced else [line]
            for n, line in enumerate(lines)
            if has_syllables(line) and is_romanized(line) != is_mixed
        }
        in_characters = in_han(
            corpus, side, [*spelled.values()], audience, knows if is_mixed else None
        )
        for number, phrases in zip(spelled, in_characters, strict=True):
            found[number] = " ".join(phrases)
    return found


def _has_new_han(line: str, knows: Callable[[str], bool]) -> bool:
    return has_han(line) and not all(map(knows, filter(is_han, units(line))))
