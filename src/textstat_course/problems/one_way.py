"""Problems on one-way analysis of variance."""

from itertools import zip_longest

import numpy as np

import textstat as ts
from textstat_course.authoring import Problem
from textstat_course.problems.steps import (
    DF_A,
    DF_E,
    GAP,
    SOURCES,
    WRONG_DF,
    ask_total,
    ask_total_ss,
    effects,
    f_ratio,
    f_test,
    fixed,
    limits,
    pick_alpha,
    t_quantile,
    with_exact_means,
)


def compare_levels(rng: np.random.Generator) -> Problem:
    """The whole test, from raw data with unequal sizes."""
    sizes = rng.permutation([(3, 4, 5), (3, 3, 4), (4, 5, 6)][rng.integers(3)])
    means, alpha = rng.uniform(30, 60) + effects(rng, 3, 6), pick_alpha(rng)
    data = {
        f"Brand {j + 1}": with_exact_means(rng.normal(means[j], 3, size))
        for j, size in enumerate(sizes)
    }
    problem = Problem(
        "Do the brands differ?",
        "Batteries of three brands were run in the same torch, in random order. The table gives "
        "their lives in hours. Test $H_0$, that the brands have the same mean life, "
        f"at $\\alpha = {alpha}$.",
        data,
    )
    runs = zip_longest(*problem.data.values(), fillvalue="")
    problem.table(["Run", *data], ([i, *run] for i, run in enumerate(runs, 1)))
    problem.require(all(np.ptp(lives) > 1 for lives in data.values()))
    problem.require(100 * sum(map(np.sum, data.values())) % sizes.sum() == 0)
    fit = ts.one_way(data, alpha=alpha)
    factor, error = fit.table.terms[0], fit.table.error

    problem.given(s=3, n=fit.n, alpha=alpha, **{f"n_{j}": n for j, n in enumerate(sizes, 1)})
    for j, lives in enumerate(data.values(), 1):
        ask_total(problem, f"T_{j}", f"The total for brand {j}.", lives, rf"T_{{\cdot {j}}}")
    problem.total("T", "T_1 + T_2 + T_3", r"T_{\cdot\cdot}")
    problem.total("squares", fit.y @ fit.y, r"\sum\sum X_{ij}^2")
    levels = "T_1**2 / n_1 + T_2**2 / n_2 + T_3**2 / n_3"
    ask_total_ss(problem, fit.table.total.ss)
    unweighted = " + ".join(f"(T_{j} / n_{j} - T / n)**2" for j in (1, 2, 3))
    problem.number(
        "S_A",
        "The factor sum of squares.",
        factor.ss,
        rule=f"{levels} - T**2 / n",
        mistakes={"Correction term left out": levels, "Group sizes left out": unweighted},
    )
    problem.number("S_E", "The error sum of squares.", error.ss, rule="S_T - S_A", marks=0.5)
    problem.whole("df_A", DF_A, factor.df, rule="s - 1", mistakes={WRONG_DF: "s"})
    problem.whole("df_E", DF_E, error.df, rule="n - s", mistakes={WRONG_DF: ["n - 1", "n"]})
    problem.number("MS_A", "The factor mean square.", factor.ms, rule="S_A / df_A", marks=0.5)
    problem.number("MS_E", "The error mean square.", error.ms, rule="S_E / df_E", marks=0.5)
    f_ratio(problem, "F", "A")
    reject = f_test(problem, "F", ("df_A", "df_E"), "$H_0$")
    problem.written(
        "conclusion",
        "In a sentence or two, tell a buyer of batteries what the test shows and what it does not.",
        f"At level {alpha}, the brands' mean lives are not all equal. The test does not say "
        "which brands differ, or by how much."
        if reject
        else f"At level {alpha}, these data give no evidence that the mean lives differ. "
        "That does not prove the means equal: so few batteries could miss a real difference.",
    )
    return problem


