"""Reads durations and prints pytest-split's groups for each count up to the one given, for each of its algorithms."""

import json
import sys
from collections import namedtuple

from pytest_split.algorithms import Algorithms

Item = namedtuple("Item", "nodeid")

durations = json.load(sys.stdin)
items = [Item(name) for name in durations]
splits = [
    [[item.nodeid for item in group.selected] for group in algorithm.value(count, items, durations)]
    for algorithm in Algorithms
    for count in range(1, int(sys.argv[1]) + 1)
]
json.dump(splits, sys.stdout)
