"""Which names an account may have."""

import unicodedata

from django.contrib.auth.models import User
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.utils.translation import gettext_lazy as _


class NameValidator(UnicodeUsernameValidator):
    """Django's rule, and also marks that Unicode cannot merge with their letter, as in Tsi̍t."""

    message = _("A name may have letters, tone marks, digits and @ . + - _, but no spaces.")

    def __call__(self, value: str) -> None:
        letters = [character for character in value[1:] if not unicodedata.combining(character)]
        super().__call__(value[:1] + "".join(letters))


def allow_tone_marks() -> None:
    """On Django's own field, so that its admin site and its commands follow the same rule."""
    validators = User._meta.get_field("username").validators
    validators[validators.index(User.username_validator)] = NameValidator()
