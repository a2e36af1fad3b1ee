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

    # Older versions call a whole file unused if all its tests were skipped.
    owners = [PyTestLocation(item) for item in snapshots.filter_valid_items(items)]
    owners_by_stem: dict[str, list[PyTestLocation]] = {}
    for owner in owners:
        owners_by_stem.setdefault(owner.basename, []).append(owner)

    def report(**arguments: Any) -> SnapshotReport:
        made = SnapshotReport(**arguments)
        for file in made.discovered:
            candidates = (owner for stem in _stems(file.location) for owner in owners_by_stem.get(stem, ()))
            if file.has_snapshots and any(owner.matches_snapshot_location(file.location) for owner in candidates):
                made.used.update(SnapshotCollection(location=file.location))
        return made

    patch = pytest.MonkeyPatch()
    patch.setattr(session, "SnapshotReport", report)
    config.add_cleanup(patch.undo)


def _stems(location: str) -> tuple[str, str]:
    """A snapshot's file, or else its folder, is named after the test's file."""
    return Path(location).stem, Path(location).parent.name
