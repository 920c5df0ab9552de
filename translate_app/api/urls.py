from django.urls import include, path

from translate_app.api import articles, dictionary, translation

_in_corpus = [
    path("dictionary/", dictionary.Entries.as_view(), name="api_dictionary"),
    path("dictionary/articles/", articles.Articles.as_view(), name="api_articles"),
    path("dictionary/note/", articles.Notes.as_view(), name="api_note"),
    path("translate/", translation.Translate.as_view(), name="api_translate"),
]

urlpatterns = [path("corpora/<slug:slug>/", include(_in_corpus))]
