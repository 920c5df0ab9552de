"""What a stored pair must satisfy, whichever way it comes in."""

from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Pair

MAX_PHRASES = 400
MAX_CHARACTERS = 4000
# Room for a long syllable and a hyphen for each character.
MAX_READING = 10 * MAX_CHARACTERS


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(
            "A sentence has %(count)s characters, and the limit is %(limit)s. Cut it into"
            " shorter ones.",
            count=characters,
            limit=MAX_CHARACTERS,
        )


def check_reading(reading: str) -> None:
    if len(reading) > MAX_READING:
        raise InputError("A reading may have at most %(limit)s characters.", limit=MAX_READING)


def check_pair(pair: Pair) -> None:
    if not pair.source and not pair.target:
        raise InputError("Both lines are empty.")
    for phrases in pair.source, pair.target:
        check_length(sum(map(len, phrases)))
        if len(phrases) > MAX_PHRASES:
            raise InputError(
                "A sentence has %(count)s phrases, and the limit is %(limit)s. Cut it into"
                " shorter ones.",
                count=len(phrases),
                limit=MAX_PHRASES,
            )
        if not all(phrases):
            raise InputError("A phrase is empty.")
    for source, target in pair.links:
        if not (0 <= source < len(pair.source) and 0 <= target < len(pair.target)):
            raise InputError(
                "The link %(source)s–%(target)s points to a phrase that is not there.",
                source=source + 1,
                target=target + 1,
            )
