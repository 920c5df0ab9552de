from django.urls import include, path

from alignment_app import api
from alignment_app.views import editor, proposals, sheet, tools

_of_pair = [
    path("", editor.one_pair, name="pair"),
    path("save/", editor.save_pair, name="save_pair"),
    path("edit/", tools.edit_text, name="edit_text"),
    path("uses/", tools.uses, name="uses"),
    path("history/", tools.pair_history, name="history"),
    path("history/<int:version>/", tools.old_version, name="old_version"),
    path("boundary/", tools.boundary, name="boundary"),
]

urlpatterns = [
    path("corpora/<slug:slug>/align/", editor.next_pair, name="align"),
    path("corpora/<slug:slug>/align/<int:pair_id>/", include(_of_pair)),
    path("corpora/<slug:slug>/sheet/", sheet.sheet, name="sheet"),
    path("corpora/<slug:slug>/proposals/", proposals.proposals, name="proposals"),
    path("api/corpora/<slug:slug>/next/", api.next_pair, name="api_next"),
    path("api/pairs/<int:pair_id>/alignment/", api.alignment, name="api_alignment"),
]
