"""A query that is compiled once gives what Django gives when it builds it afresh."""

from datetime import timedelta

import pytest
from django.db.models import Exists, OuterRef
from django.utils import timezone

from corpus_app.db.compiled import compiled, compiled_rows
from corpus_app.db.paging import has_id_in
from corpus_app.models import Corpus, Document, SentencePair


def pairs_from(is_reversed, *, position):
    is_shown = Exists(Document.objects.shown().filter(pk=OuterRef("document")))
    found = SentencePair.objects.filter(position__gte=position).annotate(is_shown=is_shown)
    return found.order_by("-position" if is_reversed else "position")


def values_of(pair):
    return {name: (value, type(value)) for name, value in vars(pair).items() if name != "_state"}


@pytest.mark.parametrize("is_reversed", [False, True])
def test_objects_are_the_same_for_each_argument(pairs, is_reversed):
    SentencePair.objects.filter(pk=pairs[-1].pk).update(
        other_columns={"speaker": "甲"}, claimed_until=timezone.now(), links=[(0, 0)]
    )
    for pair in pairs:
        expected = pairs_from(is_reversed, position=pair.position)
        found = compiled(pairs_from)(is_reversed, position=pair.position)
        assert found
        assert list(map(values_of, found)) == list(map(values_of, expected))


def test_the_sql_is_made_once_and_text_stays_text(corpus):
    builds = []

    @compiled_rows
    def named(*, slug):
        builds.append(slug)
        return Corpus.objects.filter(slug=slug).values_list("pk")

    assert named(slug=corpus.slug) == [(corpus.pk,)]
    assert named(slug="%s' OR ''='") == []
    assert len(builds) == 1


def test_times_and_huge_ids_are_compared_as_django_compares_them(pairs):
    @compiled
    def claimed_after(*, time, most):
        return SentencePair.objects.filter(claimed_until__gt=time, pk__lte=most).only("pk")

    now = timezone.now()
    SentencePair.objects.filter(pk=pairs[0].pk).update(claimed_until=now)
    in_taipei = timezone.localtime(now)
    assert claimed_after(time=in_taipei - timedelta(seconds=1), most=10**30) == [pairs[0]]
    assert claimed_after(time=in_taipei, most=10**30) == []


def test_rows_are_found_by_a_list_of_ids(pairs):
    ids = {pairs[0].pk, pairs[-1].pk}
    assert {pair.pk for pair in SentencePair.objects.filter(has_id_in(ids))} == ids
    assert not SentencePair.objects.filter(has_id_in([]))
    with pytest.raises(ValueError, match="format code"):
        has_id_in(["1) OR (1"])
