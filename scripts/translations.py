"""Update the Chinese catalogue from the source, and compile it. Needs Babel, not gettext.

python -m scripts.translations
"""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile
from django.conf import settings
from django.utils.translation.template import templatize

ROOT = Path(__file__).parent.parent
CATALOGUE = ROOT / "locale" / "zh_Hant" / "LC_MESSAGES" / "django.po"

_PACKAGES = "langgeh", "corpus_app", "alignment_app", "translate_app"
_KEYWORDS = {
    **extract.DEFAULT_KEYWORDS,
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
    # From the layers without Django. A page translates them as it shows them.
    "Message": None,
    "InputError": None,
    "BracketError": None,
    "HasExamples": None,
    "MayAlternate": None,
    "MayBeProse": None,
}


def messages_in_source() -> Catalog:
    found = Catalog(locale="zh_Hant")
    for code in _python_sources():
        for _, message, _, context in extract.extract(
            "python", io.BytesIO(code.encode()), _KEYWORDS
        ):
            found.add(message, context=context)
    return found


def read_catalogue() -> Catalog:
    with CATALOGUE.open("rb") as file:
        return pofile.read_po(file)


def compiled(catalogue: Catalog) -> bytes:
    file = io.BytesIO()
    mofile.write_mo(file, catalogue)
    return file.getvalue()


def _python_sources() -> Iterator[str]:
    for package in _PACKAGES:
        for path in sorted((ROOT / package).rglob("*.py")):
            yield "\n".join(_message_calls(path.read_text("utf-8")))
    for path in sorted((ROOT / "templates").rglob("*.html")):
        # Django turns a template into its gettext calls, with filler that is not valid Python.
        lines = templatize(path.read_text("utf-8")).splitlines()
        yield "\n".join(line.strip() for line in lines if "gettext" in line or "_(" in line)


def _message_calls(code: str) -> Iterator[str]:
    """Each call without its keyword arguments, whose f-strings Babel would take for messages."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in _KEYWORDS:
            yield ast.unparse(ast.Call(node.func, node.args, keywords=[]))


def main() -> None:
    settings.configure()
    catalogue = read_catalogue()
    catalogue.update(messages_in_source(), no_fuzzy_matching=True, update_creation_date=False)
    with CATALOGUE.open("wb") as file:
        pofile.write_po(file, catalogue, width=0, no_location=True, ignore_obsolete=True)
    CATALOGUE.with_suffix(".mo").write_bytes(compiled(read_catalogue()))
    missing = [
        message.id for message in catalogue if message.id and not all(_forms(message.string))
    ]
    print(f"{len(missing)} messages are not translated.")


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


if __name__ == "__main__":
    main()
