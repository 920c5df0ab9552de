from django.urls import include, path

from translate_app.api import articles, blocks, dictionary, drafts, evaluation, translation

_in_corpus = [
    path("dictionary/", dictionary.Entries.as_view(), name="api_dictionary"),
    path("dictionary/articles/", articles.Articles.as_view(), name="api_articles"),
    path("dictionary/note/", articles.Notes.as_view(), name="api_note"),
    path("translate/", translation.Translate.as_view(), name="api_translate"),
    path("dictionary/new-terms/", dictionary.NewTerms.as_view(), name="api_new_terms"),
    path("dictionary/export/", dictionary.DictionaryExport.as_view(), name="api_export_dictionary"),
    path("blocks/", blocks.Blocks.as_view(), name="api_blocks"),
    path("blocks/<int:block_id>/", blocks.OneBlock.as_view(), name="api_block"),
    path("next-to-translate/", drafts.NextSentence.as_view(), name="api_next_to_translate"),
    path("suggestions/", drafts.Suggestions.as_view(), name="api_suggest"),
    path("evaluation/", evaluation.Evaluations.as_view(), name="api_evaluation"),
    path("evaluation/unjudged/", evaluation.Unjudged.as_view(), name="api_unjudged"),
    path("evaluation/verdicts/", evaluation.Verdicts.as_view(), name="api_verdicts"),
]

urlpatterns = [
    path("corpora/<slug:slug>/", include(_in_corpus)),
    path(
        "pairs/<int:pair_id>/translation/", drafts.PairTranslation.as_view(), name="api_translation"
    ),
]
