from django.urls import include, path

from corpus_app.api import corpora, documents, schema, spacing

_in_corpus = [
    path("", corpora.OneCorpus.as_view(), name="api_corpus"),
    path("members/", corpora.Members.as_view(), name="api_members"),
    path("documents/", documents.Documents.as_view(), name="api_documents"),
    path("spacing/", spacing.Spacing.as_view(), name="api_spacing"),
]

urlpatterns = [
    path("", schema.viewer, name="api_viewer"),
    path("schema/", schema.schema, name="api_schema"),
    path("corpora/", corpora.Corpora.as_view(), name="api_corpora"),
    path("corpora/<slug:slug>/", include(_in_corpus)),
    path("documents/<int:document_id>/", documents.OneDocument.as_view(), name="api_document"),
]
