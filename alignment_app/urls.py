from django.urls import include, path

from alignment_app.views import (
    assignments,
    boundary,
    editor,
    practice,
    proposals,
    sheet,
    team,
    tools,
)

_of_pair = [
    path("", editor.one_pair, name="pair"),
    path("save/", editor.save_pair, name="save_pair"),
    path("edit/", tools.edit_text, name="edit_text"),
    path("readings/", tools.readings, name="readings"),
    path("tags/", tools.tags, name="tags"),
    path("uses/", tools.uses, name="uses"),
    path("history/", tools.pair_history, name="history"),
    path("history/<int:version>/", tools.old_version, name="old_version"),
    path("dismiss/", proposals.dismiss, name="dismiss_difference"),
    path("boundary/", boundary.boundary, name="boundary"),
    path("boundary/undo/", boundary.undo_boundary, name="undo_boundary"),
]

_of_practice = [
    path("", practice.practice_sets, name="practice"),
    path("<int:set_id>/", practice.do_set, name="practice_set"),
    path("<int:set_id>/delete/", practice.delete_set, name="delete_practice_set"),
    path("<int:set_id>/mistakes/", practice.mistakes, name="practice_mistakes"),
    path("<int:set_id>/scores.csv", practice.download_scores, name="practice_scores"),
    path("<int:set_id>/<int:exercise_id>/save/", practice.answer, name="practice_answer"),
    path("<int:set_id>/<int:exercise_id>/edit/", practice.edit_exercise, name="practice_edit"),
]

urlpatterns = [
    path("corpora/<slug:slug>/practice/", include(_of_practice)),
    path("corpora/<slug:slug>/inbox/", team.inbox, name="inbox"),
    path("corpora/<slug:slug>/dashboard/", team.dashboard, name="dashboard"),
    path("corpora/<slug:slug>/progress/", team.progress_figures, name="progress"),
    path("corpora/<slug:slug>/assignments/", assignments.overview, name="assignments"),
    path(
        "corpora/<slug:slug>/assignments/<int:document_id>/", assignments.change, name="assignment"
    ),
    path(
        "corpora/<slug:slug>/assignments/take-back/",
        assignments.take_back,
        name="take_back_assignments",
    ),
    path("corpora/<slug:slug>/align/", editor.next_pair, name="align"),
    path("corpora/<slug:slug>/align/<int:pair_id>/", include(_of_pair)),
    path("corpora/<slug:slug>/sheet/", sheet.sheet, name="sheet"),
    path("corpora/<slug:slug>/proposals/", proposals.proposals, name="proposals"),
]
