from django.urls import include, path

from alignment_app.api import actions, boundaries, pairs, practice, proposals, team

_of_pair = [
    path("", pairs.OnePair.as_view(), name="api_pair"),
    path("history/", pairs.History.as_view(), name="api_history"),
    path("alignment/", actions.Alignment.as_view(), name="api_alignment"),
    path("draft/", actions.Draft.as_view(), name="api_draft"),
    path("skip/", actions.Skip.as_view(), name="api_skip"),
    path("flag/", actions.Flag.as_view(), name="api_flag"),
    path("exclude/", actions.Exclude.as_view(), name="api_exclude"),
    path("return/", actions.Return.as_view(), name="api_return"),
    path("back-to-drafts/", actions.BackToDrafts.as_view(), name="api_back_to_drafts"),
    path("dismiss/", proposals.Dismissal.as_view(), name="api_dismiss"),
    path("boundary/", boundaries.Boundary.as_view(), name="api_boundary"),
    path("boundary/undo/", boundaries.UndoBoundary.as_view(), name="api_undo_boundary"),
]

_of_team = [
    path("assignments/", team.Assignments.as_view(), name="api_assignments"),
    path("assignments/<int:document_id>/", team.OneAssignment.as_view(), name="api_assignment"),
    path("inbox/", team.Inbox.as_view(), name="api_inbox"),
    path("activity/", team.Activity.as_view(), name="api_activity"),
    path("practice/", practice.PracticeSets.as_view(), name="api_practice"),
    path("practice/<int:set_id>/", practice.OnePracticeSet.as_view(), name="api_practice_set"),
    path("practice/<int:set_id>/next/", practice.NextExercise.as_view(), name="api_exercise"),
    path("practice/<int:set_id>/<int:exercise_id>/", practice.Answer.as_view(), name="api_answer"),
]

urlpatterns = [
    path("corpora/<slug:slug>/", include(_of_team)),
    path("corpora/<slug:slug>/pairs/", pairs.Pairs.as_view(), name="api_pairs"),
    path("corpora/<slug:slug>/next/", actions.Next.as_view(), name="api_next"),
    path("corpora/<slug:slug>/proposals/", proposals.Proposals.as_view(), name="api_proposals"),
    path(
        "corpora/<slug:slug>/differences/", proposals.Differences.as_view(), name="api_differences"
    ),
    path("corpora/<slug:slug>/mistakes/", proposals.Mistakes.as_view(), name="api_mistakes"),
    path("pairs/<int:pair_id>/", include(_of_pair)),
]
