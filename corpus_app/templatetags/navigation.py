from django import template
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def tab(
    context: template.Context, url_name: str, label: str, also: str = "", count: int = 0
) -> str:
    """A link to a page of the corpus, marked as current there and on the pages in `also`."""
    is_current = context["request"].resolver_match.url_name in [url_name, *also.split()]
    url = reverse(url_name, args=[context["corpus"].slug])
    badge = format_html(' <span class="badge warning">{}</span>', count) if count else ""
    return format_html(
        '<a href="{}" aria-current="{}">{}{}</a>',
        url,
        "page" if is_current else "false",
        label,
        badge,
    )
