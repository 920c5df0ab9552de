"""The public resources. To offer another, add it to `RESOURCES`."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import quote

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from corpus_app.models import Corpus
from corpus_app.text.languages import MANDARIN, TAIWANESE

SERVER = "https://raw.githubusercontent.com"


class ResourceKind(Enum):
    """What a resource is loaded as, and so which files it needs."""

    # One file that the import can read, or Taiwanese, Mandarin and readings, line for line.
    REFERENCE = auto()
    # One table of translations, or of words and their readings.
    GLOSSARY = auto()
    # The Ministry's definitions, then the headwords that they name by number.
    SENSES = auto()
    # The table of variants, then the headwords that it names by number.
    VARIANTS = auto()
    # CoNLL-U files in Mandarin.
    TREEBANK = auto()
    # The Ministry's headwords, their senses, and the names of the parts of speech.
    WORD_TAGS = auto()


class Licence(NamedTuple):
    name: str
    # What it forbids, in plain words.
    warning: StrOrPromise = ""
    is_publishable: bool = False


class PublicFile(NamedTuple):
    # OWNER/REPOSITORY/COMMIT on GitHub. The commit keeps the file, and so its checksum, the same.
    commit: str
    path: str
    sha256: str

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name

    @property
    def url(self) -> str:
        return f"{SERVER}/{self.commit}/{quote(self.path)}"


@dataclass(frozen=True)
class Resource:
    key: str
    kind: ResourceKind
    title: str
    description: StrOrPromise
    credit: str
    licence: Licence
    files: tuple[PublicFile, ...]


_MINISTRY = "g0v/moedict-data-twblg/4626bfcfccd6087496d14aac702b5e8a6a82e974"
_MINISTRY_CREDIT = "臺灣閩南語常用詞辭典, Ministry of Education, Taiwan"
_MINISTRY_LICENCE = Licence(
    "CC BY-ND 3.0 TW",
    _("No derivatives: you may not share a changed copy, which a spaced or linked one may be."),
)
_HEADWORDS = PublicFile(
    _MINISTRY,
    "uni/詞目總檔.csv",
    "64458c4dc39808a0579e1cb8d9e76fb2cddc05bad03915f09fbeda9daa2d0fd4",
)
_SENSES = PublicFile(
    _MINISTRY, "uni/釋義.csv", "475ac3b16dbe18326441b55f288585427e5442e3c938473247662fb13673d6c5"
)
_GSD = "UniversalDependencies/UD_Chinese-GSD/200dbe8acf60ff0d194f2d30bf925c410eee762a"
_ICORPUS = "Taiwanese-Corpus/icorpus_ka1_han3-ji7/f49537f2f446e9c6c024634d8b95dab89b8dab44"

RESOURCES = [
    Resource(
        "moe-examples",
        ResourceKind.REFERENCE,
        "臺灣閩南語常用詞辭典：例句",
        _("Everyday sentences with their readings and translations. Loaded as reference text."),
        _MINISTRY_CREDIT,
        _MINISTRY_LICENCE,
        (
            PublicFile(
                _MINISTRY,
                "uni/例句.csv",
                "358390643fcd508f53e434e0748a783151bc7dd3fca92681c04a1b18f5ab4137",
            ),
        ),
    ),
    Resource(
        "moe-headwords",
        ResourceKind.GLOSSARY,
        "臺灣閩南語常用詞辭典：詞目",
        _("The dictionary's headwords and their readings. Loaded as a word list, under Glossary."),
        _MINISTRY_CREDIT,
        _MINISTRY_LICENCE,
        (_HEADWORDS,),
    ),
    Resource(
        "moe-senses",
        ResourceKind.SENSES,
        "臺灣閩南語常用詞辭典：釋義",
        _("The Mandarin words with which its definitions open. Loaded as a glossary."),
        _MINISTRY_CREDIT,
        _MINISTRY_LICENCE,
        (_SENSES, _HEADWORDS),
    ),
    Resource(
        "moe-variants",
        ResourceKind.VARIANTS,
        "臺灣閩南語常用詞辭典：異用字",
        _("Other ways to write the headwords, for search to find. Loaded under Variants."),
        _MINISTRY_CREDIT,
        _MINISTRY_LICENCE,
        (
            PublicFile(
                _MINISTRY,
                "x-異用字.json",
                "aa5b0a41823c7cf44dcf532716629f4db3228aa58c7428ddc0accb40f2c9997a",
            ),
            _HEADWORDS,
        ),
    ),
    Resource(
        "icorpus",
        ResourceKind.REFERENCE,
        "iCorpus 臺華平行新聞語料庫",
        _("News with its readings and translations. Loaded as reference text."),
        "Academia Sinica (陳孟彰; translated by 何澤政). Han and Tâi-lô edition by 薛丞宏",
        Licence(
            "CC BY-NC-SA 4.0; the edition CC BY 4.0",
            _("Non-commercial use only. What you share of it must keep the same licence."),
        ),
        (
            PublicFile(
                _ICORPUS,
                "語料/自動標人工改漢字.txt",
                "5fcc2959b4c7853d3090907a30a2f20899c7a591ee09f3683e7bbb7f90d5eaf7",
            ),
            PublicFile(
                _ICORPUS,
                "語料/原始華語.txt",
                "9c6dd3168c204dcfeabadb3b7e6ef9b5f1f0aef72ec3e607d07f4c47d1f7cf08",
            ),
            PublicFile(
                _ICORPUS,
                "語料/自動標人工改音標.txt",
                "a82f312d26acb4a0e1660b9b9a6860fc7ebaeae7440326ca7c449704b654fe43",
            ),
        ),
    ),
    Resource(
        "itaigi",
        ResourceKind.GLOSSARY,
        "iTaigi 華台對照典",
        _("Mandarin words with the Taiwanese that people have suggested. Loaded as a glossary."),
        "iTaigi, from ChhoeTaigi",
        Licence("CC0", is_publishable=True),
        (
            PublicFile(
                "ChhoeTaigi/ChhoeTaigiDatabase/b33c6a1fcc2d11a2962e76b6055d528d11677c3b",
                "ChhoeTaigiDatabase/ChhoeTaigi_iTaigiHoataiTuichiautian.csv",
                "eec28ed3fec522b72a70257c6d6d454f4f710d0ad6d63a07994a6354a4f0d3b4",
            ),
        ),
    ),
    Resource(
        "mandarin-treebanks",
        ResourceKind.TREEBANK,
        "Universal Dependencies 華語樹庫",
        _("Mandarin trees. With them, the words of both languages get parts of speech."),
        "Chinese-GSD (Shen, McDonald, Zeman, Qi), Chinese-PUD (Uszkoreit and others) and"
        " Chinese-HK (Gerdes, Lee, Leung, Wong)",
        Licence(
            "CC BY-SA 4.0; PUD CC BY-SA 3.0", _("What you share of it must keep the same licence.")
        ),
        (
            PublicFile(
                _GSD,
                "zh_gsd-ud-dev.conllu",
                "09374c8361400861a536ae94a1d7710e1cdd72285c32b9764d94d2d956b4ae02",
            ),
            PublicFile(
                _GSD,
                "zh_gsd-ud-test.conllu",
                "ff01a3d01d62b623756396085e78bdaeefb7c2b7935a890dde5b18e92712d54f",
            ),
            PublicFile(
                "UniversalDependencies/UD_Chinese-PUD/2849afd946a8c01b3e9acdf3e7afa8670cf2777d",
                "zh_pud-ud-test.conllu",
                "e12582af2e2bbc2e27155ca7dc12b6fc4a037dbc716e1f805d67e34ffb2596b3",
            ),
            PublicFile(
                "UniversalDependencies/UD_Chinese-HK/77ecd3ca188a59e53385f9fffd13219952187d03",
                "zh_hk-ud-test.conllu",
                "a71ff348dd1e45c2cd525ed537a78d6c4b6c5edc15a19641bedc0a8465de820e",
            ),
        ),
    ),
    Resource(
        "moe-parts-of-speech",
        ResourceKind.WORD_TAGS,
        "臺灣閩南語常用詞辭典：詞性",
        _("The headwords' parts of speech, which guide the tagger once there is a treebank."),
        _MINISTRY_CREDIT,
        _MINISTRY_LICENCE,
        (
            _HEADWORDS,
            _SENSES,
            PublicFile(
                _MINISTRY,
                "uni/釋義.詞性對照.csv",
                "118f1e2b7acf7ab9a65fb2fc8038bbd591909150f7e1d98b6b71f058cbca4a90",
            ),
        ),
    ),
]


def resources_for(corpus: Corpus) -> dict[str, Resource]:
    """By key. Any corpus with Mandarin gets its treebanks. The rest need Taiwanese too."""
    fits = corpus.profiles == (TAIWANESE, MANDARIN)
    kinds = set(ResourceKind) if fits else {ResourceKind.TREEBANK}
    return {own.key: own for own in RESOURCES if own.kind in kinds and MANDARIN in corpus.profiles}
