from django.urls import URLPattern, URLResolver, include, path

from corpus_app.views import (
    accounts,
    concordance,
    corpora,
    documents,
    exports,
    glossary,
    imports,
    members,
    pairing,
    pairs,
    profiles,
    queries,
    releases,
    resources,
    setup,
    syntax,
    variants,
)

_members = [
    path("", members.member_list, name="members"),
    path("invitations/", members.invite, name="invite"),
    path(
        "invitations/<int:invitation_id>/revoke/",
        members.revoke_invitation,
        name="revoke_invitation",
    ),
    path("<int:user_id>/role/", members.change_role, name="change_role"),
    path("<int:user_id>/remove/", members.remove_member, name="remove_member"),
    path("<int:user_id>/password/", members.reset_link, name="reset_link"),
]

_search = [
    path("", concordance.concordance, name="concordance"),
    path("summary/", concordance.summary, name="concordance_summary"),
    path("correct/", concordance.correct, name="correct"),
    path("correct/apply/", concordance.apply_correction, name="apply_correction"),
    path("corrections/", concordance.correction_list, name="corrections"),
    path("corrections/<int:correction_id>/", concordance.correction, name="correction"),
    path(
        "corrections/<int:correction_id>/undo/", concordance.undo_correction, name="undo_correction"
    ),
]

_in_corpus: list[URLPattern | URLResolver] = [
    path("search/", include(_search)),
    path("query/", queries.query_page, name="query"),
    path("query/code/", queries.code_hit, name="code_hit"),
    path("query/codes/", queries.download_codes, name="download_codes"),
    path("trees/<int:pair_id>/", syntax.trees, name="trees"),
    path("treebanks/", syntax.treebanks, name="treebanks"),
    path("treebanks/<int:treebank_id>/remove/", syntax.remove, name="remove_treebank"),
    path("glossary/", glossary.glossary, name="glossary"),
    path("glossary/import/", glossary.import_glossary, name="import_glossary"),
    path("glossary/variants/", variants.variants, name="variants"),
    path("glossary/variants/remove/", variants.remove_variants, name="remove_variants"),
    path("glossary/<int:glossary_id>/", glossary.edit_glossary, name="edit_glossary"),
    path("glossary/<int:glossary_id>/withdraw/", glossary.withdraw, name="withdraw_glossary"),
    path("members/", include(_members)),
    path("", corpora.corpus_home, name="corpus"),
    path("settings/", corpora.corpus_settings, name="corpus_settings"),
    path("settings/delete/", corpora.delete_corpus, name="delete_corpus"),
    path("import/", imports.import_file, name="import"),
    path("import/<int:job_id>/", imports.import_job, name="import_job"),
    path("import/<int:job_id>/undo/", imports.undo_import, name="undo_import"),
    path("resources/", resources.resources, name="resources"),
    path("export/", exports.export_page, name="export_page"),
    path("export/<slug:format_name>/", exports.export_file, name="export"),
    path("pairs/", pairs.pair_list, name="pairs"),
    path("documents/<int:document_id>/", documents.edit_document, name="document"),
    path("documents/<int:document_id>/export/", exports.export_document, name="export_document"),
    path("documents/<int:document_id>/pairing/", pairing.pairing, name="pairing"),
    path("documents/<int:document_id>/profile/", profiles.profile, name="profile"),
    path("documents/<int:document_id>/withdraw/", documents.withdraw_document, name="withdraw"),
    path("documents/<int:document_id>/delete/", documents.delete_document, name="delete_document"),
    path(
        "documents/<int:document_id>/definitions/",
        documents.document_definitions,
        name="definitions",
    ),
    path("polarity/", profiles.polarity, name="polarity"),
    path("polarity/download/", profiles.download_polarity, name="download_polarity"),
    path("new-release/", releases.new_release, name="new_release"),
    path("releases/", releases.release_list, name="releases"),
    path("releases/<str:name>/", releases.release_page, name="release"),
    path("releases/<str:name>/download/", releases.download_release, name="download_release"),
    path("releases/<str:name>/publish/", releases.publish_release, name="publish_release"),
    path("releases/<str:name>/withdraw/", releases.withdraw_release, name="withdraw_release"),
]

urlpatterns = [
    path("", corpora.corpus_list, name="corpora"),
    path("setup/<str:token>/", setup.create_admin, name="setup"),
    path("join/<slug:key>/", accounts.join, name="join"),
    path(
        "accounts/reset/<int:admin_id>/<int:user_id>/<slug:token>/",
        accounts.new_password,
        name="new_password",
    ),
    path("accounts/tokens/", accounts.tokens, name="tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", accounts.revoke_token, name="revoke_token"),
    path("new-corpus/", corpora.new_corpus, name="new_corpus"),
    path("corpora/<slug:slug>/", include(_in_corpus)),
]
