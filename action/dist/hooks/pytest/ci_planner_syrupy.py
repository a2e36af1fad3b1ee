"""Keeps syrupy's check for unused snapshots true in a share.

syrupy forgives the snapshots of a skipped test, so it is told that other jobs' tests were skipped. To deselect them
would not do: syrupy then stops looking for the snapshots of deleted tests.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from syrupy.session import SnapshotSession


def is_active(config: pytest.Config) -> bool:
    return hasattr(config.option, "warn_unused_snapshots")


def forgives_skipped_tests() -> bool:
    from syrupy.report import SnapshotReport

    return hasattr(SnapshotReport, "skipped_items")


def count_as_skipped(config: pytest.Config, items: list[pytest.Item]) -> None:
    from syrupy import session
    from syrupy.data import SnapshotCollection
    from syrupy.location import PyTestLocation
    from syrupy.report import SnapshotReport

    snapshots: SnapshotSession = vars(config)["_syrupy"]
    snapshots.select_items(items)
    for item in items:
        snapshots.ran_item(item.nodeid, "skipped")

    # Older versions compare each snapshot with every skipped test, and call a file unused if all its tests were
    # skipped. So those snapshots are also marked as used. One case of a parametrised test stands for all.
    functions = {item.nodeid.replace(item.name, item.name.partition("[")[0]): item for item in items}
    owners: dict[str, list[PyTestLocation]] = {}
    for item in snapshots.filter_valid_items(list(functions.values())):
        owners.setdefault(item.path.stem, []).append(PyTestLocation(item))

    def report(**arguments: Any) -> SnapshotReport:
        made = SnapshotReport(**arguments)
        for file in made.discovered:
            # A snapshot's file, or else its folder, is named after the test's file.
            path = Path(file.location)
            near = [*owners.get(path.stem, ()), *owners.get(path.parent.name, ())]
            matching = [owner for owner in near if owner.matches_snapshot_location(file.location)]
            theirs = SnapshotCollection(location=file.location)
            for snapshot in file:
                if any(owner.matches_snapshot_name(snapshot.name) for owner in matching):
                    theirs.add(snapshot)
            if theirs.has_snapshots:
                made.used.update(theirs)
        return made

    patch = pytest.MonkeyPatch()
    patch.setattr(session, "SnapshotReport", report)
    config.add_cleanup(patch.undo)


def fails_for_unused(config: pytest.Config) -> bool:
    report = getattr(getattr(config, "_syrupy", None), "report", None)
    is_forgiven = any(getattr(config.option, name, False) for name in ("update_snapshots", "warn_unused_snapshots"))
    return bool(getattr(report, "num_unused", 0)) and not is_forgiven
