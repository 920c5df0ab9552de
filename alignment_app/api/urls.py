from django.urls import include, path

from alignment_app.api import proposing, reading, writing

_of_pair = [
    path("", reading.OnePair.as_view(), name="api_pair"),
    path("history/", reading.History.as_view(), name="api_history"),
    path("alignment/", writing.Alignment.as_view(), name="api_alignment"),
    path("draft/", writing.Draft.as_view(), name="api_draft"),
    path("skip/", writing.Skip.as_view(), name="api_skip"),
    path("flag/", writing.Flag.as_view(), name="api_flag"),
    path("exclude/", writing.Exclude.as_view(), name="api_exclude"),
    path("return/", writing.Return.as_view(), name="api_return"),
]

urlpatterns = [
    path("corpora/<slug:slug>/pairs/", reading.Pairs.as_view(), name="api_pairs"),
    path("corpora/<slug:slug>/next/", writing.Next.as_view(), name="api_next"),
    path("corpora/<slug:slug>/proposals/", proposing.Proposals.as_view(), name="api_proposals"),
    path("pairs/<int:pair_id>/", include(_of_pair)),
]
