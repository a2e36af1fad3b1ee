"""Leaves out other jobs' tests, in each process that collects.

Every job imports every file, as the plain command does. What one file does at import can break or mend another's tests.
"""

from __future__ import annotations

import time
from typing import Any, Callable, Generator, NamedTuple

import pytest

import ci_planner_syrupy as syrupy
from ci_planner_failure import failure_in
from ci_planner_share import Share, well_formed


class Collection(NamedTuple):
    events: list[dict[str, object]]
    # The node id, unit and name of each test that this start takes.
    taken: list[tuple[str, str, str]]
    has_left_some: bool


class Choice:
    # freezegun replaces the clocks that it finds in modules, but not those in classes.
    _clock = staticmethod(time.perf_counter)

    def __init__(self, config: pytest.Config, share: Share, tell: Callable[[Collection], None], *, whole: bool) -> None:
        self._share = share
        self._tell = tell
        self._shares_snapshots = syrupy.is_active(config) and not whole
        self._seconds: dict[str, float] = {}
        self._broken: dict[str, dict[str, str]] = {}
        self._places: dict[pytest.Item, int] = {}
        self._has_ended_a_shared_fixture = False

    def _unit_of(self, node: pytest.Item | pytest.Collector) -> str:
        return self._share.unit_at((_file_of(node) or node).path)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, None, None]:
        began = self._clock()
        yield
        if _file_of(collector):
            unit = self._unit_of(collector)
            self._seconds[unit] = self._seconds.get(unit, 0) + self._clock() - began

    def pytest_exception_interact(self, node: pytest.Item | pytest.Collector, report: pytest.CollectReport) -> None:
        if isinstance(node, pytest.Collector) and _file_of(node):
            self._broken[self._unit_of(node)] = failure_in(report)

    def pytest_runtest_call(self) -> None:
        self._has_ended_a_shared_fixture = False

    def pytest_fixture_post_finalizer(self, fixturedef: Any) -> None:
        self._has_ended_a_shared_fixture |= fixturedef.scope != "function"

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, None]:
        """pytest blames the end of a shared fixture on its last test, though any of them may be the cause."""
        report = (yield).get_result()
        if call.when == "teardown" and report.failed and self._has_ended_a_shared_fixture:
            report.ci_planner_is_shared = True

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        self._places[item] = len(self._places)

    # This comes after every filter of the team's, and before the terminal and xdist read the list.
    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_finish(self, session: pytest.Session) -> Generator[None, None, None]:
        tests: dict[str, list[str]] = {unit: [] for unit in self._seconds}
        kept, left, taken = [], [], []
        for item in session.items:
            unit, test = self._unit_of(item), well_formed(item.nodeid.partition("::")[2] or item.name)
            tests.setdefault(unit, []).append(test)
            if self._share.takes(unit, test):
                kept.append(item)
                taken.append((item.nodeid, unit, test))
            else:
                left.append(item)
        if left:
            session.items[:] = kept
            session.config.hook.pytest_deselected(items=left)
            if self._shares_snapshots:
                syrupy.count_as_skipped(session.config, left)
        self._put_urgent_first(session.items)

        events = [self._found(unit, names) for unit, names in tests.items()]
        broken = [(unit, failure) for unit, failure in self._broken.items() if self._share.loads(unit)]
        events += [{"type": "done", "unit": unit, "failed": True, "failure": failure} for unit, failure in broken]
        self._tell(Collection(events, taken, bool(left)))
        yield

    def _put_urgent_first(self, items: list[pytest.Item]) -> None:
        """An order that a plugin or a fixture chose has a reason, and stays."""
        places = [self._places.get(item, -1) for item in items] if self._share.first else []
        if places and places == sorted(places) and len({item.nodeid for item in items}) == len(items):
            items.sort(key=lambda item: self._unit_of(item) not in self._share.first)

    def _found(self, unit: str, tests: list[str]) -> dict[str, object]:
        if not self._share.loads(unit):
            return {"type": "found", "unit": unit}
        return {"type": "found", "unit": unit, "tests": tests, "seconds": self._seconds.get(unit, 0)}


def _file_of(node: pytest.Item | pytest.Collector) -> pytest.File | None:
    file = node.getparent(pytest.File)  # type: ignore[type-abstract]
    # In pytest 7 a package counts as a file, though it collects its whole folder.
    return None if isinstance(file, pytest.Package) else file
