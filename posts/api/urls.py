from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from posts.api import account, admin, campaigns, files, history, people, safety, search, threads

campaign = [
    path("", campaigns.OneCampaign.as_view()),
    path("pages/", campaigns.Pages.as_view()),
    path("narrators/", people.Narrators.as_view()),
    path("applications/", people.Applications.as_view()),
    path("removals/", people.Removals.as_view()),
    path("boundaries/", safety.Boundaries.as_view()),
    path("events/", history.Events.as_view()),
    path("export/", history.Export.as_view()),
    path("characters/", history.Characters.as_view()),
    path("characters/<slug:character_id>/history/", history.Traces.as_view()),
    path("secrets/", admin.Secrets.as_view()),
    path("archive/", admin.Archive.as_view()),
    path("pictures/", files.Pictures.as_view()),
    path("books/", files.Books.as_view()),
]
thread = [
    path("moves/", threads.Moves.as_view()),
    path("posts/", threads.Posts.as_view()),
    path("preview/", threads.Preview.as_view()),
    path("weigh/", threads.Weigh.as_view()),
    path("draft/", threads.Draft.as_view()),
    path("contests/", history.Contests.as_view()),
    path("x-card/", safety.XCard.as_view()),
]
urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="schema"), name="api-docs"),
    path("me/", account.Me.as_view()),
    path("me/data/", account.OwnData.as_view()),
    path("me/deletion/", account.Deletion.as_view()),
    path("notices/", account.Notices.as_view()),
    path("games/", campaigns.Games.as_view()),
    path("try-outs/", campaigns.TryOuts.as_view()),
    path("lobby/", people.Lobby.as_view()),
    path("invites/<slug:invite>/", people.Invite.as_view()),
    path("claims/<slug:code>/", people.Claim.as_view()),
    path("campaigns/", campaigns.Campaigns.as_view()),
    path("campaigns/<slug:campaign_id>/", include(campaign)),
    path("threads/<slug:thread_id>/", include(thread)),
    path("posts/<slug:post_id>/parts/<int:number>/", threads.Part.as_view()),
    path("posts/<slug:post_id>/reports/", safety.Reporting.as_view()),
    path("search/", search.Search.as_view()),
    path("books/<slug:book_id>/<slug:kind>/", files.BookFile.as_view(), name="api-book"),
    path("pictures/<slug:picture_id>/", files.PictureFile.as_view()),
    path("imports/", admin.Imports.as_view()),
    path("password-links/", admin.PasswordLinks.as_view()),
    path("reports/", safety.Reports.as_view()),
    path("reports/<int:report_id>/", safety.Moderating.as_view()),
]
