"""The module that PYTEST_PLUGINS names. PYTEST_DONT_REWRITE

coverage.py must not measure the hook: its lines would change the team's total, and its files are gone before
`coverage report` reads them. So this file defines no function, and loads the others under names that are not paths.
"""

import contextlib
import os
import sys
import types

folder = os.path.dirname(os.path.abspath(__file__))

for part in ("share", "failure", "variables", "syrupy", "choice", "record", "plugin"):
    module = sys.modules[f"ci_planner_{part}"] = types.ModuleType(f"ci_planner_{part}")
    with open(os.path.join(folder, f"{module.__name__}.py"), "rb") as source:
        exec(compile(source.read(), f"<{module.__name__}>", "exec"), vars(module))

plugin = module.Plugin(folder)
pytest_load_initial_conftests = plugin.pytest_load_initial_conftests

# `coverage run` has seen this file already, and has no public way to forget one.
with contextlib.suppress(KeyError, AttributeError):
    measured = sys.modules["coverage"].Coverage.current()._collector.data
    for path in list(measured):
        if os.path.basename(path) == os.path.basename(__file__):
            del measured[path]
