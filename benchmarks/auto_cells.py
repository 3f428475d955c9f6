"""Fit one model on the splits of one study, and keep each finished cell on disk. `benchmarks.auto` calls this.

It runs under any Python that has the model, so each model imports its own library.
"""

import argparse
import json
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit
from sklearn.datasets import make_classification
from sklearn.metrics import log_loss, root_mean_squared_error
from sklearn.model_selection import ShuffleSplit, StratifiedShuffleSplit
from threadpoolctl import threadpool_limits

from benchmarks.ablation import REGROWN, changed, recombined
from benchmarks.common import ROOT

AUTOGLUON = {"presets": "medium_quality", "num_bag_folds": 5, "num_stack_levels": 0, "time_limit": 30, "num_cpus": 1}
LARGE_ROWS, LARGE_TEST = (10_000, 100_000), 20_000


class Split(NamedTuple):
    """One split of one set. `numeric` says that the task is regression."""

    dataset: str
    number: int
    numeric: bool
    X: Any
    y: Any
    X_test: Any
    y_test: Any


def made_up(kind: str, n_rows: int) -> tuple[pd.DataFrame, Any]:
    """30 features: slanted Gaussian "clusters", which suit smooth models, or noisy "rules", which suit trees."""
    if kind == "clusters":
        X, y = make_classification(n_rows, 30, n_informative=15, n_clusters_per_class=8, flip_y=0.05, random_state=0)
        return pd.DataFrame(X).add_prefix("x"), y
    generator = np.random.default_rng(0)
    X, odds = generator.normal(size=(n_rows, 30)), np.zeros(n_rows)
    for _ in range(60):
        columns = generator.choice(20, generator.integers(1, 4), replace=False)
        odds += generator.normal(0, 1.2) * (X[:, columns] > generator.normal(0, 0.7, len(columns))).all(axis=1)
    y = (generator.random(n_rows) < expit(odds - np.median(odds))).astype(int)
    return pd.DataFrame(np.exp(X / 2)).add_prefix("x"), y


def word_counts() -> Split:
    """A very sparse table: 5,000 rows of about 20 words from 2,000, of which one in ten hints at the class."""
    generator = np.random.default_rng(0)
    frequencies = 1 / np.arange(10, 2010)
    X = sparse.csr_array(generator.poisson(20 * frequencies / frequencies.sum(), (5000, 2000)).astype(float))
    odds = X @ (generator.normal(0, 3, 2000) * (generator.random(2000) < 0.1))
    y = (generator.random(5000) < expit(odds - np.median(odds))).astype(int)
    return Split("word counts", 0, False, X[:4000], y[:4000], X[4000:], y[4000:])


def splits_of(study: str, n_splits: int, outside: Path | None) -> Iterator[Split]:
    """A study's splits, each testing on 25% of the rows. Its sets are in benchmarks/data and in `outside`."""
    if study == "sparse":
        yield word_counts()
        return
    if study == "large":
        for n_rows in LARGE_ROWS:
            for kind in ("clusters", "rules"):
                X, y = made_up(kind, LARGE_ROWS[-1] + LARGE_TEST)
                yield Split(f"{kind}-{n_rows}", 0, False, X[:n_rows], y[:n_rows], X[-LARGE_TEST:], y[-LARGE_TEST:])
        return
    folders = [folder / study for folder in (outside, ROOT / "data") if folder]
    paths = {path.name.split(".")[0]: path for folder in folders for path in folder.glob("*.csv*")}
    numeric = study == "regression"
    for name, path in sorted(paths.items()):
        X = pd.read_csv(path)
        y = X.pop("target").to_numpy()
        cv = (ShuffleSplit if numeric else StratifiedShuffleSplit)(n_splits, test_size=0.25, random_state=0)
        for number, (train, test) in enumerate(cv.split(X, y)):
            yield Split(name, number, numeric, X.iloc[train], y[train], X.iloc[test], y[test])


# Each model is a function that fits on a split, and returns a function that gives named answers for a table.
Answers = Callable[[pd.DataFrame], dict[str, Any]]


def answers_of(model: Any, numeric: bool) -> Answers:
    return lambda X: {"whole": model.predict(X) if numeric else model.predict_proba(X)}


def autogluon(split: Split) -> Answers:
    from autogluon.tabular import TabularPredictor

    folder, classes = tempfile.TemporaryDirectory(), np.unique(split.y)
    kind = "regression" if split.numeric else "binary" if len(classes) == 2 else "multiclass"
    metric = "root_mean_squared_error" if split.numeric else "log_loss"
    learner = {"label_count_threshold": 1}  # by default it drops classes of fewer than 10 rows
    model = TabularPredictor("target", kind, metric, folder.name, verbosity=0, learner_kwargs=learner)
    one_at_a_time = {"fold_fitting_strategy": "sequential_local"}
    with patch(
        "time.time", time.process_time
    ):  # its limit then counts processor time, so a busy machine costs it nothing
        model.fit(split.X.assign(target=split.y), ag_args_ensemble=one_at_a_time, **AUTOGLUON)
    print(split.dataset, *model.model_names(), flush=True)  # what it had time for

    def answer(X: pd.DataFrame) -> dict[str, Any]:
        with folder:
            return {"whole": (model.predict(X) if split.numeric else model.predict_proba(X)[classes]).to_numpy()}

    return answer


