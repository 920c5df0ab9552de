"""How a release is cited."""

from django.utils import timezone

from corpus_app.models import Release

_FOR_TEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_"}
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)


def as_bibtex(release: Release, address: str) -> str:
    title = f"{release.corpus_name}, version {release.name}"
    # Braces keep a name whole, where BibTeX would look for a surname at its end.
    authors = " and ".join(f"{{{name.translate(_FOR_TEX)}}}" for name in release.authors)
    fields = {
        "author": authors,
        # The inner braces keep its capitals.
        "title": f"{{{title.translate(_FOR_TEX)}}}",
        "year": timezone.localdate(release.created_at).year,
        "url": address,
        "note": f"SHA-256: {release.sha256}",
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@misc{{{release.corpus.slug}-{release.name},\n{lines}}}"
