"""Names for language tags. A tag that is not listed is shown as it is."""

from django.utils.translation import gettext_lazy as _

_NAMES = {
    "nan": _("Taiwanese"),
    "cmn": _("Mandarin"),
    "hak": _("Hakka"),
    "yue": _("Cantonese"),
}


def language_name(tag: str) -> str:
    return str(_NAMES.get(tag, tag))
