// A hook's copy, with real installers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { runnersEnvironment, without } from "../support/adopted.mjs";
import { judgesWhatIsStaged } from "../support/hooked.mjs";
import { configPath, Project } from "../support/project.mjs";

// A build backend of the project's own needs no download.
const backend = `import os, zipfile
def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    name = "shop-1-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(wheel_directory, name), "w") as wheel:
        wheel.writestr("shop.pth", os.path.abspath("src"))
        wheel.writestr("shop-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: shop\\nVersion: 1\\n")
        wheel.writestr("shop-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr("shop-1.dist-info/RECORD", "")
    return name
build_wheel = build_editable`;

test("tox's editable environment is the staged code's in a copy, and stays the user's", {
  skip: without("tox --version"),
}, async () => {
  const project = new Project({
    "backend.py": backend,
    "pyproject.toml":
      '[project]\nname = "shop"\nversion = "1"\n[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]',
    "tox.ini": '[testenv]\npackage = editable\ncommands = python -Bc "import shop"',
    "src/shop.py": "",
    ".gitignore": ".tox\n__pycache__",
  });
  Object.assign(project.env, runnersEnvironment, { PIP_NO_INDEX: "1" });
  const tox = (...words) => execFileSync("tox", ["-e", "py", ...words], { cwd: project.folder, env: project.env });
  tox();
  for (const run of ["tox -e py", "tox -e py --skip-pkg-install"]) {
    project.commit({ [configPath]: { version: 1, suites: { t: { at: "commit", run } } } });
    await judgesWhatIsStaged(project, "src/shop.py", "raise Exception");
    assert.match(String(tox("--skip-pkg-install")), /py: OK/);
  }
});
