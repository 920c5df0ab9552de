"""Who may use each URL, and a private corpus with something behind every one of them."""

import re
from contextlib import contextmanager
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import get_resolver
from django.utils import timezone

from alignment_app.proposals import training
from alignment_app.team.practice import make_set
from corpus_app.formats.raw import File
from corpus_app.imports.read import ImportOptions
from corpus_app.imports.tasks import start_import
from corpus_app.models import Corpus, Glossary, Role
from corpus_app.people.first_admin import setup_token
from corpus_app.people.tokens import create_token
from corpus_app.releases.build import make_release
from corpus_app.syntax.imports import import_files
from corpus_app.syntax.training import train_tagger
from corpus_app.variants.table import add_variants
from tests.helpers import aligned, confirm, load
from translate_app.dictionary.words.linking import link_words
from translate_app.translator.blocks import block
from translate_app.translator.training import retrain

# Nothing behind these belongs to a corpus, or it takes a secret link to reach it.
FOR_ANYONE = [
    "corpora",
    "login",
    "logout",
    "set_language",
    "health",
    "setup",
    "join",
    "new_password",
    "api_viewer",
    "api_schema",
    "api_not_found",
]
FOR_ACCOUNTS = ["tokens", "revoke_token", "password_change", "new_corpus", "api_corpora"]
# Open to all where the corpus is public. `releases` then lists only the public ones.
FOR_THE_PUBLIC = ["translate", "sentences_behind", "releases", "api_translate"]
FOR_THE_PUBLIC += ["browse", "api_articles"]

# The least role for each method.
_LEAST_ROLES = {
    (Role.VIEWER, "GET"): """corpus pairs pair history old_version proposals dashboard members
        concordance concordance_summary glossary export_page export
        export_document api_export_document browse api_articles
        releases release practice_mistakes
        download_release practice practice_set dictionary new_terms entry entry_pairs
        download_dictionary translate sentences_behind evaluation verdicts progress pairing
        api_corpus api_members api_documents api_document api_pairs api_pair api_history
        api_concordance api_dictionary api_glossary api_export api_releases api_release
        api_download profile download_polarity api_profile api_polarity api_differences
        query download_codes trees""",
    (Role.VIEWER, "POST"): """uses readings tags code_hit translate practice_answer practice_edit
        api_spacing api_convert api_proposals api_translate""",
    (Role.ANNOTATOR, "GET"): "align sheet boundary inbox draft draft_pair judge",
    (Role.ANNOTATOR, "POST"): """save_pair edit_text sheet boundary draft_pair suggest judge
        start_evaluation verdicts undo_boundary api_next api_skip api_flag api_exclude
        api_back_to_drafts pairing api_pairing dismiss_difference""",
    (Role.ANNOTATOR, "PUT"): "api_alignment api_draft",
    (Role.REVIEWER, "GET"): "correct corrections correction practice_scores",
    (Role.REVIEWER, "POST"): "correct apply_correction undo_correction api_return block note_entry",
    (Role.REVIEWER, "PUT"): "api_note",
    (Role.ADMIN, "GET"): """corpus_settings import import_job document definitions new_release
        import_glossary edit_glossary variants assignments remove_member api_jobs api_job
        resources api_resources assignment polarity treebanks""",
    (Role.ADMIN, "POST"): """corpus_settings import import_job undo_import document withdraw
        delete_document definitions new_release publish_release withdraw_release import_glossary
        withdraw_glossary practice assignments invite revoke_invitation change_role remove_member
        reset_link delete_practice_set delete_corpus edit_glossary variants remove_variants
        resources api_resources api_imports api_store_job api_releases polarity
        assignment take_back_assignments treebanks remove_treebank""",
    (Role.ADMIN, "PUT"): "api_publish api_polarity",
    (Role.ADMIN, "PATCH"): "api_corpus api_document",
    (Role.ADMIN, "DELETE"): "api_document api_job api_release api_polarity",
}
_LEAST_ROLES_IN_THE_API = {
    (Role.VIEWER, "GET"): """summary glossaries activity practice exercise new_terms
        export_dictionary evaluation verdicts mistakes query frequencies collocates codes trees""",
    (Role.VIEWER, "POST"): "answer",
    (Role.VIEWER, "PUT"): "codes",
    (Role.ANNOTATOR, "GET"): "assignments inbox unjudged",
    (Role.ANNOTATOR, "POST"): "boundary undo_boundary next_to_translate suggest evaluation dismiss",
    (Role.ANNOTATOR, "PUT"): "translation verdicts",
    (Role.REVIEWER, "GET"): "corrections correction corrected blocks",
    (Role.REVIEWER, "POST"): "corrections preview_correction blocks",
    (Role.REVIEWER, "DELETE"): "correction block",
    (Role.ADMIN, "GET"): "invitations variants definitions treebanks export_treebank",
    (Role.ADMIN, "POST"): """invitations erase_corpus erase_document glossaries variants
        import_variants assignments practice treebanks""",
    (Role.ADMIN, "PUT"): "member assignment",
    (Role.ADMIN, "PATCH"): "one_glossary",
    (Role.ADMIN, "DELETE"): """member invitation one_glossary variant assignments practice_set
        treebank""",
}
RULES = [
    (prefix + name, method, role)
    for prefix, table in (("", _LEAST_ROLES), ("api_", _LEAST_ROLES_IN_THE_API))
    for (role, method), names in table.items()
    for name in names.split()
]
IN_A_CORPUS = sorted({name for name, _method, _role in RULES})

