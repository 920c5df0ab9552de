from django.urls import include, path

from corpus_app.views import corpora, documents, files, pairs, setup

_in_corpus = [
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
    path("new-corpus/", corpora.new_corpus, name="new_corpus"),
    path("corpora/<slug:slug>/", include(_in_corpus)),
]
