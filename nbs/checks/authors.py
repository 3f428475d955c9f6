"""Set our answers beside those stored from the authors' code. parity_authors.ipynb says how they were made."""

from pathlib import Path

import numpy as np
import pandas as pd

import dslp

STORED = dict(np.load(Path(__file__).parent / "stored" / "authors.npz"))
TWO_CLASSES, MORE_CLASSES = ["two", "rare", "wide"], ["three", "five"]


class Linear:
    """A fitted member, from its stored `[class, feature + 1]` weights."""

    def __init__(self, weights):
        self.weights, self.classes_ = weights.astype(float), np.arange(len(weights))

    def predict(self, X):
        return (X @ self.weights[:, :-1].T + self.weights[:, -1]).argmax(axis=1)


def problem(name):
    """The members, rows, classes and queries of one stored problem."""
    X, queries = (STORED[f"{name}/{part}"].astype(float) for part in ("X", "queries"))
    return [Linear(weights) for weights in STORED[f"{name}/members"]], X, STORED[f"{name}/y"].astype(int), queries


def _pairings(pool):
    """For each line of the table: their stored answers, and our estimator."""
    return {
        'SGH(centroids="closest")': ("SGH", dslp.SGH(centroids="closest")),
        "SGH()": ("SGH", dslp.SGH()),
        'OLP(variant="authors")': ("OLP", dslp.OLP(variant="authors")),
        "OLP()": ("OLP", dslp.OLP()),
        **{
            f'LORDS(hardness="{measure}")': (f"LORDS {measure}", dslp.LORDS(pool, hardness=measure))
            for measure in ("kdn", "kdni", "lsc", "lsci")
        },
        "OLPPlusPlus()": ("OLP++", dslp.OLPPlusPlus(random_state=0)),
        "OLPPlusPlus(n_trees=3, n_levels=3)": ("OLP++ forest", dslp.OLPPlusPlus(n_trees=3, n_levels=3, random_state=0)),
        "FHDES(), on our scale": ("FH-DES", dslp.FHDES(pool)),
        "FHDES(), on the batch's scale": ("FH-DES batch", dslp.FHDES(pool)),
        'DESAS(ties="first")': ("DES-AS", dslp.DESAS(pool[:7], ties="first")),
        "DESAS()": ("DES-AS", dslp.DESAS(pool[:7])),
    }


def agreement():
    """The percentage of equal labels, for each estimator and problem. For SGH, all of a query's members must agree."""
    table = {}
    for name in TWO_CLASSES + MORE_CLASSES:
        (pool, X, y, queries), table[name] = problem(name), {}
        for line, (key, model) in _pairings(pool).items():
            if (theirs := STORED.get(f"{name}/{key}")) is not None:
                model.fit(X, y)
                ours = (model.predict_members if key == "SGH" else model.predict)(queries[: len(theirs)])
                table[name][line] = 100 * np.mean([np.array_equal(*pair) for pair in zip(ours, theirs, strict=True)])
    return pd.DataFrame(table)
