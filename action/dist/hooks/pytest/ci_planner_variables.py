"""Takes what loaded the hook out of the environment, so that a test which starts pytest is not affected."""

from __future__ import annotations

import os


def is_same_path(one: str, other: str) -> bool:
    return os.path.normcase(os.path.normpath(one)) == os.path.normcase(os.path.normpath(other))


class Variables:
    def __init__(self, folder: str) -> None:
        self._entries = (
            ("PYTHONPATH", os.pathsep, folder),
            ("PYTEST_PLUGINS", ",", "ci_planner_pytest"),
        )
        self._shims = ("PATH", os.pathsep, os.path.join(folder, "shims"))

    def hide(self) -> None:
        for name, separator, ours in (*self._entries, self._shims):
            os.environ.pop(f"CI_PLANNER_{name}", None)
            entries = os.environ.get(name, "").split(separator)
            theirs = [entry for entry in entries if not is_same_path(entry, ours)]
            if not theirs:
                del os.environ[name]
            elif theirs != entries:
                os.environ[name] = separator.join(theirs)

    def show(self) -> None:
        self.hide()
        for name, separator, ours in self._entries:
            os.environ[name] = separator.join(filter(None, (os.environ.get(name), ours)))
