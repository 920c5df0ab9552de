from django.urls import URLPattern, URLResolver, include, path

from corpus_app.api import (
    concordance,
    conversion,
    corpora,
    corrections,
    documents,
    glossary,
    imports,
    pairing,
    people,
    profiles,
    releases,
    resources,
    schema,
    spacing,
    variants,
)

_corrections = [
    path("", corrections.Corrections.as_view(), name="api_corrections"),
    path("preview/", corrections.Preview.as_view(), name="api_preview_correction"),
    path("<int:correction_id>/", corrections.OneCorrection.as_view(), name="api_correction"),
    path("<int:correction_id>/pairs/", corrections.CorrectedPairs.as_view(), name="api_corrected"),
]

_of_document = [
    path("", documents.OneDocument.as_view(), name="api_document"),
    path("export/", documents.DocumentExport.as_view(), name="api_export_document"),
    path("pairing/", pairing.DocumentPairing.as_view(), name="api_pairing"),
    path("definitions/", documents.Definitions.as_view(), name="api_definitions"),
    path("erase/", documents.DocumentErasure.as_view(), name="api_erase_document"),
]

_in_corpus: list[URLPattern | URLResolver] = [
    path("", corpora.OneCorpus.as_view(), name="api_corpus"),
    path("members/", people.Members.as_view(), name="api_members"),
    path("members/<int:user_id>/", people.OneMember.as_view(), name="api_member"),
    path("invitations/", people.Invitations.as_view(), name="api_invitations"),
    path("invitations/<int:invitation_id>/", people.OneInvitation.as_view(), name="api_invitation"),
    path("erase/", corpora.CorpusErasure.as_view(), name="api_erase_corpus"),
    path("documents/", documents.Documents.as_view(), name="api_documents"),
    path("spacing/", spacing.Spacing.as_view(), name="api_spacing"),
    path("convert/", conversion.Conversion.as_view(), name="api_convert"),
    path("concordance/", concordance.Concordance.as_view(), name="api_concordance"),
    path("concordance/summary/", concordance.Renderings.as_view(), name="api_summary"),
    path("corrections/", include(_corrections)),
    path("glossary/", glossary.Terms.as_view(), name="api_glossary"),
    path("glossaries/", glossary.Glossaries.as_view(), name="api_glossaries"),
    path("glossaries/<int:glossary_id>/", glossary.OneGlossary.as_view(), name="api_one_glossary"),
    path("variants/", variants.Variants.as_view(), name="api_variants"),
    path("variants/import/", variants.VariantImport.as_view(), name="api_import_variants"),
    path("variants/<int:variant_id>/", variants.OneVariant.as_view(), name="api_variant"),
    path("polarity/", profiles.Polarity.as_view(), name="api_polarity"),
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
    path("documents/<int:document_id>/", include(_of_document)),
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
    path("documents/<int:document_id>/profile/", profiles.Profile.as_view(), name="api_profile"),
    path("jobs/<int:job_id>/", imports.OneJob.as_view(), name="api_job"),
    path("jobs/<int:job_id>/store/", imports.StoreJob.as_view(), name="api_store_job"),
]
