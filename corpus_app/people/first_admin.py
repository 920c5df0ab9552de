"""The one-time link with which a new install creates its first admin."""

from django.contrib.auth.models import User
from django.utils.crypto import salted_hmac


def needs_admin() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def setup_token() -> str:
    """Known only to those who can read the secret key, and good only while `needs_admin()`."""
    return salted_hmac("langgeh.setup", "", algorithm="sha256").hexdigest()[:32]