def catboost(split: Split) -> Answers:
    from catboost import CatBoostClassifier, CatBoostRegressor

    text = list(split.X.select_dtypes(exclude="number"))
    gaps = dict.fromkeys(text, "missing")  # CatBoost refuses gaps in categories
    kind = CatBoostRegressor if split.numeric else CatBoostClassifier
    model = kind(cat_features=text, thread_count=1, verbose=False, allow_writing_files=False)
    model.fit(split.X.fillna(gaps), split.y)
    return lambda X: answers_of(model, split.numeric)(X.fillna(gaps))


def random_forest(split: Split) -> Answers:
    from sklearn.compose import make_column_selector, make_column_transformer
    from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder

    text = OneHotEncoder(handle_unknown="ignore", sparse_output=False), make_column_selector(dtype_exclude="number")
    forest = (RandomForestRegressor if split.numeric else RandomForestClassifier)(200, random_state=0)
    model = (
        forest
        if sparse.issparse(split.X)
        else make_pipeline(make_column_transformer(text, remainder="passthrough"), forest)
    )
    return answers_of(model.fit(split.X, split.y), split.numeric)


def auto(split: Split) -> Answers:
    import dslp

    model = (dslp.AutoDESRegressor if split.numeric else dslp.AutoDES)(random_state=0).fit(split.X, split.y)
    return lambda X: recombined(model, X)


def plain(name: str, settings: dict[str, Any] | None = None) -> Callable[[Split], Answers]:
    def fit(split: Split) -> Answers:
        import dslp

        return answers_of(changed(getattr(dslp, name)(random_state=0), settings or {}).fit(split.X, split.y), False)

    return fit


# For each model: how to fit it, and the package whose version is recorded.
MODELS: dict[str, tuple[Callable[[Split], Answers], str]] = {
    "AutoDES": (auto, "dslp"),
    "DSLPForest": (plain("DSLPForest"), "dslp"),
    "AutoDES 0.1.0": (plain("AutoDES"), "dslp"),
    "DSLPForest 0.1.0": (plain("DSLPForest"), "dslp"),
    **{f"DSLPForest, {name}": (plain("DSLPForest", settings), "dslp") for name, settings in REGROWN.items()},
    "AutoGluon": (autogluon, "autogluon.tabular"),
    "CatBoost": (catboost, "catboost"),
    "random forest": (random_forest, "scikit-learn"),
}


def scores(split: Split, answers: Any) -> dict[str, float]:
    if split.numeric:
        return {"rmse": root_mean_squared_error(split.y_test, answers)}
    classes, shares = np.unique(split.y), answers / answers.sum(axis=1, keepdims=True, dtype=float)
    accuracy = np.mean(classes[shares.argmax(axis=1)] == split.y_test)
    return {"accuracy": accuracy, "log_loss": log_loss(split.y_test, shares, labels=classes)}


def run_cell(name: str, split: Split) -> list[dict[str, Any]]:
    """A line for each variant of the model. Peak memory is that of the process so far."""
    fit, package = MODELS[name]
    clock, processor = time.perf_counter(), time.process_time()
    answer = fit(split)
    costs = {"fit_seconds": time.process_time() - processor, "wall_seconds": time.perf_counter() - clock}
    costs["peak_mib"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (
        20 if sys.platform == "darwin" else 10
    )
    place = {"dataset": split.dataset, "split": split.number, "rows": len(split.y), "model": name}
    return [
        place | {"variant": variant, "version": version(package)} | scores(split, answers) | costs
        for variant, answers in answer(split.X_test).items()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.auto_cells", description=__doc__)
    parser.add_argument("study")
    parser.add_argument("model", choices=MODELS)
    parser.add_argument("splits", type=int)
    parser.add_argument("cache", type=Path, help="folder for this model's cells of this study")
    parser.add_argument("--data", type=Path, help="folder of the sets that are not in the repository")
    parser.add_argument("--checkout", type=Path, help="import dslp from here")
    arguments = parser.parse_args()
    if arguments.checkout:
        sys.path.insert(0, str(arguments.checkout))
    if MODELS[arguments.model][1] == "dslp":  # load the kernels before any clock starts
        X, y = made_up("rules", 100)
        MODELS[arguments.model][0](Split("", 0, arguments.study == "regression", X, y, X, y))(X)
    arguments.cache.mkdir(parents=True, exist_ok=True)
    for split in splits_of(arguments.study, arguments.splits, arguments.data):
        if not (path := arguments.cache / f"{split.dataset}-{split.number}.json").exists():
            with threadpool_limits(1):
                path.write_text(json.dumps(run_cell(arguments.model, split)))


if __name__ == "__main__":
    main()
