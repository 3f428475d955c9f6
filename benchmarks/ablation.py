"""Take DSLPForest and AutoDES apart on the general sets: python -m benchmarks.ablation."""

import argparse
import json
import time
from collections.abc import Iterator
from copy import copy
from typing import Any

import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from benchmarks.common import ROOT, load_sets, run_record
from dslp import AutoDES, DSLPForest
from dslp.tables.space import Space

MOST_ROWS = 2000
REGROWN: dict[str, dict[str, Any]] = {
    "one feature a cut": {"_widths": (1,)},
    "no relevance": {"_relevance_power": 0},
    "always cut to the end": {"_limits": (2,)},
}
REWEIGHED: dict[str, dict[str, dict[str, Any]]] = {
    "DSLPForest": {"equal weights": {"_sharpness": 0}},
    "AutoDES": {
        "equal weights": {"_sharpness": 0},
        "global competence only": {"_local_share": 0},
        "local competence only": {"_local_share": 1},
        "single best member": {"_local_share": 0, "_sharpness": 1e6},
    },
}


def changed(model: Any, settings: dict[str, Any]) -> Any:
    """A copy of a model with some of its private settings replaced."""
    model = copy(model)
    for name, value in settings.items():
        getattr(model, name)  # a stale name must fail, not pass for an ablation
        setattr(model, name, value)
    return model


def variants(X: Any, y: Any) -> Iterator[tuple[str, str, Any, float]]:
    """Each model's name, its variant, the fitted variant and the CPU seconds of its fit."""
    forest = DSLPForest(random_state=0)
    entries = [
        ("random forest", "whole", make_pipeline(Space(), RandomForestClassifier(200, random_state=0))),
        *(("DSLPForest", variant, changed(forest, settings)) for variant, settings in REGROWN.items()),
        ("DSLPForest", "whole", forest),
        ("AutoDES", "whole", AutoDES(random_state=0)),
    ]
    for name, variant, model in entries:
        start = time.process_time()
        model.fit(X, y)
        seconds = time.process_time() - start
        yield name, variant, model, seconds
        if variant == "whole":
            for other, settings in REWEIGHED.get(name, {}).items():
                yield name, other, changed(model, settings), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folds", type=int, default=4)
    folds = StratifiedKFold(parser.parse_args().folds, shuffle=True, random_state=1)
    DSLPForest(n_partitions=1).fit([[0], [1]], [0, 1])  # load the kernels before any clock starts
    lines = []
    for number, (dataset, (X, y)) in enumerate(tqdm(load_sets("general").items(), unit="set")):
        if len(X) > MOST_ROWS:
            X = X.sample(MOST_ROWS, random_state=0)
            y = y[X.index]
        for fold, (train, test) in enumerate(folds.split(X, y)):
            place = {"dataset": dataset, "half": "confirmation" if number % 2 else "development", "fold": fold}
            for name, variant, model, seconds in variants(X.iloc[train], y.iloc[train]):
                shares = model.predict_proba(X.iloc[test])
                scores = {
                    "accuracy": (model.classes_[shares.argmax(axis=1)] == y.iloc[test]).mean(),
                    "log_loss": log_loss(y.iloc[test], shares, labels=model.classes_),
                }
                lines.append(place | {"model": name, "variant": variant} | scores | {"fit_seconds": seconds})
    results = ROOT / "results"
    results.mkdir(exist_ok=True)
    pd.DataFrame(lines).round(5).to_csv(results / "ablation.csv", index=False)
    (results / "ablation.json").write_text(json.dumps(run_record("benchmarks.ablation"), indent=2) + "\n")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
