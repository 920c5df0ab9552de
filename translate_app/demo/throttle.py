"""A limit on how often visitors may use the demo. Members have none."""

from django.http import HttpRequest
from rest_framework.throttling import SimpleRateThrottle


class VisitorThrottle(SimpleRateThrottle):
    """Counts in Django's cache, which by default each process keeps for itself."""

    # Typing sends up to five requests a second, and a whole class may share one address.
    rate = "300/minute"

    def get_cache_key(self, request: HttpRequest, view: object) -> str:
        # Never X-Forwarded-For, which the sender chooses.
        return f"demo-{request.user.pk or request.META.get('REMOTE_ADDR')}"
