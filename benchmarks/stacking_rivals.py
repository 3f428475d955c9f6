"""Every way of combining a case's members. Each gives `[test row, class]` probabilities, or numbers."""

import inspect
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from deskit.des.dewsi import DEWSI
from deskit.des.dewsu import DEWSU
from deskit.des.lwseu import LWSEU
from desReg.des.DESRegression import DESRegression
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import RandomForestClassifier, StackingClassifier, StackingRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import NearestNeighbors

import dslp
from benchmarks.stacking_pools import Case

NUDGE = 1e-9  # tells a test row from its copy in the selection set, on which members said something else
RULES = [
    kind
    for kind in map(partial(getattr, dslp), dslp.__all__)
    if inspect.isclass(kind) and issubclass(kind, dslp.Selector) and kind not in (dslp.Selector, dslp.DynamicSelector)
]


class Replay(BaseEstimator):
    """A fitted member that repeats its stored outputs."""

    def __init__(self, places: dict[bytes, int], outputs: Any) -> None:
        self.places, self.outputs, self.fitted_ = places, outputs, True

    def fit(self, X: Any, y: Any) -> "Replay":
        return self

    def said(self, X: Any) -> Any:
        return self.outputs[[self.places[row.tobytes()] for row in np.asarray(X)]]


class ReplayedNumbers(RegressorMixin, Replay):
    def predict(self, X: Any) -> Any:
        return self.said(X)


class ReplayedShares(ClassifierMixin, Replay):
    @property
    def classes_(self) -> Any:
        return np.arange(self.outputs.shape[1])

    def predict_proba(self, X: Any) -> Any:
        return self.said(X)

    def predict(self, X: Any) -> Any:
        return self.said(X).argmax(axis=1)


def members(case: Case) -> list[tuple[str, Any]]:
    """The case's members, by name."""
    places = {row.tobytes(): place for place, row in enumerate(np.vstack([case.selection.X, case.test.X + NUDGE]))}
    outputs = np.concatenate([case.selection.outputs, case.test.outputs])
    kind = ReplayedShares if outputs.ndim == 3 else ReplayedNumbers
    return [(f"member {number}", kind(places, outputs[:, number])) for number in range(outputs.shape[1])]


def answers(model: Any, case: Case) -> Any:
    """Fit a model on the selection set, and answer the test rows."""
    model.fit(case.selection.X, case.selection.y)
    if case.test.outputs.ndim == 2:
        return model.predict(case.test.X + NUDGE)
    shares = np.zeros(case.test.outputs.shape[::2])
    shares[:, model.classes_] = model.predict_proba(case.test.X + NUDGE)
    return shares


def _deskit(rule: Any, case: Case) -> Any:
    task, metric = ("classification", "log_loss") if case.test.outputs.ndim == 3 else ("regression", "mae")
    router = rule(task) if rule is LWSEU else rule(task, metric=metric)
    known, asked = (dict(enumerate(part.outputs.swapaxes(0, 1))) for part in (case.selection, case.test))
    router.fit(case.selection.X, case.selection.y, known)
    return router.predict(case.test.X, asked)


class QuickDESReg(DESRegression):
    """DESReg with one index for all queries. It would build one for each, to find the same neighbours."""

    def _competence_region_knn(self, instance: Any) -> tuple[Any, Any]:
        distances, rows = self.index.kneighbors(instance)
        return rows[0], distances[0]


def _desreg(case: Case) -> Any:
    model = QuickDESReg([DummyRegressor()], 2, 0, DSEL_perc=1.0, n_jobs=1).fit(case.selection.X, case.selection.y)
    model.regressors_list_ = [member for _, member in members(case)]  # in place of the bags that it trains
    model.n_regressors_, model.index = len(model.regressors_list_), NearestNeighbors().fit(case.selection.X)
    return np.ravel(model.predict(case.test.X + NUDGE))


def _best_member(case: Case) -> Any:
    outputs, y = case.selection.outputs, case.selection.y[:, None]
    losses = (outputs - y) ** 2 if outputs.ndim == 2 else outputs.argmax(axis=2) != y
    return case.test.outputs[:, losses.mean(axis=0).argmin()]


def rivals(case: Case, *, every_rule: bool) -> Iterator[tuple[str, Callable[[], Any]]]:
    """Each rival's name and its work. `every_rule` adds forest stacking and all of dslp's rules, voting softly."""
    pool, models = members(case), {}
    if case.test.outputs.ndim == 2:
        models["stacking"] = StackingRegressor(pool, cv="prefit")
        models |= {f"DynamicRegressor, {rule}": dslp.DynamicRegressor(pool, rule=rule) for rule in ("ds", "dw", "dws")}
        yield "DESReg", partial(_desreg, case)
    else:
        finals = {"": LogisticRegression(max_iter=1000)}
        finals |= {" by a forest": RandomForestClassifier(random_state=0)} if every_rule else {}
        for name, final in finals.items():
            models[f"stacking{name}"] = StackingClassifier(pool, final, cv="prefit")
            models[f"stacking{name}, with X"] = StackingClassifier(pool, final, cv="prefit", passthrough=True)
        for kind in RULES if every_rule else [dslp.KNORAU]:
            models[kind.__name__] = kind(pool, voting="soft", random_state=0)
    yield from ((name, partial(answers, model, case)) for name, model in models.items())
    yield from ((f"deskit {rule.__name__}", partial(_deskit, rule, case)) for rule in (DEWSU, DEWSI, LWSEU))
    yield "vote", partial(np.mean, case.test.outputs, axis=1)
    yield "best member", partial(_best_member, case)
    yield from ((name, partial(np.asarray, said)) for name, said in case.references.items())
