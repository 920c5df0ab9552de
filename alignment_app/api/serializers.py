"""A pair as the API gives it."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.models import User
from rest_framework import serializers
from rest_framework.request import Request

from alignment_app.proposals.confidence import assess_seen
from corpus_app.api.base import row_for
from corpus_app.api.fields import StateField, TaggedWordSerializer, WorkSerializer
from corpus_app.models import Audience, Corpus, Role, SentencePair
from corpus_app.pairs.blindness import SeenPair
from corpus_app.pairs.transitions import Situation
from corpus_app.text.syntax.given import tags_by_character
from corpus_app.text.words import given_words
from corpus_app.words.layer import Sentence, words_of


class OpinionSerializer(WorkSerializer):
    author = serializers.CharField()


class PairSerializer(WorkSerializer):
    id = serializers.IntegerField()
    lasting_id = serializers.CharField(help_text="It stays the same in exports and releases.")
    corpus = serializers.CharField()
    document = serializers.IntegerField()
    paragraph = serializers.IntegerField(help_text="The pairs of one paragraph share this id.")
    version = serializers.IntegerField(help_text="Every write must name it.")
    state = StateField()
    reading = serializers.CharField(
        help_text="The source's given romanization. A word that nobody has read stands as written."
    )
    source_tags = TaggedWordSerializer(many=True, help_text="Those that people have given.")
    target_tags = TaggedWordSerializer(many=True)
    annotator = serializers.CharField(allow_null=True)
    is_proposal = serializers.BooleanField(help_text="The links are the aligner's, not a person's.")
    confidence = serializers.FloatField(
        allow_null=True, help_text="The chance that a proposal needs no correction."
    )
    is_pinned = serializers.BooleanField(help_text="A person has said that the pairing is right.")
    is_doubtful = serializers.BooleanField(
        help_text="The two sides may not belong together, or one is empty."
    )
    opinions = OpinionSerializer(
        many=True, help_text="The two that differ, for a reviewer who may settle them."
    )


class WordSerializer(serializers.Serializer[Any]):
    written = serializers.CharField()
    reading = serializers.CharField(help_text="As given, or proposed in Tâi-lô. May be empty.")
    han = serializers.CharField(help_text="Proposed for romanized Taiwanese; else as written.")
    is_proposed = serializers.BooleanField(help_text="A model gave its reading and its bounds.")
    confidence = serializers.FloatField(help_text="That a proposed reading is right; otherwise 1.")


class PairWithWordsSerializer(PairSerializer):
    source_words = WordSerializer(many=True, required=False)
    target_words = WordSerializer(many=True, required=False)
    reading_matches = serializers.BooleanField(
        required=False, help_text="False if `reading` does not fit the source, and gives no words."
    )


def words_shown(pair: SentencePair, user: User) -> dict[str, Any]:
    corpus, seen = pair.corpus, SeenPair(pair, user)
    source, target = Sentence.both(pair, seen.work, seen.reading)
    words = (words_of(corpus, n, [s], Audience.MEMBERS)[0] for n, s in enumerate([source, target]))
    source_words, target_words = (WordSerializer(own, many=True).data for own in words)
    given = given_words(" ".join(source.phrases), source.reading, corpus.profiles[0])
    return {
        "source_words": source_words,
        "target_words": target_words,
        "reading_matches": given is not None,
    }


def pair_by_id(request: Request, pair_id: int, role: Role = Role.VIEWER) -> SentencePair:
    pair: SentencePair = row_for(request, SentencePair.objects.shown(), pair_id, role)
    return pair


def shown(pair: SentencePair, user: User) -> dict[str, Any]:
    return PairSerializer(all_shown(pair.corpus, [pair], user)[0]).data


def all_shown(corpus: Corpus, pairs: Iterable[SentencePair], user: User) -> list[dict[str, Any]]:
    """A pair without links of its own comes with the proposal's."""
    seen = [SeenPair(pair, user) for pair in pairs]
    rows = {each.pair.pk: _row(corpus, each) for each in seen}
    unlinked = [each for each in seen if each.stored.needs_proposal]
    assessments = assess_seen(corpus, unlinked) if unlinked else []
    for each, (proposal, _) in zip(unlinked, assessments, strict=True):
        confidence = round(proposal.confidence, 3)
        proposed = {"links": proposal.links, "is_proposal": True, "confidence": confidence}
        rows[each.pair.pk] |= proposed
    return list(rows.values())


def _row(corpus: Corpus, seen: SeenPair) -> dict[str, Any]:
    pair = seen.pair
    pair.corpus = corpus
    return {
        **seen.work._asdict(),
        "id": pair.pk,
        "lasting_id": pair.lasting_id,
        "corpus": corpus.slug,
        "document": pair.document_id,
        "paragraph": pair.paragraph_id,
        "version": pair.version,
        "state": seen.state,
        "reading": seen.reading,
        **tags_by_character(seen.tags, seen.work),
        "annotator": pair.annotator,
        "is_proposal": False,
        "confidence": None,
        "is_doubtful": pair.is_doubtful,
        "is_pinned": pair.is_pinned,
        "opinions": Situation(pair, seen.user).opinions_to_settle,
    }
