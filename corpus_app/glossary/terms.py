"""Reading a corpus's glossaries."""

from django.db.models import Case, Q, QuerySet, Value, When
from django.db.models.functions import Length

from corpus_app.models import Corpus, Glossary, GlossaryTerm
from corpus_app.text.phrases import tidy
from corpus_app.text.search import fold, stretches

_SEARCHED = "source_search", "target_search", "reading_search"


def glossaries_of(corpus: Corpus, *, is_member: bool = True) -> QuerySet[Glossary]:
    glossaries = Glossary.objects.filter(corpus=corpus, is_hidden=False)
    return glossaries if is_member else glossaries.filter(is_publishable=True)


def terms_of(corpus: Corpus, *, is_member: bool = True) -> QuerySet[GlossaryTerm]:
    glossaries = glossaries_of(corpus, is_member=is_member)
    return GlossaryTerm.objects.filter(glossary__in=glossaries).order_by("pk")


def term_pairs(corpus: Corpus) -> list[tuple[str, str]]:
    """(source, target) once each, as the models take them."""
    return list(dict.fromkeys(terms_of(corpus).values_list("source", "target")))


def terms_for(
    corpus: Corpus, side: int, phrase: str, *, is_member: bool = True
) -> QuerySet[GlossaryTerm]:
    terms = terms_of(corpus, is_member=is_member).filter(**{_SEARCHED[side]: fold(phrase)})
    return terms.select_related("glossary")


def find_terms(corpus: Corpus, query: str = "") -> QuerySet[GlossaryTerm]:
    """In either language or the reading: the query, the terms that hold it, those inside it."""
    terms = terms_of(corpus).select_related("glossary")
    if not (query := tidy(query)):
        return terms
    if not (key := fold(query)):
        return terms.none()
    same, holding, inside = (
        Q(*((column + test, value) for column in _SEARCHED), _connector=Q.OR)
        for test, value in (("", key), ("__contains", key), ("__in", stretches(query)))
    )
    group = Case(When(same, then=0), When(holding, then=1), default=2)
    # Of those that hold the query the shortest are closest, and of those inside it the longest.
    distance = Case(When(holding, then=Value(1)), default=Value(-1)) * Length("source")
    return terms.filter(holding | inside).order_by(group, distance, "pk")
