"""Dates as people spell them."""

import re
from datetime import date

from tenure.errors import TenureError

MONTHS = (
    "jan|янв", "feb|фев", "mar|мар", "apr|апр", "may|ма[йя]", "jun|июн",
    "jul|июл", "aug|авг", "sep|сен", "oct|окт", "nov|ноя", "dec|дек",
)  # fmt: skip
_MONTH = rf"(?:{'|'.join(MONTHS)})[^\W\d]*\.?"
DATE = (
    r"(?:\d{4}[-/._年]\d{1,2}[-/._月]\d{1,2}日?|(?:19|20)\d{6}|\d{1,2}[-/.]\d{1,2}[-/.](?:\d{4}|\d\d)"
    rf"|\d{{1,2}}(?:st|nd|rd|th)?[ -]{_MONTH},?[ -]\d{{4}}|{_MONTH} \d{{1,2}}(?:st|nd|rd|th)?,? \d{{4}})(?!\d)"
)


def parse_date(text: str) -> str | None:
    """The first date in `text`, as YYYY-MM-DD. One that reads two ways is an error, never a guess."""
    found = re.search(rf"(?<!\d){DATE}", text, re.I)
    if not found:
        return None
    spelled = found[0]
    digits = re.findall(r"\d+", spelled)
    numbers = [int(part) for part in digits]
    if len(digits) == 1:
        year, month, day = int(spelled[:4]), int(spelled[4:6]), int(spelled[6:])
    elif len(digits) == 2:
        day, year = numbers
        month = next(n for n, name in enumerate(MONTHS, 1) if re.search(rf"\b(?:{name})", spelled, re.I))
    elif len(digits[0]) == 4:
        year, month, day = numbers
    else:
        day, month, year = numbers
        year += 2000 if year < 70 else 1900 if year < 100 else 0
        if month > 12:
            day, month = month, day
        elif day <= 12 and day != month and "." not in spelled:  # with dots, the day always comes first
            raise TenureError("ambiguous-date", f"the date {spelled} can be read two ways")
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        return None
