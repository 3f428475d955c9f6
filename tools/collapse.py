"""Collapse in JupyterLab the code that the site hides, and no other. `make export` runs this."""

import json
import re
from pathlib import Path

NOTEBOOKS = Path(__file__).resolve().parent.parent / "nbs"


def collapse(path: Path) -> None:
    notebook = json.loads(text := path.read_text(encoding="utf-8"))
    for cell in notebook["cells"]:
        cell["metadata"].pop("jupyter", None)
        if cell["cell_type"] == "code" and re.search(r"^#\| *(hide|echo: *false)$", "".join(cell["source"]), re.M):
            cell["metadata"]["jupyter"] = {"source_hidden": True}
    if notebook != json.loads(text):
        path.write_text(json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n", encoding="utf-8")


if __name__ == "__main__":
    for file in NOTEBOOKS.rglob("*.ipynb"):
        if ".ipynb_checkpoints" not in file.parts:
            collapse(file)
