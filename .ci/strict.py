"""Run the Python of notebooks and Markdown files with warnings as errors, and without any notebook tool."""

import json
import platform
import re
import sys
import warnings
from importlib import import_module
from pathlib import Path


def blocks(path: Path) -> list[str]:
    """A notebook's code cells, or a Markdown file's fenced Python."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".ipynb":
        return ["".join(cell["source"]) for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
    return re.findall(r"^``` ?python\n(.*?)^```", text, flags=re.S | re.M)


def main() -> None:
    # What these libraries say of each other while they load is not ours to mend.
    libraries = {name: import_module(name) for name in ("numpy", "scipy", "sklearn", "pandas", "numba")}
    versions = ", ".join(f"{name} {library.__version__}" for name, library in libraries.items())
    warnings.simplefilter("error")
    for path in map(Path, sys.argv[1:]):
        if not (found := blocks(path)):
            sys.exit(f"{path} has no code to run.")
        names = {"__name__": "__main__"}
        for number, block in enumerate(found):
            exec(compile(block, f"{path}, block {number}", "exec"), names)
        print(f"{path} passed on Python {platform.python_version()}, {versions}")


if __name__ == "__main__":
    main()
