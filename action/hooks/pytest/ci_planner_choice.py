"""Leaves out other jobs' tests, in each process that collects."""

from __future__ import annotations

import contextlib
import time
from itertools import takewhile
from pathlib import Path
from typing import Callable, Generator, NamedTuple

import pytest

import ci_planner_syrupy as syrupy
from ci_planner_imports import repeat_imports
from ci_planner_share import Share, well_formed

# These options choose tests by looking at all the others: --lf, --sw, and those of the plugins that shard.
WHOLE_LIST_OPTIONS = ("lf", "stepwise", "splits", "test-group-count", "test_group_count", "testmon", "enable_only")


class Collection(NamedTuple):
    events: list[dict[str, object]]
    # The node id, unit and name of each test that this start takes.
    taken: list[tuple[str, str, str]]
    has_left_some: bool


def needs_every_file(config: pytest.Config) -> bool:
    return (
        any(getattr(config.option, name, None) for name in WHOLE_LIST_OPTIONS)
        or (getattr(config.option, "num_shards", None) or 1) > 1
        # pytest fails if it cannot find a test that an operand names.
        or any("::" in str(operand) for operand in config.args)
    )


class Choice:
    # freezegun replaces the clocks that it finds in modules, but not those in classes.
    _clock = staticmethod(time.perf_counter)

    def __init__(self, config: pytest.Config, share: Share, tell: Callable[[Collection], None], *, whole: bool) -> None:
        self._share = share
        self._tell = tell
        self._shares_snapshots = syrupy.is_active(config) and not whole
        self._loads_all = self._shares_snapshots or needs_every_file(config)
        self._seconds: dict[str, float] = {}
        self._broken: list[str] = []
        self._unread: list[Path] = []
        self._has_unique_names = config.getoption("importmode") == "importlib"
        self._modules: dict[tuple[str, ...], pytest.Module] = {}

    def _unit_of(self, node: pytest.Item | pytest.Collector) -> str:
        return self._share.unit_at((_file_of(node) or node).path)

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> pytest.CollectReport | None:
        if _file_of(collector) is not collector or self._loads_all:
            return None
        twin = self._earlier_twin(collector)
        if twin:
            # pytest fails on the second of two modules with one name, but only if the first was imported.
            with contextlib.suppress(Exception, SystemExit, pytest.skip.Exception):
                twin.obj  # noqa: B018
        if self._share.loads(self._unit_of(collector)):
            return None
        self._unread.append(collector.path)
        return pytest.CollectReport(collector.nodeid, "passed", None, [])

    def _earlier_twin(self, file: pytest.Collector) -> pytest.Module | None:
        if not isinstance(file, pytest.Module) or self._has_unique_names:
            return None
        packages = takewhile(lambda folder: (folder / "__init__.py").is_file(), file.path.parents)
        first = self._modules.setdefault((file.path.name, *(folder.name for folder in packages)), file)
        return first if first.path != file.path and self._share.loads(self._unit_of(file)) else None

    @pytest.hookimpl(hookwrapper=True, specname="pytest_make_collect_report")
    def pytest_time_collection(self, collector: pytest.Collector) -> Generator[None, None, None]:
        began = self._clock()
        yield
        if _file_of(collector):
            unit = self._unit_of(collector)
            self._seconds[unit] = self._seconds.get(unit, 0) + self._clock() - began

    def pytest_exception_interact(self, node: pytest.Item | pytest.Collector) -> None:
        if isinstance(node, pytest.Collector) and _file_of(node):
            self._broken.append(self._unit_of(node))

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
        if kept:
            repeat_imports(self._unread)

        events = [self._found(unit, names) for unit, names in tests.items()]
        events += [{"type": "done", "unit": unit, "failed": True} for unit in self._broken if self._share.loads(unit)]
        self._tell(Collection(events, taken, bool(left or self._unread)))
        yield

    def _found(self, unit: str, tests: list[str]) -> dict[str, object]:
        if not self._share.loads(unit):
            return {"type": "found", "unit": unit}
        return {"type": "found", "unit": unit, "tests": tests, "seconds": self._seconds.get(unit, 0)}


def _file_of(node: pytest.Item | pytest.Collector) -> pytest.File | None:
    file = node.getparent(pytest.File)  # type: ignore[type-abstract]
    # In pytest 7 a package counts as a file, though it collects its whole folder.
    return None if isinstance(file, pytest.Package) else file
