"""Makes up for the test files that a job does not import.

pytest imports every file before it runs a test, so a test can come to rely on another file's imports: it uses
`shop.cart` after only `import shop`, or needs a model to be registered. So the imports at the top of the other files
are made too, where they reach into a package that is in use.
"""

from __future__ import annotations

import ast
import contextlib
import re
import sys
from pathlib import Path
from typing import Iterable, Iterator

import pytest

END_OF_HEAD = re.compile(rb"^(?:(?:def|class|async)\s|@)", re.MULTILINE)


def repeat_imports(paths: Iterable[Path]) -> None:
    for module, names in dict.fromkeys(found for path in paths if path.suffix == ".py" for found in _imports(path)):
        if module.partition(".")[0] in sys.modules:
            # The job that takes the file reports its errors.
            with contextlib.suppress(Exception, SystemExit, pytest.skip.Exception):
                __import__(module, fromlist=names)


def _imports(path: Path) -> Iterator[tuple[str, tuple[str, ...]]]:
    try:
        statements = ast.parse(END_OF_HEAD.split(path.read_bytes(), maxsplit=1)[0]).body
    except (OSError, SyntaxError, ValueError):
        return
    for statement in statements:
        if isinstance(statement, ast.Import):
            yield from ((alias.name, ()) for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            package = _package(path.parents[statement.level - 1]) if 0 < statement.level <= len(path.parents) else []
            if package or not statement.level:
                module = ".".join(filter(None, (*package, statement.module)))
                yield module, tuple(alias.name for alias in statement.names)
        elif not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)):
            # Any other code may skip the file, or prepare for the imports after it.
            return


def _package(folder: Path) -> list[str]:
    return [*_package(folder.parent), folder.name] if folder.name and (folder / "__init__.py").is_file() else []
