from corpus_app.models.codes import HitCode
from corpus_app.models.comparisons import Comparison
from corpus_app.models.corpora import Corpus, Membership, Role
from corpus_app.models.corrections import BulkCorrection, CorrectedPair
from corpus_app.models.documents import Document, Paragraph
from corpus_app.models.glossaries import Glossary, GlossaryTerm
from corpus_app.models.imports import ImportJob, ImportState
from corpus_app.models.links import PhraseLink
from corpus_app.models.pairs import PairQuerySet, SentencePair
from corpus_app.models.people import ApiToken, Invitation
from corpus_app.models.polarity import PolarityLexicon
from corpus_app.models.reference import ReferencePair
from corpus_app.models.releases import Release, ReleaseState
from corpus_app.models.revisions import Revision
from corpus_app.models.trained import Retraction, TrainedModel
from corpus_app.models.treebanks import Treebank
from corpus_app.models.variants import Variant
from corpus_app.models.visibility import Audience
from corpus_app.pairs.states import Action, State

__all__ = [
    "Action",
    "ApiToken",
    "Audience",
    "BulkCorrection",
    "Comparison",
    "Corpus",
    "CorrectedPair",
    "Document",
    "Glossary",
    "GlossaryTerm",
    "HitCode",
    "ImportJob",
    "ImportState",
    "Invitation",
    "Membership",
    "PairQuerySet",
    "Paragraph",
    "PhraseLink",
    "PolarityLexicon",
    "ReferencePair",
    "Release",
    "ReleaseState",
    "Retraction",
    "Revision",
    "Role",
    "SentencePair",
    "State",
    "TrainedModel",
    "Treebank",
    "Variant",
]
