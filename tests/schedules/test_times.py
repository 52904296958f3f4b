"""When a schedule is due, with the clock in the test's hands."""

import datetime
import time
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from desktop_agent import BadInput
from desktop_agent.cancel import Cancel
from desktop_agent.schedules import times
from desktop_agent.schedules.job import Job
from desktop_agent.schedules.scheduled_run import ScheduledRuns
from desktop_agent.schedules.server import Server
from desktop_agent.schedules.stored import Schedules
from desktop_agent.skills import program
from desktop_agent.store import Store

pytestmark = pytest.mark.usefixtures("here")


def berlin(text):
    return (
        datetime.datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Europe/Berlin")).timestamp()
    )


@pytest.fixture(autouse=True)
def zone(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "Europe/Berlin")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(
    ("when", "due"),
    [
        ("07:30", "2027-01-02 07:30"),
        ("Weekdays  7:30", "2027-01-04 07:30"),
        ("weekends 09:00", "2027-01-02 09:00"),
        ("every Sunday at 18:00", "2027-01-03 18:00"),
        ("tues, thursdays 18:00", "2027-01-05 18:00"),
        ("wed-sun 06:00", "2027-01-02 06:00"),
        ("sun-thu 06:00", "2027-01-03 06:00"),
        ("mon,wed,sat 06:45", "2027-01-02 06:45"),
        ("sat at 06:45", "2027-01-02 06:45"),
        ("mon thu 06:00", "2027-01-04 06:00"),
        ("every 15 minutes", "2027-01-01 12:15"),
        ("every 6 hours", "2027-01-01 18:00"),
        ("hourly", "2027-01-01 13:00"),
        ("30 7 * * 0", "2027-01-03 07:30"),
        ("0 17 L * *", "2027-01-31 17:00"),
    ],
)
def test_the_next_time_after_a_friday_noon(when, due):
    assert times.next_after(when, berlin("2027-01-01 12:01")) == berlin(due)


@pytest.mark.parametrize(
    "when",
    ["", "soon", "25:00", "07:60", "7:30 pm", "funday 07:30", "1 07:30", "every 7 minutes",
     "every 0 hours", "0 0 30 2 *", "* * * *", "a b c d e"],
)  # fmt: skip
def test_what_is_no_time_is_refused(when):
    with pytest.raises(BadInput):
        times.check(when)


class Clock:
    """A schedule whose skill writes a line, and a server that looks at it at the times given."""

    def __init__(self, monkeypatch, skill, start, **job):
        self.now, self.said = berlin(start), []
        monkeypatch.setattr(time, "time", lambda: self.now)
        self.skill = skill('write row "ran" to file "runs.csv"')
        self.schedules = Schedules(Store())
        digest = program.load(str(self.skill)).digest
        self.job = Job(str(self.skill), str(Path.cwd()), **job)
        self.schedules.add("job", self.job, digest)

    def runs_by(self, *moments):
        """Each look is that of a server which has just been started."""
        for moment in moments:
            self.now = berlin(moment) if isinstance(moment, str) else moment
            Server(Store(), self.said.append).tick()
        return len(Path("runs.csv").read_text().split()) if Path("runs.csv").exists() else 0


@pytest.fixture
def clock(monkeypatch, skill):
    return lambda start, **job: Clock(monkeypatch, skill, start, **job)


def test_missed_times_are_made_up_for_by_one_run(clock):
    job = clock("2027-01-04 06:00", at="07:30")
    assert job.runs_by("2027-01-04 07:29") == 0
    assert job.runs_by("2027-01-04 07:30", "2027-01-04 07:31") == 1
    assert job.runs_by("2027-01-09 15:00", "2027-01-09 15:01") == 2


def test_a_run_that_would_be_too_late_is_skipped_and_reported(clock):
    job = clock("2027-01-04 06:00", at="07:30", late=60)
    assert job.runs_by("2027-01-04 08:31", "2027-01-04 08:32") == 0
    assert [text.split("\n")[0] for text in job.said] == ["job: missed"]
    assert job.runs_by("2027-01-07 08:00") == 1


@pytest.mark.parametrize("night", ["2027-03-28", "2027-10-31"])
def test_a_time_that_summer_time_skips_or_repeats_runs_once(clock, night):
    job = clock(f"{night} 00:00", at="02:30")
    assert job.runs_by(*(berlin(f"{night} 00:00") + 600 * n for n in range(36))) == 1


def test_a_clock_that_is_set_back_repeats_nothing(clock):
    job = clock("2027-01-04 06:00", at="07:30")
    assert job.runs_by("2027-01-04 07:30", "2027-01-04 07:00", "2027-01-04 07:30") == 1


def test_a_clock_that_was_years_ahead_does_not_end_the_schedule(clock):
    job = clock("2027-01-04 06:00", at="07:30")
    assert job.runs_by("2040-01-01 12:00", "2027-01-04 07:00", "2027-01-04 07:30") == 2


def test_times_that_pass_during_its_own_run_are_skipped(clock, monkeypatch):
    job = clock("2027-01-04 06:00", at="every minute")
    monkeypatch.setattr(time, "time", lambda: job.now + 600 * Path("runs.csv").exists())
    assert job.runs_by("2027-01-04 06:01", "2027-01-04 06:01:30") == 1
    assert job.runs_by("2027-01-04 06:02") == 2


def test_a_changed_skill_waits_and_says_so_once(clock):
    job = clock("2027-01-04 06:00", at="07:30", late=5)
    job.skill.write_text(job.skill.read_text().replace("ran", "changed"))
    assert job.runs_by("2027-01-04 07:30", "2027-01-04 08:00", "2027-01-05 07:31") == 0
    (said,) = job.said
    assert "has changed" in said and "schedule resume job" in said
    job.schedules.resume("job", job.job, program.load(str(job.skill)).digest)
    assert job.runs_by("2027-01-05 07:32") == 1


def test_a_job_that_keeps_failing_is_paused_and_a_pause_is_not_made_up_for(clock):
    job = clock("2027-01-04 06:00", at="hourly")
    Path("runs.csv").mkdir()
    for hour in range(7, 12):
        job.now = berlin(f"2027-01-04 {hour:02}:00")
        Server(Store(), job.said.append).tick()
    assert ["paused" in text for text in job.said] == [False, False, True]
    Path("runs.csv").rmdir()
    job.schedules.resume("job", job.job, job.schedules.find("job").digest)
    assert (job.runs_by("2027-01-04 11:30"), job.runs_by("2027-01-04 12:00")) == (0, 1)


def test_a_zone_may_be_given_by_its_rules(monkeypatch):
    monkeypatch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
    assert times.next_after("07:30", berlin("2027-07-01 00:00")) == berlin("2027-07-01 07:30")


@pytest.mark.parametrize("change", ["remove", "pause"])
def test_a_schedule_that_is_ended_while_its_turn_waits_does_not_run(clock, change):
    job = clock("2027-01-04 06:00", at="07:30")
    as_it_was = job.schedules.find("job")
    job.schedules.remove("job") if change == "remove" else job.schedules.pause("job", "No")
    assert ScheduledRuns(Store(), Cancel(), print).take(as_it_was) is None and job.runs_by() == 0
