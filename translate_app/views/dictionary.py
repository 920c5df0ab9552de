from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRefresh

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.glossary.terms import find_terms, glossaries_of, terms_for
from corpus_app.models import Corpus
from corpus_app.text.pairs import key_of_spaced
from corpus_app.views.threads import writes_export
from translate_app.dictionary import lookup
from translate_app.dictionary.counting import catch_up_for_page
from translate_app.dictionary.examples import linked_examples, links_behind
from translate_app.dictionary.new_terms import new_terms
from translate_app.dictionary.scripts import readings, same_word
from translate_app.directions import direction_from, directions
from translate_app.forms import SearchForm
from translate_app.models import Entry, EntryKind, EntryNote
from translate_app.views.downloads import TYPES, dictionary_reply
from translate_app.views.fragments import page_or_fragment, text_from

_ENTRIES_A_PAGE = 40
_TRANSLATIONS_LISTED = 4
_PAIRS_A_PAGE = 20
_OUTSIDE_TERMS_SHOWN = 8
_TRANSLATIONS_WITH_EXAMPLES = 8
_EXAMPLES_A_TRANSLATION = 2


@vary_on_headers("HX-Request")
def dictionary(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug)
    tally, is_behind = catch_up_for_page(corpus)
    if "waiting" in request.GET:
        return HttpResponse(status=204) if is_behind else HttpResponseClientRefresh()
    direction = direction_from(corpus, request.GET.get("source"))
    form = SearchForm(request.GET)
    # A filter that is not valid is left out.
    form.full_clean()
    entries = lookup.find_entries(corpus, direction.side, **form.cleaned_data)
    page = Paginator(entries, _ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    known = readings(corpus, page)
    listed = lookup.with_translations(page, _TRANSLATIONS_LISTED)
    notes = {(n.side, n.key): n for n in _notes(corpus).filter(key__in=[e.key for e in page])}
    context = {
        "corpus": corpus,
        "is_behind": is_behind,
        "form": form,
        "direction": direction,
        "directions": directions(corpus),
        "page": page,
        "entries": [(e, known.get(e.pk), notes.get((e.side, e.key)), found) for e, found in listed],
        "classes": lookup.class_table(tally),
        "totals": lookup.totals(tally),
        "has_glossary": glossaries_of(corpus, corpus.audience).exists(),
    }
    if context["has_glossary"] and (query := form.cleaned_data.get("query")):
        context["terms"] = find_terms(corpus, query, corpus.audience)[:_OUTSIDE_TERMS_SHOWN]
    return page_or_fragment(request, "translate/dictionary.html", "update", context)


def entry(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug)
    _, is_behind = catch_up_for_page(corpus)
    direction = direction_from(corpus, request.GET.get("source"))
    text = text_from(request.GET, "key")
    found = lookup.entry_at(corpus, direction.side, text)
    spelling = found.spelling if found else text
    context = {"corpus": corpus, "direction": direction, "spelling": spelling, "entry": found}
    context["is_behind"] = is_behind
    if found is None:
        return render(request, "translate/entry.html", context, status=404)
    reading = readings(corpus, [found]).get(found.pk, "")
    same = same_word(corpus, found, reading)
    translated = lookup.with_translations((match.entry for match in same), _TRANSLATIONS_LISTED)
    context |= {
        "reading": reading,
        "note": _notes(corpus).filter(side=found.side, key=found.key).first(),
        "same_word": [(match, own) for match, (_, own) in zip(same, translated, strict=True)],
        "terms": terms_for(corpus, direction.side, spelling, corpus.audience)[:_ENTRIES_A_PAGE],
        "translations": _translations(corpus, found),
        "synonyms": lookup.synonyms(found, (match.entry for match in same)),
    }
    return render(request, "translate/entry.html", context)


def entry_pairs(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug)
    direction = direction_from(corpus, request.GET.get("source"))
    side = direction.side
    headword = _headword(corpus, side, text_from(request.GET, "key"))
    translation = _headword(corpus, 1 - side, text_from(request.GET, "translation"))
    links = links_behind(corpus, side, headword.key, translation.key, corpus.audience)
    paginator = Paginator(links.order_by("document_id", "pk"), _PAIRS_A_PAGE)
    page = paginator.get_page(request.GET.get("page"))
    context = {
        "corpus": corpus,
        "direction": direction,
        "spelling": headword.spelling,
        "translation": translation.spelling,
        "page": page,
        "examples": linked_examples(corpus, page, side),
    }
    return render(request, "translate/entry_pairs.html", context)


def new_term_list(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug)
    direction = direction_from(corpus, request.GET.get("source"))
    found = new_terms(corpus, direction.side)
    page = Paginator(found or [], _ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    context = {"corpus": corpus, "direction": direction, "directions": directions(corpus)}
    context |= {"page": page, "is_waiting": found is None and corpus.pairs.exists()}
    return render(request, "translate/new_terms.html", context)


@writes_export()
def download(request: MemberRequest, slug: str, language: str, extension: str) -> HttpResponse:
    corpus = corpus_for(request, slug)
    if language not in corpus.languages or extension not in TYPES:
        raise Http404
    kind = EntryKind.WORDS if request.GET.get("kind") == "words" else EntryKind.PHRASES
    return dictionary_reply(corpus, direction_from(corpus, language).side, extension, kind)


def _notes(corpus: Corpus) -> QuerySet[EntryNote]:
    return EntryNote.objects.filter(corpus=corpus, kind=EntryKind.PHRASES)


def _headword(corpus: Corpus, side: int, text: str) -> lookup.Headword:
    if found := lookup.entry_at(corpus, side, text):
        return lookup.Headword(found.key, found.spelling)
    return lookup.Headword(key_of_spaced(text, corpus.profiles[side]), text)


def _translations(corpus: Corpus, entry: Entry) -> list[dict[str, object]]:
    """Each translation with its count, and the commonest with examples."""
    [(_, translations)] = lookup.with_translations([entry])
    rows = [translation._asdict() for translation in translations]
    for row in rows[:_TRANSLATIONS_WITH_EXAMPLES]:
        links = links_behind(corpus, entry.side, entry.key, row["headword"].key, corpus.audience)
        row["examples"] = linked_examples(corpus, links[:_EXAMPLES_A_TRANSLATION], entry.side)
    return rows
