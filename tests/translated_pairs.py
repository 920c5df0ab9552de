"""Aligned pairs written for these tests, which between them have all six classes."""

from itertools import product

CAT = "阮兜[1] 有[2] 貓仔[3] 。[4]", "我家(1) 有(2) 貓(3) 。(4)"
DOG = "阮兜[1] 有[2] 狗仔[3] 。[4]", "我們家(1) 有(2) 狗(3) 。(4)"
TELL = "我[1] 共[2] 你[3] 講[4] 啦[5]", "我(1) 告訴(2,4) 你(3)"
SORRY = "歹勢[1] ，[2] 袂赴[3]", "不好意思(1) ，(2) 來(3) 不及(3)"
OPEN = "窗仔[1] 敢會使[2] 拍開[3] ？[4]", "窗戶(1) 可以打開(2,3) 嗎(2) ？(4)"
HOME = "𪜶[1] 轉去[2] 厝[3]", "他們(1) 回家(2,3)"
ALL = CAT, DOG, TELL, SORRY, OPEN, HOME

SECRET = "祕方[1] 佇遮[2] 啊[3] 。[4]", "獨門配方(1) 在這裡(2) 啊(3) 。(4)"


def errands():
    """Sixty pairs, in which one phrase has two translations that nothing tells apart."""
    people = [("阿母", "媽媽"), ("阿公", "爺爺"), ("𪜶", "他們"), ("阮", "我們"), ("伊", "他")]
    places = [("學校", "學校"), ("病院", "醫院"), ("菜市仔", "菜市場"), ("車頭", "車站")]
    days = [("今仔日", "今天"), ("明仔載", "明天"), ("後日", "後天")]
    return [
        (
            f"{who[0]}[1] {day[0]}[2] 欲去[3] {place[0]}[4]",
            f"{who[1]}(1) {day[1]}(2) {'要去' if number % 7 < 4 else '想去'}(3) {place[1]}(4)",
        )
        for number, (who, place, day) in enumerate(product(people, places, days))
    ]
