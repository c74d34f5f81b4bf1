"""The forms that are not moves. The pages and the API validate with the same ones."""

from typing import Any

from django import forms

from campaigns import projections
from campaigns.models import GALLERY, Campaign, Member, User
from campaigns.zones import known_zones
from posts.models import Application, Book, Boundary, Report, Webhook
from posts.notices.webhooks import service_of
from rules.core.state import NARRATOR
from rules.registry import GAMES


class CampaignForm(forms.ModelForm):
    class Meta:
        model = Campaign
        fields = ["name", "public", "pitch"]
        labels = {"public": "Anyone can read it (otherwise it is for members only)", "pitch": "Seeking players?"}
        help_texts = {"pitch": "A pitch shows in the lobby, with the campaign's name. Clear it when the table is full."}
        widgets: dict[str, forms.Widget] = {"pitch": forms.Textarea({"rows": 3})}

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())


class NewCampaignForm(CampaignForm):
    game = forms.ChoiceField(choices=lambda: [(key, game.name) for key, game in GAMES.items()])

    class Meta(CampaignForm.Meta):
        widgets = {"name": forms.TextInput({"autofocus": True, "placeholder": "What your story is called"})}


class SuccessorForm(forms.Form):
    successor = forms.ModelChoiceField(
        Member.objects.none(), required=False, empty_label="Nobody", to_field_name="seat"
    )
    days = forms.IntegerField(min_value=1, max_value=365, label="Takes over after this many days without a Narrator")

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        players = campaign.members.exclude(seat__in=[NARRATOR, GALLERY])
        named = players.filter(user=campaign.successor_id).first() if campaign.successor_id else None
        super().__init__(data, initial={"successor": named and named.seat, "days": campaign.successor_days})
        self.campaign = campaign
        field: Any = self.fields["successor"]
        field.queryset, field.label_from_instance = players, lambda member: member.name

    def save(self) -> None:
        member, days = self.cleaned_data["successor"], self.cleaned_data["days"]
        Campaign.objects.filter(id=self.campaign.id).update(successor=member and member.user, successor_days=days)


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="Discord or Slack webhook address",
        max_length=500,
        required=False,
        help_text="Whose turn it is will be announced there. Leave it empty for none.",
    )

    def clean_url(self) -> str:
        if (url := self.cleaned_data["url"]) and not service_of(url):
            raise forms.ValidationError(
                "That is not a webhook address. Discord's start with https://discord.com/api/webhooks/ "
                "and Slack's with https://hooks.slack.com/services/."
            )
        return str(url)

    def save(self, campaign: Campaign) -> None:
        if url := self.cleaned_data["url"]:
            Webhook.objects.update_or_create(
                campaign=campaign, defaults={"url": url, "service": service_of(url), "trouble": ""}
            )
        else:
            Webhook.objects.filter(campaign=campaign).delete()


class PreferencesForm(forms.ModelForm):
    time_zone = forms.ChoiceField(
        required=False,
        choices=lambda: [
            ("", "As my browser says"),
            *((zone, zone.replace("_", " ")) for zone in sorted(known_zones())),
        ],
    )

    class Meta:
        model = User
        fields = ["time_zone", "mail", "discord_id"]
        help_texts = {"discord_id": "To be mentioned on your own turn, where a campaign has a Discord webhook."}


class BoundaryForm(forms.ModelForm):
    class Meta:
        model = Boundary
        fields = ["kind", "text"]


class ApplicationForm(forms.ModelForm):
    class Meta:
        model = Application
        fields = ["message"]
        widgets = {"message": forms.Textarea({"rows": 3})}


class ReportForm(forms.ModelForm):
    class Meta:
        model = Report
        fields = ["reason"]
        widgets = {"reason": forms.Textarea({"rows": 3})}


class BookForm(forms.ModelForm):
    issue = forms.TypedChoiceField(label="Of", coerce=int, empty_value=None, required=False)

    class Meta:
        model = Book
        fields = ["issue", "dice", "own_view"]

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        word, issues = campaign.game.issue_word, projections.load(campaign).issue
        field: Any = self.fields["issue"]
        field.choices = [
            ("", "The whole campaign"),
            *((number, f"{word} #{number}") for number in range(1, issues + 1)),
        ]
