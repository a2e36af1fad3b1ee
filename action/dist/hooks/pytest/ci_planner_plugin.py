"""Gives each process of pytest its part: one alone chooses and records, and xdist divides the two."""

from __future__ import annotations

import json
import os
import sys
import traceback
from typing import Any, Generator

import pytest

import ci_planner_syrupy as syrupy
from ci_planner_choice import Choice, Collection
from ci_planner_failure import LONGEST_TEXT
from ci_planner_record import Record
from ci_planner_share import Events, Share, well_formed
from ci_planner_variables import Variables, is_same_path

LISTING_OPTIONS = ("collectonly", "showfixtures", "show_fixtures_per_test", "cacheshow", "setuponly", "setupplan")
SPREADING_MODES = ("load", "loadgroup", "worksteal")


class Plugin:
    def __init__(self, folder: str) -> None:
        self._folder = folder

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_load_initial_conftests(self, early_config: pytest.Config) -> Generator[None, None, None]:
        # A conftest.py may copy the environment when it is imported.
        variables = Variables(self._folder)
        variables.hide()
        # A program may call `pytest.main` again.
        early_config.add_cleanup(variables.show)
        if int(pytest.__version__.split(".")[0]) >= 7:
            early_config.pluginmanager.register(Process(self._folder, variables))
        yield


class Process:
    def __init__(self, folder: str, variables: Variables) -> None:
        self._folder = folder
        self._variables = variables
        self._events: Events | None = None

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_cmdline_main(self) -> Generator[None, Any, None]:
        """What is raised after the tests, as for a warning at exit, would hide behind the exit code of a failed one."""
        raised = (yield).excinfo
        if self._events and raised:
            message = "".join(traceback.format_exception_only(*raised[:2]))
            self._events.write([{"type": "error", "failure": {"message": well_formed(message[:LONGEST_TEXT])}}])
        if self._events:
            self._events.close()

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self, session: pytest.Session) -> None:
        config = session.config
        sys.path[:] = [entry for entry in sys.path if not is_same_path(str(entry), self._folder)]
        config.add_cleanup(lambda: sys.path.append(self._folder))
        if any(getattr(config.option, name, None) for name in LISTING_OPTIONS):
            return
        if orders := getattr(config, "workerinput", {}).get("ci_planner"):
            self._work(config, **orders)
        else:
            self._lead(config)

    def _lead(self, config: pytest.Config) -> None:
        waives = Share(self._folder, is_whole=False).waives
        whole = None if waives else _whole_run_setting(config)
        share = Share(self._folder, is_whole=bool(whole))
        is_controller = config.pluginmanager.has_plugin("dsession")
        start = _parallelism(config) if is_controller else {"workers": 1}
        appends = bool(getattr(config.option, "cov_append", False))
        events = self._events = Events(self._folder, {**start, "whole": whole, "appends": appends})
        if waives or (whole and not share.takes_rest):
            _judge_nothing(config)
        record = Record(events)
        config.pluginmanager.register(record)
        if is_controller:
            self._variables.show()
            config.pluginmanager.register(Controller(self._folder, record, whole=bool(whole)))
        else:
            config.pluginmanager.register(Choice(config, share, record.collected, whole=bool(whole)))

    def _work(self, config: pytest.Config, path: str, whole: bool) -> None:
        def tell(collection: Collection) -> None:
            with open(path, "w", encoding="utf-8") as file:
                json.dump(collection, file)

        config.pluginmanager.register(Choice(config, Share(self._folder, is_whole=whole), tell, whole=whole))


class Controller:
    """xdist checks that all its workers collect the same tests, so the first one's list serves."""

    def __init__(self, folder: str, record: Record, *, whole: bool) -> None:
        self._folder = folder
        self._record = record
        self._whole = whole
        self._is_told = False

    def pytest_configure_node(self, node: Any) -> None:
        path = os.path.join(self._folder, f"{os.urandom(16).hex()}.json")
        node.workerinput["ci_planner"] = {"path": path, "whole": self._whole}

    def pytest_xdist_node_collection_finished(self, node: Any) -> None:
        self._record.begin()
        if not self._is_told:
            self._is_told = True
            with open(node.workerinput["ci_planner"]["path"], encoding="utf-8") as file:
                self._record.collected(Collection(*json.load(file)))


def _parallelism(config: pytest.Config) -> dict[str, object]:
    counts = (spec.partition("*")[0] for spec in config.option.tx)
    workers = sum(int(count) if count.isdigit() else 1 for count in counts)
    return {"workers": 1 if config.option.dist == "each" else workers, "spreads": config.option.dist in SPREADING_MODES}


def _whole_run_setting(config: pytest.Config) -> str | None:
    # By now pytest-cov has copied `fail_under` from coverage.py's config into its options.
    coverage = config.pluginmanager.get_plugin("_cov")
    if coverage and not coverage.options.no_cov and coverage.options.cov_fail_under:
        return "a coverage threshold"
    # A test is skipped without a word if one that it depends on ran in another job.
    if hasattr(config.option, "ignore_unknown_dependency"):
        return "the plugin pytest-dependency"
    if syrupy.is_active(config) and not syrupy.forgives_skipped_tests():
        return "an old syrupy's check for unused snapshots"
    return None


def _judge_nothing(config: pytest.Config) -> None:
    coverage = config.pluginmanager.get_plugin("_cov")
    if coverage:
        coverage.options.cov_fail_under = None
        coverage.options.cov_report = {}