def fill_the_table(rng: np.random.Generator) -> Problem:
    """Recover a table from four of its entries."""
    s, runs, alpha = int(rng.integers(3, 7)), int(rng.integers(4, 7)), pick_alpha(rng)
    yields = rng.normal(40 + effects(rng, (s, 1), 3), 2.5, (s, runs))
    table = ts.one_way(list(yields)).table
    total, error_ms = round(table.total.ss, 1), round(table.error.ms, 2)
    problem = Problem(
        "Fill in the table",
        "Several fertilisers were each given to the same number of plots, and the yields were "
        "weighed. Complete the table, and test $H_0$, that the fertilisers give the same mean "
        f"yield, at $\\alpha = {alpha}$.",
    )
    problem.table(
        SOURCES,
        [
            ["Fertiliser", GAP, s - 1, GAP, GAP],
            ["Error", GAP, GAP, f"{error_ms:.2f}", ""],
            ["Total", f"{total:.1f}", s * runs - 1, "", ""],
        ],
    )
    problem.given(df_A=s - 1, df_T=s * runs - 1, S_T=total, MS_E=error_ms, alpha=alpha)
    problem.whole("s", "The number of fertilisers.", rule="df_A + 1", mistakes={WRONG_DF: "df_A"})
    problem.whole("plots", "The number of plots for each fertiliser.", rule="(df_T + 1) / s")
    problem.whole("df_E", DF_E, rule="df_T - df_A", mistakes={WRONG_DF: "df_T - s"})
    problem.number("S_E", "The error sum of squares.", rule="MS_E * df_E")
    problem.number("S_A", "The factor sum of squares.", rule="S_T - S_E")
    problem.number("MS_A", "The factor mean square.", rule="S_A / df_A")
    f_ratio(problem, "F", "A")
    f_test(problem, "F", ("df_A", "df_E"), "$H_0$")
    return problem


def estimate_a_difference(rng: np.random.Generator) -> Problem:
    """Estimates, and the interval for a difference, from sizes and means."""
    sizes, alpha = rng.integers(3, 7, 4), pick_alpha(rng)
    means = (rng.uniform(40, 70) + rng.normal(0, 4, 4)).round(1)
    error_ss = round(float(rng.uniform(4, 9) * rng.chisquare(sizes.sum() - 4)), 1)
    problem = Problem(
        "How large is the difference?",
        "Threads from four spinning machines were pulled until they broke, and the loads were "
        f"recorded in newtons. The error sum of squares is $S_E = {error_ss}$. Estimate the "
        f"parameters, and find a {1 - alpha:.0%} confidence interval for $\\mu_1 - \\mu_2$.",
    )
    problem.table(["Machine", 1, 2, 3, 4], [["Threads", *sizes], ["Mean load", *fixed(means, 1)]])
    problem.given(s=4, n=sizes.sum(), S_E=error_ss, alpha=alpha)
    for j, (size, mean) in enumerate(zip(sizes, means, strict=True), 1):
        problem.given(**{f"n_{j}": size})
        problem.total(f"mean_{j}", mean, rf"\bar X_{{\cdot {j}}}")
    problem.number(
        "grand_mean",
        "The estimate of $\\mu$.",
        rule=f"({' + '.join(f'n_{j} * mean_{j}' for j in range(1, 5))}) / n",
        scale=1,
        mistakes={"Group sizes left out": "(mean_1 + mean_2 + mean_3 + mean_4) / 4"},
    )
    problem.number(
        "effect",
        "The estimate of the first machine's effect $\\delta_1$.",
        rule="mean_1 - grand_mean",
        symbol=r"\hat\delta_1",
        mistakes={"A mean for an effect": "mean_1", "Sign reversed": "grand_mean - mean_1"},
    )
    problem.number(
        "sigma2",
        "The unbiased estimate of $\\sigma^2$.",
        rule="S_E / (n - s)",
        mistakes={WRONG_DF: ["S_E / (n - 1)", "S_E / n"]},
    )
    problem.working("difference", "mean_1 - mean_2")
    t_quantile(problem, "n - s", "n - 1")
    mistakes = {
        "One mean's variance for a difference": "quantile * sqrt(sigma2 / n_1)",
        "Square root left out": "quantile * sigma2 * (1 / n_1 + 1 / n_2)",
    }
    limits(problem, "difference", "quantile * sqrt(sigma2 * (1 / n_1 + 1 / n_2))", mistakes)
    problem.decision(
        "differ",
        "Does the interval show that machines 1 and 2 differ?",
        "abs(difference)",
        "half_width",
    )
    problem.choice(
        "all_six",
        "You make such an interval for each of the six pairs of machines. "
        "What is the chance that all six cover their true differences?",
        f"Less than {1 - alpha:.0%}.",
        {
            f"Exactly {1 - alpha:.0%}.": "Pairwise intervals read as simultaneous",
            f"More than {1 - alpha:.0%}.": None,
        },
        "Each interval is another chance to miss. Tukey's intervals are wider, and hold together.",
        rng=rng,
    )
    return problem
