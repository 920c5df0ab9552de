"""Small books whose right pairing is known, and ways to work on them."""

from corpus_app.models import SentencePair
from corpus_app.pairing.operations import Operation, carry_out
from corpus_app.pairing.window import pairs_of
from corpus_app.text.phrases import run_together
from tests.helpers import load

ON_TWO = "merge", "shift-up", "shift-down"


def book(corpus, *rows):
    """Of (source, target) or (source, target, reading) rows, each of which is one pair."""
    table = "".join("\t".join([*row, ""][:3]) + "\n" for row in rows)
    return load(corpus, "nan\tcmn\treading\n" + table, name="book.tsv")[0].document


def sentence(number, side):
    """The two sides share three characters, which no other sentence has."""
    shared = "".join(chr(0x5200 + 3 * number + n) for n in range(3))
    return f"{'伊他'[side]}{shared}{'矣了'[side]}。"


def slipped_book(corpus, size):
    """The second row holds two translations, so every later one is a row too early."""
    sources = [sentence(n, 0) for n in range(size)]
    targets = [sentence(n, 1) for n in range(size)]
    sources[-2:], targets[1:3] = ["".join(sources[-2:])], ["".join(targets[1:3])]
    return book(corpus, *zip(sources, targets, strict=True))


def texts(document):
    return [(run_together(p.source), run_together(p.target)) for p in pairs_of(document)]


def do(document, user, operation, number=0, side=0, step=""):
    """An operation on the pair of that number, or on it and the next."""
    pairs = pairs_of(document)[number : number + 1 + (operation in ON_TWO)]
    versions = [(pair.pk, pair.version) for pair in pairs]
    return carry_out(document, user, Operation(operation), versions, side, step)


def rows(**which):
    """All that a standing pair holds, but for what an undo cannot take back."""
    pairs = SentencePair.objects.standing().filter(**which).order_by("position")
    return [row | {"version": None, "position": None} for row in pairs.values()]
