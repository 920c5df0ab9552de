"""Members, their roles, and the links that invite them."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus_app.access import corpus_for
from corpus_app.api.base import Endpoint, operation, valid_form
from corpus_app.api.fields import RoleField
from corpus_app.models import Invitation, Membership, Role
from corpus_app.people import members
from corpus_app.people.forms import INVITATION_DAYS, InvitationForm


class MemberSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="user_id", read_only=True)
    username = serializers.CharField(source="user.username", read_only=True)
    role = RoleField()


class RemovalSerializer(serializers.Serializer[Any]):
    revoke_invitations = serializers.BooleanField(
        default=False, help_text="So that they cannot come back under another name."
    )


class InvitationSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    role = RoleField()
    days = serializers.ChoiceField(list(INVITATION_DAYS), default=7, write_only=True)
    path = serializers.CharField(
        source="get_absolute_url", read_only=True, help_text="To put after the site's address."
    )
    expires_at = serializers.DateTimeField(read_only=True)


@extend_schema(tags=["team"])
class Members(Endpoint):
    @operation("list_members", MemberSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.paged(members.listed(corpus_for(request, slug)), MemberSerializer)


@extend_schema(tags=["team"])
class OneMember(Endpoint):
    @operation("change_role", MemberSerializer, body=MemberSerializer)
    def put(self, request: Request, slug: str, user_id: int) -> Response:
        """For admins. People join by an invitation."""
        membership = _membership_for(request, slug, user_id)
        membership.role = self.body(MemberSerializer)["role"]
        members.set_role(membership.corpus, membership.user, membership.role)
        return Response(MemberSerializer(membership).data)

    @operation("remove_member", query=RemovalSerializer)
    def delete(self, request: Request, slug: str, user_id: int) -> Response:
        """For admins. Their work stays."""
        membership = _membership_for(request, slug, user_id)
        members.remove(membership.corpus, membership.user, **self.query(RemovalSerializer))
        return Response(status=204)


@extend_schema(tags=["team"])
class Invitations(Endpoint):
    @operation("list_invitations", InvitationSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """For admins. Those that still work."""
        invitations = corpus_for(request, slug, Role.ADMIN).invitations.open()
        return self.paged(invitations, InvitationSerializer)

    @operation("invite", InvitationSerializer, status=201, body=InvitationSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """For admins. Any number of people can join by one link."""
        corpus = corpus_for(request, slug, Role.ADMIN)
        invitation = valid_form(InvitationForm(self.body(InvitationSerializer))).save(corpus)
        return Response(InvitationSerializer(invitation).data, status=201)


@extend_schema(tags=["team"])
class OneInvitation(Endpoint):
    @operation("revoke_invitation")
    def delete(self, request: Request, slug: str, invitation_id: int) -> Response:
        """For admins. Those who joined by it stay."""
        corpus = corpus_for(request, slug, Role.ADMIN)
        get_object_or_404(Invitation, corpus=corpus, pk=invitation_id).delete()
        return Response(status=204)


def _membership_for(request: Request, slug: str, user_id: int) -> Membership:
    return get_object_or_404(corpus_for(request, slug, Role.ADMIN).memberships, user__pk=user_id)
