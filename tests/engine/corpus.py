"""Model-written pairs for the engine's tests."""

from corpus_app.text.brackets import parse_pair
from corpus_app.text.pairs import Pair

LANGUAGES = "nan", "cmn"


def in_order(source, target, separator=" "):
    """A pair whose phrases are linked one to one."""
    source, target = source.split(separator), target.split(separator)
    assert len(source) == len(target)
    return Pair(source, target, [(n, n) for n in range(len(source))])


HAN = [
    in_order("伊 佇學校 讀冊 。", "他 在學校 讀書 。"),
    in_order("我 佇厝裡 食飯 。", "我 在家裡 吃飯 。"),
    in_order("𪜶 欲去 學校 。", "他們 要去 學校 。"),
    in_order("伊 欲食 果子 。", "他 要吃 水果 。"),
    in_order("阮 佇公園 看冊 。", "我們 在公園 看書 。"),
    in_order("你 欲買 三本冊 。", "你 要買 三本書 。"),
    in_order("這本冊 真好看 ，", "這本書 很好看 ，"),
    in_order("果子 真好食 。", "水果 很好吃 。"),
    in_order("伊 真歡喜 。", "他 很高興 。"),
    in_order("我 有 20箍 。", "我 有 20元 。"),
    in_order("伊 三不五時 來 。", "他 偶爾 來 。"),
    in_order("zit個 警官 edang來 。", "這個 警官 可以來 。"),
    parse_pair("我[1] 共[2] 老師[3] 講[4] 。[5]", "我(1) 告訴(2,4) 老師(3) 。(5)"),
]
ROMANIZED = [
    in_order("I|tī ha̍k-hāu|tha̍k-tsheh|.", "他|在學校|讀書|。", "|"),
    in_order("Guá|tī tshù--lí|tsia̍h-pn̄g|.", "我|在家裡|吃飯|。", "|"),
    in_order("I|beh khì|Tâi-pak|,|guá|beh khì|ha̍k-hāu|.", "他|要去|臺北|，|我|要去|學校|。", "|"),
    in_order("Ha̍k-sing|beh khì|bô|?", "學生|要去|嗎|？", "|"),
    in_order("Lí|beh tsia̍h|kué-tsí|.", "你|要吃|水果|。", "|"),
]
