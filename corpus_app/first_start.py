"""What a new install gets: the sample corpus, and a one-time link to create the admin."""

from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.crypto import salted_hmac

from corpus_app.models import Corpus, Document, State
from corpus_app.sample import sample_records
from corpus_app.storing import NewDocument, store_documents

SAMPLE_SLUG = "sample"


def needs_admin() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def setup_token() -> str:
    """Known only to those who can read the secret key, and good only while `needs_admin()`."""
    return salted_hmac("langgeh.setup", "", algorithm="sha256").hexdigest()[:32]


@transaction.atomic
def load_sample() -> Corpus:
    """Two thirds of the paragraphs come reviewed. The rest have no links, to practise on."""
    corpus = Corpus.objects.create(
        slug=SAMPLE_SLUG,
        name="Sample 範例",
        description="Model-written and model-labelled, to try the app on. No native speaker has"
        " checked it.\n由語言模型撰寫與標註，僅供試用，未經母語者校對。",
        is_public=True,
    )
    records = sample_records()
    practice_from = (records[-1].paragraph + 1) * 2 // 3
    document = Document(
        title="Everyday stories 生活故事",
        credit="Model-written and model-labelled for LangGeh Studio. 由語言模型撰寫與標註。",
        licence="MIT",
    )
    kept = [r if r.paragraph < practice_from else replace(r, links=None) for r in records]
    store_documents(
        corpus,
        [NewDocument(document, kept)],
        lambda record: State.UNREVIEWED if record.links is None else State.REVIEWED,
    )
    return corpus
