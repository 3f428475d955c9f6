"""The time and memory of local stacking beside KNORA-U, each measured in a process of its own (Linux and macOS)."""

import resource
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

import dslp
from benchmarks.timing import synthetic

N_POOL_ROWS, N_QUERIES = 20_000, 5_000
SIZES = [
    ("specialists", 10_000, 20),
    ("specialists", 100_000, 20),
    ("forest", 100_000, 20),
    ("specialists", 30_000, 100),
]


def _pool(kind: str, X: Any, y: Any, n_members: int) -> Any:
    if kind == "forest":
        return RandomForestClassifier(n_members, max_depth=8, random_state=0).fit(X, y)
    cluster = KMeans(n_members, n_init=1, max_iter=10, random_state=0).fit_predict(X)
    owned = [cluster == number for number in range(n_members)]
    return [DecisionTreeClassifier(max_depth=6, random_state=0).fit(X[rows], y[rows]) for rows in owned]


def _measure(method: str, kind: str, n_rows: int, n_members: int) -> dict[str, Any]:
    threadpool_limits(1)
    X, y = synthetic(N_POOL_ROWS + N_QUERIES + 100_000, 20, 3)
    pool = _pool(kind, X[:N_POOL_ROWS], y[:N_POOL_ROWS], n_members)
    queries, truth = X[N_POOL_ROWS:][:N_QUERIES], y[N_POOL_ROWS:][:N_QUERIES]
    model: Any = dslp.KNORAU(pool, space="standard") if method == "KNORAU" else dslp.LocalStackingClassifier(pool)
    model.fit(X[-300:], y[-300:]).predict(queries[:9])  # load the kernels before any clock starts
    start = time.process_time()
    model.fit(X[-n_rows:], y[-n_rows:])
    fitted = time.process_time()
    accuracy = float(np.mean(model.predict(queries) == truth))
    times = {"fit_seconds": fitted - start, "predict_seconds": time.process_time() - fitted}
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return times | {"peak_mebibytes": peak, "accuracy": accuracy, "k": model.k_}


def cost() -> Iterator[dict[str, Any]]:
    """Three classes, 20 features, and trees as members. Times are processor seconds."""
    context = get_context("forkserver")
    context.set_forkserver_preload(["benchmarks.stacking_rivals", __name__])
    for kind, n_rows, n_members in SIZES:
        for method in ("local stacking", "KNORAU"):
            with ProcessPoolExecutor(1, context) as process:
                measured = process.submit(_measure, method, kind, n_rows, n_members).result()
            yield {"pool": kind, "rows": n_rows, "members": n_members, "method": method} | measured
