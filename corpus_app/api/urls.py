from django.urls import include, path

from corpus_app.api import (
    concordance,
    conversion,
    corpora,
    documents,
    glossary,
    imports,
    pairing,
    releases,
    resources,
    schema,
    spacing,
)

_in_corpus = [
    path("", corpora.OneCorpus.as_view(), name="api_corpus"),
    path("members/", corpora.Members.as_view(), name="api_members"),
    path("documents/", documents.Documents.as_view(), name="api_documents"),
    path("spacing/", spacing.Spacing.as_view(), name="api_spacing"),
    path("convert/", conversion.Conversion.as_view(), name="api_convert"),
    path("concordance/", concordance.Concordance.as_view(), name="api_concordance"),
    path("glossary/", glossary.Terms.as_view(), name="api_glossary"),
    path("imports/", imports.Imports.as_view(), name="api_imports"),
    path("jobs/", imports.Jobs.as_view(), name="api_jobs"),
    path("resources/", resources.Resources.as_view(), name="api_resources"),
    path("export/", releases.Export.as_view(), name="api_export"),
    path("releases/", releases.Releases.as_view(), name="api_releases"),
    path("releases/<str:name>/", releases.OneRelease.as_view(), name="api_release"),
    path("releases/<str:name>/public/", releases.Publishing.as_view(), name="api_publish"),
    path("releases/<str:name>/download/", releases.Download.as_view(), name="api_download"),
]

urlpatterns = [
    path("", schema.viewer, name="api_viewer"),
    path("schema/", schema.schema, name="api_schema"),
    path("corpora/", corpora.Corpora.as_view(), name="api_corpora"),
    path("corpora/<slug:slug>/", include(_in_corpus)),
    path("documents/<int:document_id>/", documents.OneDocument.as_view(), name="api_document"),
    path(
        "documents/<int:document_id>/export/",
        documents.DocumentExport.as_view(),
        name="api_export_document",
    ),
    path(
        "documents/<int:document_id>/pairing/",
        pairing.DocumentPairing.as_view(),
        name="api_pairing",
    ),
    path("jobs/<int:job_id>/", imports.OneJob.as_view(), name="api_job"),
    path("jobs/<int:job_id>/store/", imports.StoreJob.as_view(), name="api_store_job"),
]
