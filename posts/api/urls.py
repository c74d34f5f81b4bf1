from django.urls import path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from posts.api import account, campaigns, forum, table, threads

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="schema"), name="api-docs"),
    path("games/", campaigns.Games.as_view()),
    path("me/", account.Me.as_view()),
    path("notices/", account.Notices.as_view()),
    path("invites/<slug:invite>/", campaigns.Invite.as_view()),
    path("campaigns/", campaigns.Campaigns.as_view()),
    path("campaigns/<slug:campaign_id>/", campaigns.OneCampaign.as_view()),
    path("campaigns/<slug:campaign_id>/narrators/", campaigns.Narrators.as_view()),
    path("campaigns/<slug:campaign_id>/events/", campaigns.Events.as_view()),
    path("campaigns/<slug:campaign_id>/characters/", campaigns.Characters.as_view()),
    path("threads/<slug:thread_id>/moves/", threads.Moves.as_view()),
    path("threads/<slug:thread_id>/posts/", threads.Posts.as_view()),
    path("threads/<slug:thread_id>/preview/", threads.Preview.as_view()),
    path("threads/<slug:thread_id>/weigh/", threads.Weigh.as_view()),
    path("threads/<slug:thread_id>/draft/", forum.Draft.as_view()),
    path("threads/<slug:thread_id>/x-card/", table.XCard.as_view()),
    path("search/", forum.Search.as_view()),
    path("campaigns/<slug:campaign_id>/pages/", forum.Pages.as_view()),
    path("campaigns/<slug:campaign_id>/pictures/", forum.Pictures.as_view()),
    path("campaigns/<slug:campaign_id>/books/", forum.Books.as_view()),
    path("books/<slug:book_id>/<slug:kind>/", forum.BookFile.as_view(), name="api-book"),
    path("pictures/<slug:picture_id>/", forum.PictureFile.as_view()),
    path("lobby/", table.Lobby.as_view()),
    path("campaigns/<slug:campaign_id>/applications/", table.Applications.as_view()),
    path("campaigns/<slug:campaign_id>/removals/", table.Removals.as_view()),
    path("campaigns/<slug:campaign_id>/boundaries/", table.Boundaries.as_view()),
    path("posts/<slug:post_id>/reports/", table.Reporting.as_view()),
    path("reports/", table.Reports.as_view()),
    path("reports/<int:report_id>/", table.Moderating.as_view()),
    path("posts/<slug:post_id>/parts/<int:number>/", threads.Part.as_view()),
]
