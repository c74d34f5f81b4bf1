from django.db import transaction
from django.db.models import Q
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns import membership
from campaigns.audiences import find_viewer
from campaigns.models import Campaign, Member
from posts import hosting
from posts.api import inputs, presenting, replies
from posts.api.errors import checked, valid
from posts.api.listing import list_of, listing, paged
from posts.api.replies import REFUSALS
from posts.forms.settings import CampaignForm, NewCampaignForm, SuccessorForm, WebhookForm
from posts.lookups import signed_in
from posts.trying_out import start_try_out
from rules.core.refusal import Malformed
from rules.registry import GAMES


def whole(request: Request, campaign_id: str, status: int = 200) -> Response:
    return Response(presenting.campaign(find_viewer(campaign_id, request.user)), status=status)


class Games(APIView):
    @extend_schema(operation_id="games", responses=list_of(replies.Game))
    def get(self, request: Request) -> Response:
        games = [
            {"key": key, "name": game.name, "blurb": game.blurb, "options": presenting.schema_of(game.options_type)}
            for key, game in GAMES.items()
        ]
        return Response(listing(games))


class Campaigns(APIView):
    @extend_schema(
        operation_id="campaigns",
        parameters=[inputs.Paged],
        responses={200: list_of(replies.CampaignSummary), **REFUSALS},
    )
    def get(self, request: Request) -> Response:
        """Your campaigns, and those that anyone may read. For an admin, all."""
        readable = (
            Q()
            if getattr(request.user, "is_admin", False)
            else Q(public=True) | Q(id__in=Member.objects.filter(user=request.user.pk or 0).values("campaign"))
        )
        return paged(request, Campaign.objects.filter(readable).order_by("created"), presenting.summary)

    @extend_schema(request=inputs.NewCampaign, responses={201: replies.Campaign, **REFUSALS})
    def post(self, request: Request) -> Response:
        """Start a campaign, with you as its Narrator."""
        sent = valid(inputs.NewCampaign, request.data)
        name = checked(NewCampaignForm(sent)).cleaned_data["name"]
        made = membership.start_campaign(
            signed_in(request), name, sent["game"], public=sent["public"], options=sent["options"]
        )
        return whole(request, made.id, 201)


class TryOuts(APIView):
    @extend_schema(request=inputs.TryOut, responses={201: replies.Campaign, **REFUSALS})
    def post(self, request: Request) -> Response:
        """Start a practice campaign, in which you narrate and also act for the seat "stand-in". It ends your last."""
        sent = valid(inputs.TryOut, request.data)
        if sent["game"] not in GAMES:
            raise Malformed(f"The games are {', '.join(GAMES)}.")
        return whole(request, start_try_out(signed_in(request), GAMES[sent["game"]], sent["options"]).campaign_id, 201)


class OneCampaign(APIView):
    @extend_schema(responses={200: replies.Campaign, **REFUSALS})
    def get(self, request: Request, campaign_id: str) -> Response:
        return whole(request, campaign_id)

    @extend_schema(request=inputs.CampaignChange, responses={200: replies.Campaign, **REFUSALS})
    def patch(self, request: Request, campaign_id: str) -> Response:
        """The host's settings. The pace is a move, since it is on the record."""
        viewer = find_viewer(campaign_id, request.user)
        hosting.check_host(viewer)
        campaign, sent = viewer.campaign, valid(inputs.CampaignChange, request.data)
        with transaction.atomic():
            hosting.rename(viewer, checked(CampaignForm(hosting.settings_of(campaign) | sent)))
            if "webhook" in sent:
                checked(WebhookForm({"url": sent["webhook"]})).save(campaign)
            if "successor" in sent or "successor_days" in sent:
                chosen = (
                    dict(SuccessorForm(campaign).initial)
                    | sent
                    | {"days": sent.get("successor_days", campaign.successor_days)}
                )
                checked(SuccessorForm(campaign, chosen)).save()
            if sent.get("archived", campaign.archived) != campaign.archived:
                hosting.archive(viewer, sent["archived"])
            if sent["renew_invite"]:
                hosting.renew_invite(viewer)
        return whole(request, campaign_id)


class Pages(APIView):
    @extend_schema(request=inputs.Title, responses={201: replies.Made, **REFUSALS})
    def post(self, request: Request, campaign_id: str) -> Response:
        """Pin a page. It is a thread in which only the Narrator writes."""
        page = hosting.pin_page(find_viewer(campaign_id, request.user), valid(inputs.Title, request.data)["title"])
        return Response({"id": page.id, "path": page.get_absolute_url()}, status=201)
