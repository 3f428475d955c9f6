"""Set AutoDES, AutoDESRegressor and DSLPForest beside their rivals, and write benchmarks/results/auto.csv."""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd

from benchmarks.ablation import REGROWN
from benchmarks.auto_cells import AUTOGLUON, MODELS
from benchmarks.common import ROOT, run_record

FORESTS = ["DSLPForest", "DSLPForest 0.1.0", "random forest"]
# For each study: its models, and on how many splits of each set they run. Models are compared on the splits they share.
STUDIES = {
    "general": dict.fromkeys(["AutoDES", "AutoDES 0.1.0", *FORESTS], 2)
    | dict.fromkeys(["AutoGluon", *(f"DSLPForest, {name}" for name in REGROWN)], 1),
    "regression": dict.fromkeys(["AutoDES", "CatBoost", "AutoGluon"], 1),
    "raw": dict.fromkeys(["AutoDES", "CatBoost"], 2),
    "large": dict.fromkeys(["AutoDES", "CatBoost"], 1),
    "sparse": dict.fromkeys(FORESTS, 1),
}


def run_model(study: str, model: str, arguments: argparse.Namespace) -> list[dict[str, object]]:
    """A model's lines in one study, computed in a process of its own unless they are cached."""
    folder, released = arguments.cache / study / model, model.endswith("0.1.0")
    if MODELS[model][1] == "dslp" and not released and not arguments.resume:
        shutil.rmtree(folder, ignore_errors=True)
    python = arguments.autogluon if model == "AutoGluon" else sys.executable
    if python is None or released and arguments.released is None or study == "raw" and arguments.data is None:
        print(f"Not running {model} on the {study} sets: see --help for what it needs.")
    else:
        command = [python, "-m", "benchmarks.auto_cells", study, model, STUDIES[study][model], folder]
        command += ["--data", arguments.data] if arguments.data else []
        command += ["--checkout", arguments.released] if released else []
        subprocess.run([str(part) for part in command], cwd=ROOT.parent, check=True)
    lines = [line for path in sorted(folder.glob("*.json")) for line in json.loads(path.read_text())]
    return [{"study": study} | line for line in lines if line["split"] < STUDIES[study][model]]


def save(lines: list[dict[str, object]]) -> None:
    """Write the results, and a record of the run that leaves out the paths of this machine."""
    results = pd.DataFrame(lines).round({"fit_seconds": 3, "wall_seconds": 3, "peak_mib": 0})
    results.to_csv(ROOT / "results" / "auto.csv", index=False, float_format="%.6g")
    command = "python -m benchmarks.auto --autogluon PYTHON --released FOLDER --data FOLDER"
    record = run_record("benchmarks.auto") | {"command": command, "autogluon": AUTOGLUON}
    (ROOT / "results" / "auto.json").write_text(json.dumps(record, indent=2) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.auto", description=__doc__)
    parser.add_argument("--autogluon", metavar="PYTHON", help="a Python that has autogluon.tabular")
    parser.add_argument("--released", type=Path, metavar="FOLDER", help="a checkout of dslp 0.1.0")
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="holds raw/*.csv and regression/insurance.csv")
    parser.add_argument("--cache", type=Path, default=ROOT / ".cache" / "auto", help="folder of finished cells")
    parser.add_argument("--resume", action="store_true", help="reuse our own models' cells too, not only the rivals'")
    arguments = parser.parse_args()
    lines = [
        line for study, models in STUDIES.items() for model in models for line in run_model(study, model, arguments)
    ]
    save(lines)


if __name__ == "__main__":
    main()
