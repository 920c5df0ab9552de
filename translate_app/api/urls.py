from django.urls import include, path

from translate_app.api import dictionary, translation

_in_corpus = [
    path("dictionary/", dictionary.Dictionary.as_view(), name="api_dictionary"),
    path("translate/", translation.Translate.as_view(), name="api_translate"),
]

urlpatterns = [path("corpora/<slug:slug>/", include(_in_corpus))]
