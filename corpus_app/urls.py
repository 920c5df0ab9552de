from django.urls import include, path

from corpus_app.views import accounts, corpora, documents, files, members, pairs, setup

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

_in_corpus = [
    path("members/", include(_members)),
    path("", corpora.corpus_home, name="corpus"),
    path("settings/", corpora.corpus_settings, name="corpus_settings"),
    path("import/", files.import_file, name="import"),
    path("export/<slug:format_name>/", files.export_file, name="export"),
    path("pairs/", pairs.pair_list, name="pairs"),
    path("documents/<int:document_id>/", documents.edit_document, name="document"),
    path("documents/<int:document_id>/withdraw/", documents.withdraw_document, name="withdraw"),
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
