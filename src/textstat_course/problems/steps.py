"""Steps that several problems ask for, each with its usual mistakes."""

import math
from collections.abc import Iterable

import numpy as np

from textstat_course.authoring import Mistakes, Problem
from textstat_course.tolerance import TABLE

WRONG_DF = "Wrong degrees of freedom"
DF_A = "The degrees of freedom of the factor being tested."
DF_E = "The error's degrees of freedom."
OTHER_ALPHA = "The table for another α"
OTHER_REGION = "The other factor's rejection region"
SWAPPED = "Regression and residual sums swapped"
GAP = "?"
SOURCES = ["Source", "Sum of squares", "Degrees of freedom", "Mean square", "F ratio"]


def pick_alpha(rng: np.random.Generator) -> float:
    """Draw a significance level that printed tables have."""
    return float(rng.choice([0.05, 0.05, 0.01]))


def _other_alpha(problem: Problem) -> float:
    return 0.01 if problem.values["alpha"] == 0.05 else 0.05


def effects(rng: np.random.Generator, shape: int | tuple[int, ...], size: float) -> np.ndarray:
    """Draw effects, which are absent for some students so that conclusions differ."""
    return rng.normal(0, size, shape) * (rng.random() < 0.65)


def fixed(values: Iterable[float], decimals: int) -> list[str]:
    """Write a table's numbers with the same number of decimals."""
    return [f"{value:.{decimals}f}" for value in values]


def with_exact_means(draws: np.ndarray) -> np.ndarray:
    """Round to whole numbers whose means down the first axis have at most two decimals.

    In ΣX² − nX̄², the rounding of a mean would swamp the answer of a student who is right.
    """
    values, step = draws.round().astype(int), len(draws) // math.gcd(len(draws), 100)
    values[-1] -= (values.sum(axis=0) + step // 2) % step - step // 2
    return values


def ask_total(problem: Problem, name: str, ask: str, terms: np.ndarray, symbol: str) -> None:
    """Ask for a total that several later steps use, so that a slip in it costs once."""
    rule = " + ".join(map(str, terms))
    problem.number(name, ask, rule=rule, symbol=symbol, within=0, marks=0.5)


def ask_total_ss(problem: Problem, value: float) -> None:
    """Ask for S_T by its shortcut, from the steps `squares`, `T` and `n`."""
    ask, mistakes = "The total sum of squares.", {"Correction term left out": "squares"}
    problem.number("S_T", ask, value, rule="squares - T**2 / n", mistakes=mistakes)


def f_ratio(problem: Problem, name: str, row: str, also: Mistakes | None = None) -> None:
    """Ask for the F ratio of a row, whose steps end in `row`: S_A, df_A and MS_A for "A"."""
    mistakes = {
        "F ratio upside down": f"MS_E / MS_{row}",
        "Sums of squares for mean squares": f"S_{row} / S_E",
        **(also or {}),
    }
    tested = "the interaction" if row == "AB" else f"factor {row}"
    ask = "The F ratio." if name == "F" else f"The F ratio for {tested}."
    problem.number(name, ask, rule=f"MS_{row} / MS_E", mistakes=mistakes)
    problem.require(0.2 < problem.values[name] < 60, "F is extreme")


def f_test(
    problem: Problem,
    f: str,
    df: tuple[str, str],
    hypothesis: str,
    suffix: str = "",
    also: Mistakes | None = None,
) -> bool:
    """Ask for the critical value of the step `f` and for the decision, which is returned."""
    m, n = df
    mistakes = {
        "The lower quantile": f"f_upper(1 - alpha, {m}, {n})",
        "α/2 for α": f"f_upper(alpha / 2, {m}, {n})",
        OTHER_ALPHA: f"f_upper({_other_alpha(problem)}, {m}, {n})",
        "Degrees of freedom swapped": f"f_upper(alpha, {n}, {m})",
        **(also or {}),
    }
    critical = f"critical{suffix}"
    problem.number(
        critical,
        f"The critical value for testing {hypothesis}.",
        rule=f"f_upper(alpha, {m}, {n})",
        within=TABLE,
        mistakes=mistakes,
    )
    return problem.decision(f"reject{suffix}", f"Do you reject {hypothesis}?", f, critical)


def t_quantile(problem: Problem, df: str, wrong_df: str) -> None:
    """Ask for the quantile of a two-sided t test or interval."""
    mistakes = {
        "α for α/2": f"t_upper(alpha, {df})",
        "The lower quantile": f"-t_upper(alpha / 2, {df})",
        OTHER_ALPHA: f"t_upper({_other_alpha(problem)} / 2, {df})",
        "The normal quantile for t": "t_upper(alpha / 2, 1000000)",
        WRONG_DF: f"t_upper(alpha / 2, {wrong_df})",
    }
    problem.number(
        "quantile",
        "The quantile that you need from the tables.",
        rule=f"t_upper(alpha / 2, {df})",
        within=TABLE,
        mistakes=mistakes,
    )


def limits(problem: Problem, estimate: str, half_width: str, mistakes: Mistakes) -> None:
    """Ask for an interval's half-width, by the rule given, and then for its limits."""
    ask = "The half-width of the interval: the amount after the ± sign."
    problem.number("half_width", ask, rule=half_width, mistakes=mistakes, marks=2)
    scale = problem.values["half_width"]
    for name, sign in (("lower", "-"), ("upper", "+")):
        rule = f"{estimate} {sign} half_width"
        problem.number(name, f"The interval's {name} limit.", rule=rule, scale=scale, marks=0.5)


def slope_interval(problem: Problem) -> None:
    """Ask for the interval for the slope of a line."""
    mistakes = {"Square root left out": "quantile * sigma2 / sqrt(S_xx)"}
    limits(problem, "b", "quantile * sqrt(sigma2 / S_xx)", mistakes)


def interval_at_a_point(
    problem: Problem, individual: bool, leverage: str, also: Mistakes | None = None
) -> None:
    """Ask which interval the question calls for, and then for that interval."""
    kinds = ["A confidence interval for the mean response.", "A prediction interval."]
    confusion = ["An individual's interval for the mean", "The mean's interval for an individual"]
    roots = [leverage, f"1 + {leverage}"]
    why = [
        "The question is about an average, so only the error in the fitted value counts.",
        "The question is about one new observation, which has an error of its own.",
    ]
    problem.choice(
        "interval",
        "Which interval answers the question?",
        kinds[individual],
        {kinds[not individual]: confusion[individual]},
        why[individual],
    )
    mistakes = {
        confusion[individual]: f"quantile * sqrt(sigma2 * ({roots[not individual]}))",
        "Square root left out": f"quantile * sigma2 * sqrt({roots[individual]})",
        **(also or {}),
    }
    limits(problem, "estimate", f"quantile * sqrt(sigma2 * ({roots[individual]}))", mistakes)
