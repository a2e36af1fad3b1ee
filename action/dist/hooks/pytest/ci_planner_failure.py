"""What pytest's report says of a failure, as docs/design/hooks.md has it."""

from __future__ import annotations

import pytest

from ci_planner_share import well_formed

# A message may hold a whole file.
LONGEST_TEXT = 10_000


def failure_in(report: pytest.TestReport | pytest.CollectReport) -> dict[str, str]:
    crash = getattr(report.longrepr, "reprcrash", None)
    entries = getattr(getattr(report.longrepr, "reprtraceback", None), "reprentries", [])
    frames = [getattr(entry, "reprfileloc", None) for entry in entries] + [crash]
    places = [f"{frame.path}:{frame.lineno}" for frame in frames if frame]
    if isinstance(report, pytest.TestReport) and report.location[1] is not None:
        declared = f"{report.location[0]}:{report.location[1] + 1}"
    else:
        declared = ""
    message = crash.message if crash else report.longreprtext
    texts = {"message": message, "trace": "\n".join([*places, report.longreprtext[:LONGEST_TEXT], declared])}
    return {name: well_formed(text[: 2 * LONGEST_TEXT]) for name, text in texts.items()}
