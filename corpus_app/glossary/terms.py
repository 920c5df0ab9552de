"""Reading a corpus's glossaries."""

from collections.abc import Sequence

from django.db.models import Case, Q, QuerySet, Value, When
from django.db.models.functions import Length

from corpus_app.models import Audience, Corpus, Glossary, GlossaryTerm
from corpus_app.text.languages import Profiles
from corpus_app.text.phrases import tidy
from corpus_app.text.search import fold, stretches
from corpus_app.variants.table import spellings_in

_SEARCHED = "source_search", "target_search", "reading_search"
# The side whose language each of those columns is in.
_SIDES = 0, 1, 0


def search_keys(term: Sequence[str], profiles: Profiles) -> list[str]:
    """A term's source, target and reading, folded for search."""
    return [fold(text, profiles[side]) for text, side in zip(term, _SIDES, strict=True)]


def glossaries_of(corpus: Corpus, audience: Audience) -> QuerySet[Glossary]:
    return Glossary.objects.visible_to(audience).filter(corpus=corpus)


def listed_words(corpus: Corpus, audience: Audience) -> QuerySet[GlossaryTerm]:
    """Every row of every glossary, with a translation or without."""
    glossaries = glossaries_of(corpus, audience)
    return GlossaryTerm.objects.filter(glossary__in=glossaries).order_by("pk")


def terms_of(corpus: Corpus, audience: Audience) -> QuerySet[GlossaryTerm]:
    """The listed words that have a translation."""
    return listed_words(corpus, audience).exclude(target="")


def term_pairs(corpus: Corpus) -> list[tuple[str, str]]:
    """(source, target) once each, as the spacer and the aligner take them."""
    return list(dict.fromkeys(terms_of(corpus, Audience.MEMBERS).values_list("source", "target")))


def terms_for(corpus: Corpus, side: int, phrase: str, audience: Audience) -> QuerySet[GlossaryTerm]:
    key = fold(phrase, corpus.profiles[side])
    terms = terms_of(corpus, audience).filter(**{_SEARCHED[side]: key})
    return terms.select_related("glossary")


def find_terms(corpus: Corpus, query: str, audience: Audience) -> QuerySet[GlossaryTerm]:
    """What `find_listed` finds that has a translation."""
    return find_listed(corpus, query, audience).exclude(target="")


def find_listed(corpus: Corpus, query: str, audience: Audience) -> QuerySet[GlossaryTerm]:
    """In either language or the reading: the query, the terms that hold it, those inside it."""
    terms = listed_words(corpus, audience).select_related("glossary")
    if not (query := tidy(query)):
        return terms
    if not all(search_keys([query] * 3, corpus.profiles)):
        return terms.none()
    same = holding = inside = Q()
    for column, side in zip(_SEARCHED, _SIDES, strict=True):
        profile = corpus.profiles[side]
        inside |= Q((f"{column}__in", stretches(query, profile)))
        for spelling in spellings_in(corpus, side, query):
            same |= Q((column, fold(spelling, profile)))
            holding |= Q((f"{column}__contains", fold(spelling, profile)))
    group = Case(When(same, then=0), When(holding, then=1), default=2)
    # Of those that hold the query the shortest are closest, and of those inside it the longest.
    distance = Case(When(holding, then=Value(1)), default=Value(-1)) * Length("source")
    return terms.filter(holding | inside).order_by(group, distance, "pk")
