from corpus_app.models.comparisons import Comparison
from corpus_app.models.corpora import Corpus, Membership, Role
from corpus_app.models.documents import Document, Paragraph
from corpus_app.models.links import PhraseLink
from corpus_app.models.pairs import PairQuerySet, SentencePair, State
from corpus_app.models.people import ApiToken, Invitation
from corpus_app.models.revisions import Action, Revision
from corpus_app.models.trained import TrainedModel

__all__ = [
    "Action",
    "ApiToken",
    "Comparison",
    "Corpus",
    "Document",
    "Invitation",
    "Membership",
    "PairQuerySet",
    "Paragraph",
    "PhraseLink",
    "Revision",
    "Role",
    "SentencePair",
    "State",
    "TrainedModel",
]
