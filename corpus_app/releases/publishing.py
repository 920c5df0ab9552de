"""Who may have a release, and taking one back."""

from functools import partial

from django.contrib.auth.models import AnonymousUser, User
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils.translation import gettext_lazy

from corpus_app.models import Corpus, Document, Release, ReleaseState
from corpus_app.text.errors import InputError

LOST_ZIP = gettext_lazy(
    "This release's zip is missing from the server, or damaged."
    " The server's admin can bring it back from a backup."
)


def releases_for(user: User | AnonymousUser, slug: str) -> tuple[Corpus | None, list[Release]]:
    """All of them for members. Anyone else gets the public ones, even of a private corpus."""
    corpus = Corpus.objects.visible_for(user).filter(slug=slug).first()
    if corpus and corpus.role:
        return corpus, list(corpus.releases.all())
    public = Release.objects.filter(corpus__slug=slug, is_public=True).select_related("corpus")
    # A withdrawn one has no text left, and its page tells those who follow a citation.
    found = [r for r in public if r.state == ReleaseState.WITHDRAWN or r.may_be_public()]
    return corpus or (found[0].corpus if found else None), found


def set_public(release: Release, is_public: bool) -> None:
    if is_public and not release.may_be_public():
        raise InputError("One of its documents is now marked as not for publication.")
    frozen = Release.objects.filter(pk=release.pk, state=ReleaseState.FROZEN)
    if not frozen.update(is_public=is_public):
        raise InputError("Only a frozen release can be made public or private.")
    release.is_public = is_public


@transaction.atomic
def withdraw_release(release: Release) -> None:
    """Delete its zip for good. Its name is never given to other data."""
    stored = Release.objects.select_for_update().get(pk=release.pk)
    if stored.file.name:
        transaction.on_commit(partial(default_storage.delete, stored.file.name), robust=True)
    Release.objects.filter(pk=release.pk).update(state=ReleaseState.WITHDRAWN, file="", facts={})
    release.refresh_from_db()


def releases_with(document: Document) -> list[Release]:
    live = ReleaseState.BUILDING, ReleaseState.FROZEN
    releases = Release.objects.filter(corpus_id=document.corpus_id, state__in=live)
    return [release for release in releases if document.pk in release.document_ids]
