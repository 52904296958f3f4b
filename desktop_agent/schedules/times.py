"""When a schedule is due. Its time is a few plain words, or cron's fields."""

import datetime
import re
import sys
import time

from cronsim import CronSim, CronSimError
from dateutil import tz

from desktop_agent.errors import BadInput

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_RUNS_OF_DAYS = {"": "*", "daily": "*", "every day": "*", "weekdays": "1-5", "weekends": "6,7"}
_FORMS = (
    'Write it as "07:30", "weekdays 07:30", "mon,thu 18:00", "every 15 minutes", "hourly", '
    'or as for cron: "30 7 1 * *".'
)


def check(when: str) -> None:
    next_after(when, datetime.datetime.now().timestamp())


def next_after(when: str, moment: float) -> float:
    """By the machine's time zone as it is now. As with cron, a time that the change to summer time
    skips comes right after the change, and one that stands twice in autumn comes once."""
    if sys.platform != "win32":
        time.tzset()
    start = datetime.datetime.fromtimestamp(moment, tz.tzlocal())
    try:
        return next(CronSim(_fields(" ".join(when.lower().split())), start)).timestamp()
    except CronSimError as error:
        raise BadInput(f'"{when}" is no time: {error}.', hint=_FORMS) from None
    except StopIteration:
        raise BadInput(f'"{when}" never comes.') from None


def _fields(words: str) -> str:
    if daily := re.fullmatch(r"(.*?) ?(?:\bat )?(\d{1,2}):(\d\d)", words):
        return f"{int(daily[3])} {int(daily[2])} * * {_days(daily[1])}"
    if words == "hourly":
        return "0 * * * *"
    if often := re.fullmatch(r"every (?:(\d{1,3}) )?(minute|hour)s?", words):
        count, whole = int(often[1] or 1), 60 if often[2] == "minute" else 24
        if not count or whole % count:
            raise CronSimError(f"the number must divide {whole}")
        return f"*/{count} * * * *" if often[2] == "minute" else f"0 */{count} * * *"
    if len(words.split()) < 5:
        raise CronSimError("it has none of the known forms")
    return words


def _days(words: str) -> str:
    def number(word: re.Match[str]) -> str:
        name = word[0].removesuffix("s")
        for count, day in enumerate(_DAYS, 1):
            if len(name) >= 3 and day.startswith(name):
                return str(count)
        raise CronSimError(f'"{word[0]}" is no day of the week')

    if words in _RUNS_OF_DAYS:
        return _RUNS_OF_DAYS[words]
    if re.search(r"\d", words):
        raise CronSimError("a day of the month needs cron's form")
    numbers = re.sub(r"[a-z]+", number, words.removeprefix("every "))
    return re.sub(r"[, ]+", ",", numbers).replace("7-", "0-")  # Sunday is both
