import io
import sys
import threading
import time
from contextlib import redirect_stdout
from functools import partial

import numpy as np
import pytest
import right_answers as right
from scipy.optimize import minimize
from scipy.spatial.distance import cdist

import helpers as h
from helpers.exercises import trials
from helpers.exercises.catalogue import EXERCISES
from helpers.exercises.diagnosis import known
from helpers.exercises.diagnosis.evidence import Evidence

MISTAKES = [(exercise, mistake) for exercise in EXERCISES.values() for mistake in exercise.mistakes]


@pytest.mark.parametrize("name", EXERCISES)
def test_an_independent_right_answer_passes_on_any_seed(name):
    """This also tests each textbook function, which is the answer, against an oracle."""
    for seed in range(4):
        result = h.check(name, getattr(right, name), seed)
        assert result.passed and result and "right on all" in result.message, result


@pytest.mark.parametrize(
    ("exercise", "mistake"), MISTAKES, ids=[f"{e.name}: {m.name}" for e, m in MISTAKES]
)
def test_each_mistake_gets_its_own_diagnosis_and_no_other(exercise, mistake):
    result = h.check(exercise, partial(mistake.function))  # without a source to repair
    if mistake.excused:
        assert result.passed and "Right by your sheet" in result.message
        assert mistake.name in result.message and result.mistake is None
        return
    assert not result.passed and result.mistake == mistake.name
    calls = trials.try_cases(exercise, mistake.function, exercise.cases(np.random.default_rng(0)))
    exact = list(known.exact_mistakes(Evidence(exercise, mistake.function, calls)))
    assert exact == ([mistake.cause] if mistake.exact else [])


def vote(X, labels, queries, k):
    return np.sign(labels[np.argsort(cdist(queries, X))[:, :k]].sum(axis=1))


def no_backtracking(tree, points, queries):
    def leaf(node, q):
        return (
            leaf(node[2] if q[node[0]] <= node[1] else node[3], q) if type(node) is tuple else node
        )

    return [leaf(tree, q) for q in queries]


def by_inverse(x, y, x_new, degree):
    Phi = np.vander(x, degree + 1)
    return np.polyval(np.linalg.inv(Phi.T @ Phi) @ Phi.T @ y, x_new)


def guarded_mean(X, y, X_new, sigma):
    K = np.exp(-(cdist(X_new, X) ** 2) / (2 * sigma**2))
    return K @ y / (K.sum(axis=1) + 1e-12)


@pytest.mark.parametrize(
    ("name", "attempt", "diagnosis"),
    [
        ("ridge", lambda X, y, t: np.linalg.inv(X.T @ X + t) @ X.T @ y, "every entry"),
        ("gaussian_kernel", lambda A, B, s: np.exp(-(cdist(A, B) ** 2) / s**2), "factor 2"),
        ("gaussian_kernel", lambda A, B, s: np.exp(-cdist(A, B) / 2 / s**2), "not squared"),
        ("nadaraya_watson", guarded_mean, "0/0"),
        ("years", lambda cost: cost**0.5, "root of the halved"),
        (
            "halved_mse",
            lambda X, y, w: np.mean((X @ w[:-1, None] + w[-1] - y) ** 2) / 2,
            "broadcast",
        ),
        (
            "gradient",
            lambda X, y, w, a: right.gradient(X, y, w, 0) + a * w / len(y),
            "bias is penalised",
        ),
        ("gradient", lambda X, y, w, a: right.gradient(X, y, w, 0) + a * np.r_[w[:-1], 0], "1/n"),
        (
            "conditional_mean",
            lambda x, y, q: y.mean() + np.cov(x, y)[0, 1] / x.var() * (q - x.mean()),
            "n − 1",
        ),
        ("polynomial", lambda x, y, q, d: np.polyval(np.polyfit(x, y, d), q), "raw monomials"),
        ("polynomial", by_inverse, "raw monomials"),
        ("fill_weights", lambda x, y: np.polyval(np.polyfit(x, y, 1), x[y == -1]), "−1 rows"),
        ("sine_features", lambda x, n: [[np.sin(2 * i * v) for i in range(n)] for v in x], "2·i·x"),
        (
            "parity_features",
            lambda x: [
                np.prod([v for i, v in enumerate(x) if s >> i & 1]) for s in range(2 ** len(x))
            ],
            "bit-mask",
        ),
        ("tree_search", no_backtracking, "no backtracking"),
    ],
)
def test_mistakes_as_students_write_them_are_named(name, attempt, diagnosis):
    result = h.check(name, attempt)
    assert diagnosis in (result.mistake or ""), result


