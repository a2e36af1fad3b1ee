"""Python loads this at its start in a hook's copy. It leads editable installs from the working tree to the copy."""

import contextlib
import os
import site
import sys

TREE, COPY = (os.path.realpath(os.environ.get("CI_PLANNER_" + name, "")) for name in ("WORKING_TREE", "COPY"))


def lies_in(folder: str, path: str) -> bool:
    return os.path.normcase(path + os.sep).startswith(os.path.normcase(folder + os.sep))


def in_copy(path: str) -> str:
    real = os.path.realpath(path)
    if not os.path.isabs(path) or not lies_in(TREE, real) or lies_in(COPY, real):
        return path
    twin = COPY + real[len(TREE) :]
    return path if os.path.realpath(twin) == real else twin


own = os.path.dirname(os.path.realpath(__file__))
sys.path[:] = [in_copy(path) for path in sys.path if os.path.realpath(path) != own]

# An installer that runs here may leave these leading to the copy, which is mended afterwards.
with contextlib.suppress(OSError), open(os.path.join(own, "sites"), "ab") as sites:
    sites.write(b"".join(os.fsencode(path) + b"\n" for path in (*site.getsitepackages(), site.getusersitepackages())))

# For some layouts setuptools keeps the paths in a module instead.
for name, module in list(sys.modules.items()):
    if name.startswith("__editable___"):
        packages = getattr(module, "MAPPING", {})
        packages.update({package: in_copy(path) for package, path in packages.items()})
        for paths in getattr(module, "NAMESPACES", {}).values():
            paths[:] = map(in_copy, paths)

# This file hides any other of its name, which must still run.
this = sys.modules.pop(__name__)
try:
    __import__(__name__)
except ImportError as error:
    if error.name != __name__:
        raise
finally:
    sys.modules.setdefault(__name__, this)
