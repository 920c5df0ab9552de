from django.urls import include, path

from alignment_app.api import actions, pairs, proposals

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
]

urlpatterns = [
    path("corpora/<slug:slug>/pairs/", pairs.Pairs.as_view(), name="api_pairs"),
    path("corpora/<slug:slug>/next/", actions.Next.as_view(), name="api_next"),
    path("corpora/<slug:slug>/proposals/", proposals.Proposals.as_view(), name="api_proposals"),
    path("pairs/<int:pair_id>/", include(_of_pair)),
]
