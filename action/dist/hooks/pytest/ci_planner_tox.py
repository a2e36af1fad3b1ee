"""tox filters the environment of its commands. This plugin puts the hook's variables back."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from tox.tox_env.api import ToxEnv

hook = pluggy.HookimplMarker("tox")


# tox 3 does not know this hook, and would refuse to start if it were not optional.
@hook(optionalhook=True)
def tox_before_run_commands(tox_env: ToxEnv) -> None:
    given = tox_env.environment_variables
    for name, separator, ours in (
        ("PYTHONPATH", os.pathsep, os.path.dirname(__file__)),
        ("PYTEST_PLUGINS", ",", "ci_planner_pytest"),
    ):
        tox_env.conf["set_env"].update({name: f"{given[name]}{separator}{ours}" if given.get(name) else ours})
