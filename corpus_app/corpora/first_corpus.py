"""Loading the sample as a new install's first corpus."""

from dataclasses import replace

from django.conf import settings
from django.db import transaction

from corpus_app.corpora.sample import sample_records
from corpus_app.imports.read import NewDocument
from corpus_app.imports.store import store_documents
from corpus_app.models import Corpus, Document, State
from corpus_app.people.first_admin import needs_admin

SAMPLE_SLUG = "sample"


def load_sample_if_new() -> None:
    """A file remembers that it was loaded, so that a deleted sample does not come back."""
    loaded = settings.DATA_DIR / "sample-was-loaded"
    if needs_admin() and not loaded.exists():
        if not Corpus.objects.filter(slug=SAMPLE_SLUG).exists():
            load_sample()
        loaded.touch()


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
