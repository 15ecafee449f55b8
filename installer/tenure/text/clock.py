"""Today's date. On the hook's path: `datetime` is imported only when TENURE_TODAY needs checking."""

import os
import time

from tenure.errors import WrongCall


def today() -> str:
    given = os.environ.get("TENURE_TODAY")
    if not given:
        return time.strftime("%Y-%m-%d")
    from datetime import date

    try:
        return date.fromisoformat(given).isoformat()
    except ValueError:
        raise WrongCall(f"TENURE_TODAY is {given!r}, which is not a date. Write it as YYYY-MM-DD.") from None


def days_before(day: str, days: int) -> str:
    noon = time.mktime((int(day[:4]), int(day[5:7]), int(day[8:10]), 12, 0, 0, 0, 0, -1))
    return time.strftime("%Y-%m-%d", time.localtime(noon - days * 86400))
