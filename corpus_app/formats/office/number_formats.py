"""A workbook's number, date or time as its sheet shows it: `50%`, `007`, `12:30`, `3月5日`.

The codes are Excel's number formats (ECMA-376, part 1, 18.8.31). Where a code is beyond this
module, as fractions and the Minguo calendar are, the value is given plainly instead.
"""

import calendar
import datetime
import re
from decimal import ROUND_HALF_UP, Context, Decimal

_PART = re.compile(
    r'"[^"]*"|[\\_*].|\[[^]]*]|General|AM/PM|上午/下午|[0#][0#,]*(?:\.[0#]+)?|y+|m+|d+|h+|s+|.',
    re.IGNORECASE,
)
# Excel shows its built-in short dates in the reader's own way, which the file does not hold.
_LOCAL_DATES = "mm-dd-yy", "m/d/yy h:mm"
_HALVES_OF_DAY = "AM/PM", "上午/下午"
# Precise enough for the largest float.
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


def shown(value: object, code: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    # The sections after the first are for negative numbers, zero and text.
    parts = _PART.findall(code + ";")
    parts = parts[: parts.index(";")] if ";" in parts else ["General"]
    if isinstance(value, int | float):
        return _number(value, parts)
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if "ss" in parts else "")
    plain = str(value).removesuffix(" 00:00:00")
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date(1900, 1, 1), value)
    if isinstance(value, datetime.datetime) and code not in _LOCAL_DATES:
        return _moment(value, parts) or plain
    return plain


def _number(value: float, parts: list[str]) -> str:
    general = f"{value:.15g}"
    digits = [part for part in parts if part[0] in "0#" or part.lower() == "general"]
    if not digits or {"E", "e", "/", "?"}.intersection(parts) or not general[-1].isdigit():
        return general
    size = abs(Decimal(general)) * 100 ** parts.count("%")
    if digits[0].lower() == "general":
        texts = [general.lstrip("-")]
    elif not digits[1:]:
        texts = [_fixed(size, digits[0])]
    else:
        # One number in groups, as in `0000-000-000`. The first group takes what is over.
        rest, texts = _fixed(size, "".join(digits)), []
        for group in digits[:0:-1]:
            rest, texts = rest[: -len(group)], [rest[-len(group) :], *texts]
        texts.insert(0, rest)
    filled = (texts.pop(0) if part in digits and texts else _literal(part) for part in parts)
    return "-" * (value < 0) + "".join(filled)


def _fixed(size: Decimal, digits: str) -> str:
    """`0` is a digit that is always shown, `#` one that is shown if needed."""
    before, _, after = digits.partition(".")
    rounded = _ROUNDING.quantize(size, Decimal(1).scaleb(-min(len(after), 30)))
    whole, _, fraction = format(rounded, ",f" if "," in before else "f").partition(".")
    fraction = fraction.rstrip("0").ljust(after.count("0"), "0")
    return whole.zfill(before.count("0")) + (f".{fraction}" if fraction else "")


def _moment(value: datetime.datetime, parts: list[str]) -> str | None:
    halves = next((part.upper() for part in parts if part.upper() in _HALVES_OF_DAY), "")
    hour = (value.hour % 12 or 12) if halves else value.hour
    names = {
        "yyyy": str(value.year),
        "mmm": calendar.month_abbr[value.month],
        "mmmm": calendar.month_name[value.month],
        "ddd": calendar.day_abbr[value.weekday()],
        "dddd": calendar.day_name[value.weekday()],
        halves.lower(): halves.split("/")[-(value.hour >= 12)],
    }
    numbers = {
        "y": value.year % 100,
        "m": value.month,
        "d": value.day,
        "h": hour,
        "s": value.second,
    }
    letters = [part[0].lower() if part[0].lower() in numbers else "" for part in parts]
    texts = []
    for index, (part, letter) in enumerate(zip(parts, letters, strict=True)):
        if part.lower() in names:
            texts.append(names[part.lower()])
        elif letter:
            # `m` is the minute after an hour or before a second, and otherwise the month.
            before, after = "".join(letters[:index]), "".join(letters[index + 1 :])
            is_minute = letter == "m" and (before.endswith("h") or after.startswith("s"))
            texts.append(str(value.minute if is_minute else numbers[letter]).zfill(len(part)))
        elif part.isascii() and part.isalnum():
            return None
        else:
            texts.append(_literal(part))
    return "".join(texts)


def _literal(part: str) -> str:
    """Quoted or escaped text, or a currency sign. Padding, colours and locales show nothing."""
    if part.startswith("[$"):
        return part[2:-1].partition("-")[0]
    if part[0] in "[_*":
        return ""
    return part[1:] if part[0] == "\\" else part.strip('"')