# Every piece of the corpus's text, and every name in it, holds one of these.
SECRET = re.compile("Hush|暗號|密碼")
_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


def routes(patterns=None, prefix=""):
    """(name, route) of every URL outside the Django admin."""
    for pattern in patterns or get_resolver().url_patterns:
        if not hasattr(pattern, "url_patterns"):
            yield pattern.name, prefix + str(pattern.pattern)
        elif pattern.namespace != "admin":
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))


def parameters_of(route):
    return _PARAMETER.findall(route)


def address(route, values):
    return "/" + _PARAMETER.sub(lambda match: str(values[match[1]]), route)


def fill_corpus():
    """Gives the corpus, and a value for each parameter that a route can have."""
    corpus = Corpus.objects.create(slug="kept-private", name="Hush", description="Hush")
    owner, student = (User.objects.create_user(name) for name in ("Hush-owner", "Hush-student"))
    corpus.memberships.create(user=owner, role=Role.ADMIN)
    corpus.memberships.create(user=student, role=Role.ANNOTATOR)
    file = File("Hush.txt", aligned(("暗號[1] 來矣[2]", "密碼(1) 來了(2)")).encode())
    job = start_import(corpus, owner, [file], ImportOptions(), preview=False)
    pair = confirm(student, corpus.pairs.get(), "暗號[1] 來矣[2]", "密碼(1) 來了(2)")
    load(corpus, aligned(("暗號[1]", "密碼(1)")), name="Hush, unreviewed.txt")
    load(corpus, "暗號佇遮。", name="Hush, untranslated.txt", only_side=0)
    training.retrain(corpus)
    retrain(corpus)
    link_words(corpus)
    practice_set = make_set(corpus, "Hush", 1)
    glossary = Glossary.objects.create(corpus=corpus, title="Hush", size=1, is_hidden=False)
    glossary.terms.create(source="暗號", target="密碼")
    add_variants(corpus, [("暗號", "暗号仔")])
    tomorrow = timezone.now() + timedelta(days=1)
    invitation = corpus.invitations.create(role=Role.VIEWER, expires_at=tomorrow)
    correction = corpus.corrections.create(author=owner, query="暗號", side=0, kind="isolate")
    create_token(owner, "Hush")
    import_files(corpus, [File("Hush.conllu", "1\t密碼\t_\tNOUN\t_\t_\t0\troot\t_\t_".encode())], 1)
    train_tagger(corpus)
    return corpus, {
        "slug": corpus.slug,
        "name": make_release(corpus, "first-one").name,
        "key": invitation.key,
        "token": setup_token(),
        "pair_id": pair.pk,
        "document_id": pair.document_id,
        "job_id": job.pk,
        "set_id": practice_set.pk,
        "exercise_id": practice_set.exercises.get().pk,
        "treebank_id": corpus.treebanks.get().pk,
        "glossary_id": glossary.pk,
        "correction_id": correction.pk,
        "variant_id": corpus.variants.get().pk,
        "block_id": block(corpus, owner, 0, "暗號", "Hush").pk,
        "invitation_id": invitation.pk,
        "user_id": student.pk,
        "admin_id": owner.pk,
        "token_id": owner.api_tokens.get().pk,
        **{"version": 1, "format_name": "jsonl", "language": "nan", "extension": "json"},
        "rest": "nowhere",
    }


def client_of(user):
    """With a session and a token, or with neither. A crash comes back as a 500."""
    headers = {"Authorization": f"Token {create_token(user, 'test')}"} if user else {}
    client = Client(raise_request_exception=False, headers=headers)
    if user:
        client.force_login(user)
    return client


@contextmanager
def undone():
    """So that one request's deletion does not hide the next one's page."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
