import secrets
from datetime import datetime
from functools import cached_property

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.core.validators import MaxValueValidator, RegexValidator
from django.db import models
from django.db.models import Exists, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from corpus_app.corpora.languages import language_name
from corpus_app.db.compiled import compiled_rows
from corpus_app.models.visibility import Audience
from corpus_app.text.languages import TAIWANESE, Profiles, profile_of

_language_tag = RegexValidator(
    r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*\Z", _("Use a language tag such as nan, cmn or hak.")
)


def new_code() -> str:
    # No vowels, so that it spells nothing, and nothing that looks like another character.
    return "".join(secrets.choice("bcdfghjkmnpqrstvwxz23456789") for _ in range(6))


class Role(models.IntegerChoices):
    """Each role may do all that the ones before it may."""

    VIEWER = 1, _("Viewer")
    ANNOTATOR = 2, _("Annotator")
    REVIEWER = 3, _("Reviewer")
    ADMIN = 4, _("Admin")


class CorpusManager(models.Manager["Corpus"]):
    def get_queryset(self) -> models.QuerySet["Corpus"]:
        """A deleted corpus is gone for everyone at once, though its rows wait to be erased."""
        return super().get_queryset().filter(is_discarded=False)

    def lock(self, **lookup: object) -> None:
        """Until this transaction ends, others that lock the corpus wait. Other writes go on."""
        self.select_for_update(no_key=True).values("pk").get(**lookup)

    def visible_for(self, user: User | AnonymousUser) -> models.QuerySet["Corpus"]:
        """Public corpora and the user's own, each with the user's `role`, or None."""
        if user.is_superuser:
            return self.annotate(role=models.Value(Role.ADMIN.value))  # type: ignore[no-redef]
        membership = Membership.objects.filter(corpus=models.OuterRef("pk"), user_id=user.pk or 0)
        with_role = self.annotate(role=models.Subquery(membership.values("role")))  # type: ignore[no-redef]
        return with_role.filter(Q(is_public=True) | Q(role__isnull=False))


class Corpus(models.Model):
    slug = models.SlugField(
        _("short name"),
        unique=True,
        help_text=_("Used in addresses and commands: letters, digits and hyphens."),
    )
    name = models.CharField(_("name"), max_length=200)
    description = models.TextField(_("description"), blank=True)
    source_language = models.CharField(
        _("first language"), max_length=35, default="nan", validators=[_language_tag]
    )
    target_language = models.CharField(
        _("second language"), max_length=35, default="cmn", validators=[_language_tag]
    )
    is_public = models.BooleanField(
        _("public"),
        default=False,
        help_text=_(
            "Anyone can use its translator, and read its dictionaries with their example sentences."
            " These draw only on documents that may be published."
        ),
    )
    translator_includes_unreviewed = models.BooleanField(
        _("train the translator on unreviewed pairs too"), default=False
    )
    requires_approval = models.BooleanField(
        _("a second person approves each pair"),
        db_default=False,
        default=False,
        help_text=_("A confirmed pair then counts as reviewed only once a reviewer approves it."),
    )
    second_opinion_percent = models.PositiveSmallIntegerField(
        _("share of pairs that go to two annotators (%)"),
        db_default=0,
        default=0,
        validators=[MaxValueValidator(100)],
        help_text=_("Neither sees the other's work. It measures how well they agree."),
    )
    # A model on the Hugging Face hub or in a folder, or nothing. See training/vectors.py.
    encoder = models.CharField(
        _("pretrained encoder"), max_length=500, blank=True, db_default="", default=""
    )
    # It begins the lasting ids of its pairs: see corpus_app.pairs.ids.
    code = models.CharField(max_length=6, default=new_code, editable=False)
    retraining_is_pending = models.BooleanField(default=False, editable=False)
    # How many of its documents have been deleted. See TrainedModel.
    deletion_count = models.PositiveIntegerField(db_default=0, default=0, editable=False)
    is_discarded = models.BooleanField(db_default=False, default=False, editable=False)

    objects = CorpusManager()
    with_discarded = models.Manager()  # noqa: DJ012 (the first manager is the default)

    # Set by visible_for().
    role: int | None = None

    class Meta:
        verbose_name = _("corpus")
        verbose_name_plural = _("corpora")
        ordering = ["name"]
        constraints = [
            models.CheckConstraint(
                name="corpus_has_two_languages",
                condition=~Q(source_language=models.F("target_language")),
                violation_error_message=_("The two languages must differ."),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("corpus", args=[self.slug])

    @property
    def languages(self) -> tuple[str, str]:
        """The tags by side: 0 is the source and 1 the target."""
        return self.source_language, self.target_language

    @cached_property
    def profiles(self) -> Profiles:
        return profile_of(self.source_language), profile_of(self.target_language)

    @property
    def is_taiwanese(self) -> bool:
        """Only then can its readings be proposed and respelled."""
        return self.profiles[0] is TAIWANESE

    def lasting_id(self, pair_id: int, imported_id: str | None) -> str:
        return imported_id or f"{self.code}-{pair_id}"

    def side_of(self, tag: str) -> int | None:
        """Letter case does not matter in a language tag."""
        tags = [own.lower() for own in self.languages]
        return tags.index(tag.lower()) if tag.lower() in tags else None

    @property
    def source_name(self) -> str:
        return language_name(self.source_language)

    @property
    def target_name(self) -> str:
        return language_name(self.target_language)

    @property
    def side_choices(self) -> list[tuple[int, str]]:
        return [(0, self.source_name), (1, self.target_name)]

    @property
    def audience(self) -> Audience:
        return Audience.MEMBERS if self.role else Audience.VISITORS

    @property
    def can_annotate(self) -> bool:
        return (self.role or 0) >= Role.ANNOTATOR

    @cached_property
    def is_team(self) -> bool:
        """Someone who works alone is shown nothing of review, inboxes or assignment."""
        if self.requires_approval or self.second_opinion_percent:
            return True
        return bool(_with_a_team(corpus=self.pk, now=timezone.now()))

    @property
    def can_review(self) -> bool:
        return (self.role or 0) >= Role.REVIEWER

    @property
    def can_administer(self) -> bool:
        return self.role == Role.ADMIN


class Membership(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "user"], name="one_role_a_corpus")]

    def __str__(self) -> str:
        return f"{self.user} in {self.corpus}"


@compiled_rows
def _with_a_team(*, corpus: int, now: datetime) -> models.QuerySet[Corpus, tuple[int]]:
    members = Membership.objects.filter(corpus=corpus)
    # Site admins work in a corpus without being listed in it.
    people = User.objects.filter(Q(is_superuser=True) | Q(pk__in=members.values("user")))
    has_several = Exists(members) & Exists(people[1:])
    invitations, pairs = (
        apps.get_model("corpus_app", name).objects.filter(corpus=corpus)
        for name in ("Invitation", "SentencePair")
    )
    # An invitation is enough, so that a teacher can be ready before the class arrives.
    is_team = has_several | Exists(invitations.open(now)) | Exists(pairs.in_review())
    return Corpus.objects.filter(is_team, pk=corpus).values_list("pk")
