from django.urls import include, path

from translate_app.views import blocks, browsing, demo, dictionary, drafts, evaluation

_in_corpus = [
    path("dictionary/", dictionary.dictionary, name="dictionary"),
    path("dictionary/new-terms/", dictionary.new_term_list, name="new_terms"),
    path("dictionary/browse/", browsing.browse, name="browse"),
    path("dictionary/note/", browsing.note_entry, name="note_entry"),
    path("dictionary/entry/", dictionary.entry, name="entry"),
    path("dictionary/entry/pairs/", dictionary.entry_pairs, name="entry_pairs"),
    path(
        "dictionary/<slug:language>.<slug:extension>",
        dictionary.download,
        name="download_dictionary",
    ),
    path("translate/", demo.translate, name="translate"),
    path("translate/sentences/", demo.sentences, name="sentences_behind"),
    path("translate/suggest/", demo.suggest, name="suggest"),
    path("translate/block/", blocks.block, name="block"),
    path("drafts/", drafts.next_sentence, name="draft"),
    path("drafts/<int:pair_id>/", drafts.sentence, name="draft_pair"),
    path("evaluation/", evaluation.evaluation, name="evaluation"),
    path("evaluation/start/", evaluation.start_evaluation, name="start_evaluation"),
    path("evaluation/judge/", evaluation.judge, name="judge"),
    path("evaluation/verdicts/", evaluation.verdicts, name="verdicts"),
]

urlpatterns = [path("corpora/<slug:slug>/", include(_in_corpus))]
