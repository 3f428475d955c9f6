"""Freeze this release's signatures and a fitted sample of every estimator: `python nbs/checks/store_models.py`."""

import gzip
import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import sklearn
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import NearestNeighbors
from suite import CLASSIFIERS, SELECTORS, problem, public_signatures, small

import dslp


def cases():
    """Each classifier with its defaults, and variants that reach every kind of stored pool, space and search."""
    X, y = problem(80)
    frame = pd.DataFrame(X, columns=list("abcd")).assign(city=["Oslo", "Lima"] * 40)
    days = pd.date_range("2020-01-01", periods=20).repeat(4)[np.random.default_rng(0).permutation(80)]
    raw = frame.assign(day=days, written=days.astype(str), name=[f"row {row}" for row in range(80)])
    raw = raw.assign(count=["?", "1", "2", "3"] * 20, flag=y == 0, size=pd.Categorical([1, 2, None, 3] * 20))
    local = dslp.LocalPool(strategy=2).fit(X[:30], y[:30])
    found = {kind.__name__: (small(kind), X if kind in SELECTORS else frame) for kind in CLASSIFIERS}
    found |= {
        "lines, out of fold": (dslp.KNORAU([LogisticRegression(C=c) for c in (0.1, 1)], voting="soft"), X),
        "plain members": (dslp.LCA({"bayes": GaussianNB(), "line": LogisticRegression()}, safe_k=3), X),
        "regions": (small(dslp.OLA, per_class=True, noise_editing=True, neighbors=NearestNeighbors()), X),
        "reach": (dslp.DSLPClassifier(reach=5, space="standard"), frame),
        "reach, all rows": (dslp.DSLPClassifier(reach=5, selector=dslp.KNOP()), X),
        "LocalPool": (dslp.KNORAE(dslp.LocalPool().fit(frame, y)), frame),
        "LocalPool, soft": (dslp.APriori(local, voting="soft"), X),
        "SGH": (dslp.OLA(dslp.SGH().fit(X, y)), X),
        "fitted forest": (dslp.OLA(RandomForestClassifier(3, random_state=0).fit(X[:20], y[:20])), X),
        "raw, default pool": (dslp.KNORAU(space="standard", random_state=0), raw),
        "raw, local pool": (dslp.DSLPClassifier(space="standard"), raw),
        "raw, forest": (dslp.DSLPForest(n_partitions=10, random_state=0), raw),
        "default members": (dslp.KNORAU(dict(list(dslp.AutoDES.default_members().items())[1:4]), random_state=0), raw),
    }
    return {name: (model, data, y) for name, (model, data) in found.items()}


def samples():
    """Each case's name, fitted model, queries and answers, and a dict of what else it knew and said."""
    for name, (model, X, y) in cases().items():
        model, queries = model.fit(X[:60], y[:60]), X[60:]
        lines = model.explain(queries).to_frame().query("query < 3").to_dict("list")
        more = {"training": (X[:60], y[:60]), "labels": model.predict(queries), "lines": lines}
        yield name, model, queries, model.predict_proba(queries), more | {"options": list(model.get_params(False))}


if __name__ == "__main__":
    stem = Path(__file__).parent / "stored" / f"dslp-{dslp.__version__}"
    content = pickle.dumps(list(samples()))
    with gzip.open(f"{stem}_sklearn-{sklearn.__version__}_full.pickle.gz", "xb") as file:  # never over an old sample
        file.write(content)
    with open(f"{stem}_signatures.json", "x", encoding="utf-8") as file:
        lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in public_signatures().items()]
        file.write("{\n" + ",\n".join(lines) + "\n}\n")
