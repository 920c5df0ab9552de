from corpus_app.formats.raw import File
from corpus_app.models import GlossaryTerm
from corpus_app.resources.catalogue import resources_for
from corpus_app.resources.store import store_resource

HEADWORDS = "主編碼,詞目\n1,歡喜\n2,阿妗\n3,細漢偷挽匏。\n"
SENSES = """主編碼,釋義
1,高興、快樂、愉快。心情很好。
1,高興。
1,心裡覺得可以接受。
2,稱謂。舅舅的太太。
3,從小學壞。
4,沒有詞目。
"""


def test_only_the_equivalents_that_open_a_definition_become_terms(corpus):
    files = [File("釋義.csv", SENSES.encode()), File("詞目總檔.csv", HEADWORDS.encode())]
    store_resource(corpus, resources_for(corpus)["moe-senses"], files)
    terms = GlossaryTerm.objects.order_by("pk").values_list("source", "target")
    assert list(terms) == [("歡喜", "高興"), ("歡喜", "快樂")]
