"""Writes down what happened, in the process that gets the reports: under xdist, the controller."""

from __future__ import annotations

import time
from collections import deque
from typing import Generator

import pytest

import ci_planner_syrupy as syrupy
from ci_planner_choice import Collection
from ci_planner_failure import failure_in
from ci_planner_share import Events

SKIPPING_MARKS = ("skip", "skipif", "xfail")


class Record:
    # freezegun replaces the clocks that it finds in modules, but not those in classes.
    _clock = staticmethod(time.perf_counter)

    def __init__(self, events: Events) -> None:
        self._events = events
        self._has_left_some = False
        # Node ids can repeat, as for files outside pytest's root folder.
        self._names: dict[str, deque[tuple[str, str]]] = {}
        self._outcomes: dict[tuple[object, str], str] = {}
        self._failures: dict[tuple[object, str], dict[str, str]] = {}
        self._began = self._clock()
        self._last_ends: dict[object, float] = {}

    def collected(self, collection: Collection) -> None:
        self._events.write(collection.events)
        self._has_left_some = collection.has_left_some
        for nodeid, unit, test in collection.taken:
            self._names.setdefault(nodeid, deque()).append((unit, test))

    def begin(self) -> None:
        self._began = self._clock()

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, None, None]:
        self.begin()
        yield
        if self._has_left_some and not session.testscollected:
            # Other plugins read the exit code, so it must never become "no tests collected".
            session.testscollected = 1
            self._events.write([{"type": "empty"}])

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        worker = getattr(report, "node", None)
        key = (worker, report.nodeid)
        outcome = _outcome_after(self._outcomes.pop(key, "passed"), report)
        if outcome in ("failed", "retried") and key not in self._failures and not report.passed:
            self._failures[key] = failure_in(report)
        # A crash is reported under a phase of its own, and no teardown follows.
        if report.when in ("setup", "call") or outcome == "retried":
            self._outcomes[key] = outcome
        elif names := self._names.get(report.nodeid):
            (unit, test), now = names[0], self._clock()
            names.rotate(-1)
            # The reports' own durations leave out what pytest and its plugins do between the phases.
            seconds = now - self._last_ends.get(worker, self._began)
            self._last_ends[worker] = now
            failure = self._failures.pop(key, None)
            is_conditional = outcome == "skipped" and not any(mark in report.keywords for mark in SKIPPING_MARKS)
            ended = {"type": "test", "unit": unit, "test": test, "outcome": outcome, "seconds": seconds}
            self._events.write([{**ended, "failure": failure, "conditional": is_conditional}])
            if hasattr(report, "ci_planner_is_shared"):
                self._events.write([{"type": "error", "failure": failure_in(report)}])
            elif report.when != "teardown":
                self._events.write([{"type": "done", "unit": unit, "failed": True, "failure": failure}])

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        if exitstatus == pytest.ExitCode.INTERNAL_ERROR:
            self._events.write([{"type": "error", "failure": {"message": "pytest had an internal error."}}])
        elif 0 < (session.config.option.maxfail or 0) <= session.testsfailed:
            self._events.write([{"type": "bail"}])
        elif syrupy.fails_for_unused(session.config):
            self._events.write([{"type": "error", "failure": {"message": "syrupy found unused snapshots."}}])


def _outcome_after(before: str, report: pytest.TestReport) -> str:
    if not (report.passed or report.failed or report.skipped):
        return "retried"
    if before == "failed" or (report.failed and not hasattr(report, "wasxfail")):
        return "failed"
    if report.when == "teardown":
        return before
    # Subtests are reported as calls too, and the test's own call comes last.
    return "passed" if report.passed else "skipped"
