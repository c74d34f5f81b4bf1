from django.urls import include, path

from posts.pages import (
    account,
    campaigns,
    characters,
    community,
    composer,
    desk,
    home,
    library,
    people,
    rulebooks,
    sending,
    single_posts,
    threads,
)

campaign = [
    path("", campaigns.overview, name="campaign"),
    path("desk/", desk.desk, name="desk"),
    path("people/", people.people, name="people"),
    path("pin/", campaigns.pin, name="pin"),
    path("books/", library.books, name="books"),
    path("weigh/", sending.weigh, name="weigh"),
    path("turn/<slug:place>/", campaigns.decision, name="decision"),
    path("characters/new/", characters.builder, name="builder"),
    path("characters/<slug:character_id>/", characters.character, name="character"),
]
thread = [
    path("", threads.thread, name="thread"),
    path("news/", threads.news, name="news"),
    path("moves/", composer.more_moves, name="more-moves"),
    path("preview/", composer.preview, name="preview"),
    path("draft/", composer.save_draft, name="draft"),
    path("x-card/", community.x_card, name="x-card"),
]
urlpatterns = [
    path("", home.home, name="home"),
    path("campaigns/new/", campaigns.new, name="new-campaign"),
    path("campaigns/<slug:campaign_id>/", include(campaign)),
    path("join/<slug:invite>/", campaigns.join, name="join"),
    path("threads/<slug:thread_id>/", include(thread)),
    path("posts/<slug:post_id>/", single_posts.permalink, name="post"),
    path("posts/<slug:post_id>/<int:number>/", single_posts.part, name="part"),
    path("posts/<slug:post_id>/report/", single_posts.report, name="report"),
    path("pictures/<slug:picture_id>/", library.picture, name="picture"),
    path("books/<slug:book_id>/<slug:kind>/", library.book_file, name="book"),
    path("search/", library.search, name="search"),
    path("help/writing/", rulebooks.writing_help, name="writing-help"),
    path("lobby/", community.lobby_page, name="lobby"),
    path("reports/", community.reports, name="reports"),
    path("rules/", rulebooks.index, name="games"),
    path("rules/<slug:key>/", rulebooks.rules, name="rules"),
    path("notices/", account.notices, name="notices"),
    path("settings/", account.preferences, name="preferences"),
    path("unsubscribe/<str:token>/", account.unsubscribe, name="unsubscribe"),
]
