"""Seeded checks of what must hold for any data."""

import pickle
import subprocess
import sys
import tracemalloc
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy

import textstat as ts


def experiment(seed, n=36):
    rng = np.random.default_rng(seed)
    cell = np.r_[np.arange(12) % 6, rng.integers(0, 6, n - 12)]
    x, z = rng.integers(-400, 400, (2, n)) / 8  # eighths, so that adding an offset is exact
    y = np.round(8 * (cell + x / 20 + rng.normal(size=n))) / 8
    a, b = np.array(["p", "q"])[cell % 2], np.array(["u", "v", "w"])[cell // 2]
    return pd.DataFrame({"y": y, "x": x, "z": z, "a": a, "b": b})


ANALYSES = {
    "one-way": lambda d: ts.one_way(d, y="y", by="b"),
    "two-way": lambda d: ts.two_way(d, y="y", by=("a", "b")),
    "type three": lambda d: ts.two_way(d, y="y", by=("a", "b"), ss_type=3),
    "simple": lambda d: ts.simple_regression("x", "y", d),
    "quintic": lambda d: ts.polynomial_regression("x", "y", 5, d),
    "multiple": lambda d: ts.multiple_regression(["x", "z"], "y", d),
    "formula": lambda d: ts.lm("y ~ x + a * b", d),
}
each_analysis = pytest.mark.parametrize("analyse", ANALYSES.values(), ids=ANALYSES)


def ratios(fit):
    return [row.f for row in fit.table.terms]


@each_analysis
@pytest.mark.parametrize(("offset", "unit"), [(2.0**40, 1), (0, 1e-25), (0, 1e25), (2e3, -3)])
def test_f_and_residuals_do_not_depend_on_units_or_origin(analyse, offset, unit):
    for seed in range(3):
        data = experiment(seed)
        moved = data.assign(**{name: (data[name] + offset) * unit for name in "xyz"})
        fit, other = analyse(data), analyse(moved)
        assert ratios(other) == pytest.approx(ratios(fit), rel=1e-11)
        assert other.residuals / unit == pytest.approx(fit.residuals, abs=1e-11)


@each_analysis
def test_the_order_of_rows_and_so_of_levels_does_not_matter(analyse):
    data = experiment(4)
    assert ratios(analyse(data.sample(frac=1, random_state=1))) == pytest.approx(
        ratios(analyse(data)), rel=1e-11
    )


@each_analysis
def test_a_fit_is_frozen_and_can_be_stored(analyse):
    data = experiment(5)
    columns = {name: data[name].to_numpy(copy=True) for name in data}
    fit, expected = analyse(columns), analyse(data)
    for values in columns.values():
        values[:] = values[0]
    assert repr(fit) == repr(pickle.loads(pickle.dumps(fit))) == repr(expected)
    assert (fit.fitted + fit.residuals) == pytest.approx(data["y"].to_numpy())
    assert np.square(fit.residuals).sum() == pytest.approx(fit.table.error.ss)
    if hasattr(fit, "anova"):
        assert repr(fit.anova(3)) == repr(expected.anova(3))
    with pytest.raises(AttributeError):
        fit.table = None
    with pytest.raises(ValueError, match="read-only"):
        fit.residuals[0] = 0


@pytest.mark.parametrize("ss_type", [1, 2, 3])
@pytest.mark.parametrize("formula", ["y ~ a * b", "y ~ C(a, contr.sum) * C(b, contr.helmert)"])
def test_two_way_is_a_regression_whatever_the_coding(ss_type, formula):
    data = experiment(6)
    direct = ts.two_way(data, y="y", by=("a", "b"), ss_type=ss_type)
    assert [row.f for row in ts.lm(formula, data).anova(ss_type).terms] == pytest.approx(
        ratios(direct)
    )


def exact_coefficients(columns, y):
    x = sympy.Matrix([[1, *map(Fraction, row)] for row in columns])
    return [float(b) for b in (x.T * x).LUsolve(x.T * sympy.Matrix([*map(Fraction, y)]))]


def test_a_quintic_in_calendar_year_is_solved():
    year, y = range(1990, 2021), np.random.default_rng(7).normal(size=31)
    expected = exact_coefficients([[t**k for k in range(1, 6)] for t in year], y)
    assert ts.polynomial_regression(year, y, 5).coef == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("gap", [1e-2, 1e-4, 1e-6, 1e-8])
@pytest.mark.parametrize("copies", [1, 200])
def test_ill_conditioned_predictors_are_solved(gap, copies):
    rng = np.random.default_rng(8)
    x = 50 + rng.normal(size=(20, 1)) + gap * rng.normal(size=(20, 3))
    y = x.sum(axis=1) + rng.normal(size=20)
    fit = ts.multiple_regression(np.tile(x, (copies, 1)), np.tile(y, copies))
    assert fit.coef == pytest.approx(exact_coefficients(x, y), rel=1e-9)
    assert sum(row.ss for row in fit.anova(1).terms) + fit.table.error.ss == pytest.approx(
        copies * 20 * y.var(), rel=1e-11
    )


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("n", [5, 3000])
def test_rounding_noise_never_becomes_a_p_value(dtype, n):
    rng = np.random.default_rng(9)
    for scale in 1e-6, 0.1, 1e7:
        x, z = rng.normal(3, 1, (2, n))
        with pytest.warns(ts.DataWarning, match="perfect fit"):
            line = ts.simple_regression(x.astype(dtype), (scale * (0.7 - x / 3)).astype(dtype))
        with pytest.warns(ts.DataWarning, match="perfect fit"):
            table = ts.two_way((scale * (x[:4, None] + z[:3])).astype(dtype))
        assert np.isnan([*line.p_values, *ratios(line), *ratios(table)]).all()
        with pytest.raises(ts.DataError, match="collinear: x3 = "):
            ts.multiple_regression(np.c_[x, z, scale * (x - z / 7)].astype(dtype), np.sin(x))


def test_tests_hold_their_level_and_intervals_their_coverage():
    """A simulation of 1,500 experiments. Each share must be within 3.5 standard errors of 10%."""
    rng, data, misses = np.random.default_rng(10), experiment(10, n=16), []
    columns = {name: data[name].to_numpy() for name in data}
    for _ in range(1500):
        columns["y"], new = rng.normal(size=16), rng.normal()
        one = ts.one_way(columns, y="y", by="b", alpha=0.1)
        two = [ts.two_way(columns, "y", ("a", "b"), ss_type=k, alpha=0.1) for k in (2, 3)]
        line = ts.simple_regression("x", "y", columns, alpha=0.1)
        plane = ts.multiple_regression(["x", "z"], "y", columns, alpha=0.1)
        tables = [one.table, two[0].table, two[1].table, line.table, plane.table, plane.anova()]
        tables.append(ts.compare_models(line, plane))
        intervals = [(one.interval("u", "v"), 0), (line.slope_interval(), 0)]
        intervals += [(plane.mean_interval([9, 60]), 0), (plane.prediction_interval([9, 60]), new)]
        intervals += [(one.compare(m), 0) for m in ("tukey", "bonferroni", "scheffe")]
        misses.append(
            [row.reject for table in tables for row in table.terms]
            + [np.any((found.lower > true) | (found.upper < true)) for found, true in intervals]
        )
    shares, allowed = np.mean(misses, axis=0), 3.5 * np.sqrt(0.09 / 1500)
    assert shares[:-2] == pytest.approx(0.1, abs=allowed)
    assert (shares[-2:] <= shares[-3]).all()  # Bonferroni and Scheffé are conservative


def test_large_levels_give_the_sums_of_their_definitions():
    rng = np.random.default_rng(13)
    samples = [rng.normal(j, 2, size) for j, size in enumerate([50_000, 1, 30_000])]
    fit = ts.one_way(samples)
    assert fit.means == pytest.approx([sample.mean() for sample in samples], rel=1e-12)
    assert fit.within == pytest.approx(
        [len(sample) * sample.var() for sample in samples], rel=1e-12
    )
    assert ts.simulate_one_way([0, 9], 30_000, experiments=2, seed=0).means[1] == pytest.approx(
        [0, 9], abs=0.03
    )


@pytest.mark.parametrize("offset", [0, 2**45])
def test_a_long_level_keeps_its_digits_when_every_64th_value_is_far_out(offset):
    """Those are the values from which the rough mean is taken. Whole numbers sum exactly."""
    samples = np.random.default_rng(14).integers(0, 9, (2, 70_001))
    samples[0, ::64] += 10**6
    exact = [
        Fraction(len(v) * sum(x * x for x in v) - sum(v) ** 2, len(v)) for v in samples.tolist()
    ]
    fit = ts.one_way(list(samples + offset))
    assert fit.within == pytest.approx([*map(float, exact)], rel=1e-13)
    difference = Fraction(int(samples[0].sum() - samples[1].sum()), 70_001)
    assert fit.effects[0] - fit.effects[1] == pytest.approx(float(difference), rel=1e-13)


@pytest.mark.parametrize("dtype", [np.int8, np.int64])
@pytest.mark.parametrize("labels", [[3, 1, 2], range(-100, 101), [1, 5, 2]])
@pytest.mark.parametrize("last", [1, 4, 127])
def test_a_long_column_of_whole_labels_is_coded_in_order_of_appearance(dtype, labels, last):
    rng = np.random.default_rng(15)
    by = np.append(rng.choice(labels, 20_000), last).astype(dtype)
    fit = ts.one_way({"y": rng.normal(size=len(by)), "g": by}, y="y", by="g")
    assert fit.levels == tuple(dict.fromkeys(by.tolist()))
    assert np.take(fit.levels, fit.codes).tolist() == by.tolist()


@pytest.mark.parametrize(
    ("samples", "f"),
    [
        ([[0, 1e-80, 3e-80], [1e80, 2e80, 4e80]], (7 / 3) ** 2 / (7 / 9)),
        ([np.float32([1, 2, 3]), [100.000001, 100.000002, 100.000004]], 98**2 / (1 / 3)),
    ],
)
def test_welch_where_one_variance_is_negligible_is_a_one_sample_t_test(samples, f):
    assert ts.welch(ts.one_way(samples)).statistic == pytest.approx(f)


@pytest.mark.parametrize("x", [[[1, 2], 2, 3, 4], [["a"], ["b"], ["a"], ["b"]]])
def test_lists_in_the_cells_of_a_column_are_refused(x):
    with pytest.raises(ts.DataError, match="^x "):
        ts.lm("y ~ x", pd.DataFrame({"y": [1, 3, 2, 5], "x": x}))


def test_simulated_experiments_are_those_that_one_way_would_analyse():
    runs = ts.simulate_one_way([1, 2, 4], [3, 4, 5], sigma=2, experiments=4000, seed=3)
    draws = np.repeat([1, 2, 4], [3, 4, 5]) + 2 * np.random.default_rng(3).normal(size=(4000, 12))
    for i in 0, 3999:
        fit = ts.one_way(np.split(draws[i], [3, 7]))
        assert [runs.p_value[i], *runs.means[i]] == pytest.approx(
            [fit.table.terms[0].p_value, *fit.means]
        )


def test_permutation_p_value_against_a_count_by_hand():
    """Of the 20 ways to split six values in threes, this one and its mirror are the extremes."""
    test = ts.permutation_test(ts.one_way([[0.1, 0.2, 0.3], [0.4, 0.5, 0.7]]), 40_000)
    assert test.p_value == pytest.approx(2 / 20, abs=0.005)


def test_permutation_test_holds_its_level_on_skewed_data():
    rng = np.random.default_rng(11)
    fits = (ts.one_way(list(rng.lognormal(size=(3, 4))), alpha=0.1) for _ in range(1500))
    share = np.mean([ts.permutation_test(fit, 99, seed=rng).reject for fit in fits])
    assert share == pytest.approx(0.1, abs=0.027)


@pytest.mark.parametrize("gap", [1, 1e-3, 1e-7])
def test_memory_stays_within_three_times_the_input(gap):
    rng = np.random.default_rng(12)
    x, y = rng.normal(size=(300_000, 1)) + gap * rng.normal(size=(300_000, 3)), rng.random(300_000)
    tracemalloc.start()
    ts.multiple_regression(x, y).anova()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * (x.nbytes + y.nbytes)


def test_an_analysis_of_arrays_loads_no_heavy_library():
    code = (
        "import sys, textstat as ts; x, y = [1, 2, 3, 5], [2, 1, 5, 9];"
        "print(ts.one_way([x, y]).compare(), ts.two_way([x, y]), ts.polynomial_regression(x, y));"
        "print([m for m in ('pandas', 'sympy', 'matplotlib', 'scipy.stats') if m in sys.modules])"
    )
    output = subprocess.check_output([sys.executable, "-X", "utf8", "-c", code], encoding="utf-8")
    assert output.splitlines()[-1] == "[]"
