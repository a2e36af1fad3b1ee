"""A hook's side of docs/design/hooks.md: what to take, and the record of what happened."""

from __future__ import annotations

import json
import os
import time
from typing import Iterable, Mapping


def well_formed(text: str) -> str:
    """JSON that holds half of a surrogate pair cannot be read."""
    return text.encode("utf-8", "backslashreplace").decode("utf-8")


class Share:
    def __init__(self, folder: str, *, is_whole: bool) -> None:
        with open(os.path.join(folder, "share.json"), encoding="utf-8") as file:
            share = json.load(file)
        self._roots: list[str] = [os.path.realpath(share["root"]), share["root"]]
        self._units: dict[str, bool] = {} if is_whole else share["units"]
        self._tests: dict[str, dict[str, bool]] = {} if is_whole else share["tests"]
        self._names: dict[os.PathLike[str], str] = {}
        self.takes_rest: bool = share["rest"]
        self.first: set[str] = set(share["first"])
        self.waives: bool = share["waives"]

    def unit_at(self, path: os.PathLike[str]) -> str:
        """The name of the unit at this path. A file that is a link keeps its own name."""
        if path not in self._names:
            names = [_relative(path, root) for root in self._roots]
            inside = (name for name in names if not name.startswith("../") and not os.path.isabs(name))
            self._names[path] = well_formed(next(inside, names[0]))
        return self._names[path]

    def takes(self, unit: str, test: str) -> bool:
        return self._tests.get(unit, {}).get(test, self._units.get(unit, self.takes_rest))

    def loads(self, unit: str) -> bool:
        return self._units.get(unit, self.takes_rest) or unit in self._tests


def _relative(path: os.PathLike[str], root: str) -> str:
    try:
        return os.path.relpath(path, root).replace(os.sep, "/")
    except ValueError:
        # No relative path leads to another drive of Windows.
        return os.fspath(path).replace(os.sep, "/")


class Events:
    """The file of one process. It stays open, since tests may replace `open` or the whole file system."""

    def __init__(self, folder: str, start: Mapping[str, object]) -> None:
        self._file = open(os.path.join(folder, "events", f"{os.urandom(16).hex()}.jsonl"), "ab")  # noqa: SIM115
        self.write([{"type": "start", "at": int(time.time() * 1000), **start}])

    def write(self, events: Iterable[Mapping[str, object]]) -> None:
        self._file.write("".join(f"{json.dumps(event)}\n" for event in events).encode())
        self._file.flush()

    def close(self) -> None:
        self._file.close()
