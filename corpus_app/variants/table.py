"""Reading and adding to a corpus's variants."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from corpus_app.db.bulk import batches, short_transaction
from corpus_app.db.compiled import compiled_rows
from corpus_app.models import Corpus, Variant
from corpus_app.text.languages import TAIWANESE
from corpus_app.text.search import fold, stretches
from corpus_app.text.variants import spellings


def variant_side(corpus: Corpus) -> int:
    """The variants are of Taiwanese or, in a corpus without it, of the first language."""
    return corpus.profiles.index(TAIWANESE) if TAIWANESE in corpus.profiles else 0


def spellings_in(corpus: Corpus, side: int, text: str) -> list[str]:
    """The text, then the other ways to write it on one side of a corpus."""
    return spellings(text, corpus.profiles[side], _variants_inside(corpus, side, text))


def _variants_inside(corpus: Corpus, side: int, text: str) -> list[tuple[str, str]]:
    """(word, variant) for every variant of the words that stand in the text, in any spelling."""
    if side != variant_side(corpus) or not text or not _any_variant(corpus=corpus.pk):
        return []
    keys = stretches(text, corpus.profiles[side])
    # With the corpus on both sides of the OR, each can use its index.
    holding = Q(corpus=corpus, word_search__in=keys) | Q(corpus=corpus, variant_search__in=keys)
    words = Variant.objects.filter(holding).values("word_search")
    rows = corpus.variants.filter(word_search__in=words).order_by("pk")
    return list(rows.values_list("word", "variant"))


@compiled_rows
def _any_variant(*, corpus: int) -> QuerySet[Variant, tuple[int]]:
    return Variant.objects.filter(corpus=corpus).values_list("pk")[:1]


def find_variants(corpus: Corpus, query: str) -> QuerySet[Variant]:
    """Newest first."""
    key = fold(query, corpus.profiles[variant_side(corpus)])
    holding = Q(word_search__contains=key) | Q(variant_search__contains=key)
    return corpus.variants.filter(holding).order_by("-pk")


def add_variants(corpus: Corpus, pairs: Iterable[tuple[str, str]]) -> int:
    """How many were new. Two spellings that find each other already are left out."""
    profile = corpus.profiles[variant_side(corpus)]
    known = set(corpus.variants.values_list("word_search", "variant_search"))
    known |= {(fold(word, profile), fold(other, profile)) for word, other in profile.variants}
    new = []
    for word, variant in pairs:
        one, other = fold(word, profile), fold(variant, profile)
        if one != other and known.isdisjoint([(one, other), (other, one)]):
            known.add((one, other))
            keys = {"word_search": one, "variant_search": other}
            new.append(Variant(corpus=corpus, word=word, variant=variant, **keys))
    for batch in batches(new):
        with short_transaction():
            Variant.objects.bulk_create(batch, ignore_conflicts=True)
    return len(new)
