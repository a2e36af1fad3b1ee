"""Reads durations and prints pytest-split's groups for each count up to the one given, for each of its algorithms."""

import json
import sys
from typing import Any, NamedTuple

from pytest_split.algorithms import Algorithms


class Item(NamedTuple):
    """All that the algorithms read of pytest's item."""

    nodeid: str


durations = json.load(sys.stdin)
items: "list[Any]" = [Item(name) for name in durations]
splits = [
    [[item.nodeid for item in group.selected] for group in algorithm.value(count, items, durations)]
    for algorithm in Algorithms
    for count in range(1, int(sys.argv[1]) + 1)
]
json.dump(splits, sys.stdout)