@pytest.mark.parametrize("name", [name for name, e in EXERCISES.items() if not e.read])
def test_an_unknown_mistake_fails_without_a_false_diagnosis(name):
    result = h.check(name, lambda *a: trials.as_numbers(EXERCISES[name].answer(*a)) * 3.7 + 1.3)
    assert result.status == "failed" and result.mistake is None
    assert "expected = " in result.message and "returned = " in result.message


def test_any_optimum_passes_where_there_are_many():
    def from_above(X, y):
        return minimize(lambda w: abs(y - X @ w).sum(), [3, 1], method="Nelder-Mead", tol=1e-10).x

    assert h.check("least_absolute", from_above).passed


def test_an_untouched_stub_is_not_an_attempt():
    def raises(X, y, tau):
        raise NotImplementedError

    def empty(X, y, tau):
        """Nothing yet."""

    for stub in raises, empty:
        assert repr(h.check("ridge", stub)) == "○ ridge: not attempted yet."


def test_an_exception_shows_the_students_own_line_as_text():
    def attempt(X, y, tau):
        return np.linalg.solve(X, "<script>")

    result = h.check("ridge", attempt)
    assert 'return np.linalg.solve(X, "<script>")' in result.message and result.mistake is None
    assert "<script>" not in result._repr_html_() and "&lt;script&gt;" in result._repr_html_()


def changes_its_argument(X, y, tau):
    w = right.ridge(X, y, tau)
    y -= 1
    return w


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (changes_its_argument, "changed its argument y"),
        (lambda X, y, tau: np.outer(X[0], X[0]), "shape (2, 2), but (2,) is expected"),
        (lambda X, y, tau: X[0] * np.nan, "NaN"),
        (lambda X, y, tau: print("hello"), "returned None"),
        (lambda X, y, tau: print("hello"), "printed:\nhello"),
        (lambda X, y, tau: "weights", "returned a str"),
        (lambda X, y: y, "TypeError"),
        (lambda X, y, tau: sys.exit(), "raised SystemExit"),
    ],
)
def test_other_faults_get_a_plain_message(attempt, message):
    result = h.check("ridge", attempt)
    assert not result.passed and message in result.message


def test_a_vote_that_is_right_for_odd_k_is_right_by_the_sheet():
    result = h.check("classify_neighbors", vote)
    assert result.passed and "Right by your sheet" in result.message and "ties" in result.message


def test_feedback_prints_to_any_terminal():
    for encoding, mark in ("cp1252", "[x] ridge"), ("ascii", "tau added"), ("utf-8", "✗ ridge"):
        with redirect_stdout(io.TextIOWrapper(raw := io.BytesIO(), encoding)) as stream:
            print(
                h.check("ridge", lambda X, y, t: np.linalg.solve(X.T @ X + t, X.T @ y)), flush=True
            )
            assert mark in raw.getvalue().decode(stream.encoding)


def spins(cost):
    while True:
        try:
            while True:
                print(cost)
        except Exception:
            continue


@pytest.mark.parametrize("hangs", [spins, lambda cost: time.sleep(9999)])
def test_a_function_that_never_returns_is_stopped(hangs, monkeypatch):
    if hangs is not spins and sys.platform == "win32":
        pytest.skip("only a signal ends a sleep")
    monkeypatch.setattr(trials.run, "__defaults__", (0.2,))
    result = h.check("years", hangs)
    assert result.mistake == "it never returns" and "was stopped" in result.message


def test_it_is_stopped_in_another_thread_too(monkeypatch):
    monkeypatch.setattr(trials.run, "__defaults__", (0.2,))
    results = []
    thread = threading.Thread(target=lambda: results.append(h.check("years", spins)), daemon=True)
    thread.start()
    thread.join(60)
    assert results[0].mistake == "it never returns"


def test_a_tutor_declares_an_exercise_without_the_package():
    mean = h.Exercise("mean", lambda rng: [{"x": rng.random(n)} for n in (2, 5)], np.mean)
    assert h.check(mean, lambda x: sum(x) / len(x), rng=3).passed
    assert "n times too large" in h.check(mean, sum).mistake
    with pytest.raises(ValueError, match="its own answer fails"):
        h.check(h.Exercise("broken", mean.cases, lambda x: x[9]), np.mean)


def test_no_seed_gives_a_fit_without_a_unique_answer():
    for seed in range(2000):
        for case in EXERCISES["closed_form"].cases(np.random.default_rng(seed)):
            X = h.with_ones(case["X"])
            assert np.linalg.matrix_rank(X) == X.shape[1], seed
    assert h.check("closed_form", EXERCISES["closed_form"].answer, rng=69).passed
