"""Formulas print as a teacher writes them, and take numbers."""

import os
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from latex2mathml.converter import convert

from textstat.symbolic import NotationError, all_formulas, formula, latex, model, text


@pytest.mark.parametrize(
    ("name", "source", "plain", "typeset"),
    [
        ("one_way", "Xbar_k - Xbar", "X̄_·k − X̄", r"\bar X_{\cdot k} - \bar X"),
        ("one_way", "(n - s) + (s - 1)", "(n − s) + (s − 1)", "(n - s) + (s - 1)"),
        ("one_way", "n - (s - 1)", "n − (s − 1)", "n - (s - 1)"),
        ("one_way", "Sum(T_j, j)*n", "(Σ_j T_·j) n", r"\left(\sum_{j=1}^{s} T_{\cdot j}\right) n"),
        ("one_way", "Sum(mu - 1, i)", "Σ_i (μ − 1)", r"\sum_{i=1}^{n_{j}} (\mu - 1)"),
        ("simple", "a/(b*n)", "a/(b n)", r"\frac{a}{b n}"),
        ("simple", "2*(1/n)", "2 · 1/n", r"2 \cdot \frac{1}{n}"),
        ("simple", "(-b)**2 - -a", "(−b)² − (−a)", "(-b)^{2} - (-a)"),
        ("simple", "bhat +- a", "b̂ ± a", r"\hat b \pm a"),
        ("simple", "t_upper(alpha/2, n)", "t_{α/2}(n)", r"t_{\alpha/2}(n)"),
        ("multiple", "inv(X.T*X)", "(Xᵀ X)⁻¹", r"(X^{\mathsf T} X)^{-1}"),
        ("multiple", "X.T.T", "(Xᵀ)ᵀ", r"(X^{\mathsf T})^{\mathsf T}"),
    ],
)
def test_printing(name, source, plain, typeset):
    expression = model(name).parse(source)
    assert (text(expression), latex(expression)) == (plain, typeset)


def test_every_formula_prints_and_has_its_own_anchor():
    formulas = all_formulas()
    assert len({entry.anchor for entry in formulas}) == len(formulas)
    for entry in formulas:
        assert "\\" not in convert(latex(entry.statement)) + repr(entry), entry.key


def test_a_sum_is_written_out():
    means = pd.Series([-1.0, 4.0], index=["b", "a"])
    assert repr(formula("one_way.S_A").at(n_j=np.array([3, 2]), Xbar_j=means, Xbar=1)) == (
        "S_A = Σ_j n_j (X̄_·j − X̄)² = 3 × (−1 − 1)² + 2 × (4 − 1)² = 30"
    )


def test_a_long_ragged_sum_is_elided_but_wholly_added():
    shown = formula("one_way.S_T_shortcut").at(X_ij=[[1, 2, 3], [4, 5, 6, -7]], T=14, n=7)
    assert repr(shown).endswith("= 1² + 2² + … + (−7)² − 14²/7 = 112")


def test_a_double_sum_takes_rows_columns_and_a_table():
    cells = np.array([[1, 2, 6], [3, 8, 4]])
    values = {"X_ij": cells, "Xbar_i": [3, 5], "Xbar_j": [2, 5, 5], "Xbar": 4}
    assert repr(formula("additive.S_E").at(**values)).endswith("= 16")


def test_the_numbers_shown_are_enough_for_a_calculator():
    shown = formula("one_way.S_E_shortcut").at(S_T=1000.123456789, S_A=1000.1)
    assert repr(shown).endswith("= 1000.12346 − 1000.1 = 0.02346")


def test_a_value_that_ends_early_needs_no_more_digits_than_any_other():
    shown = formula("simple.ahat").at(ybar=8, bhat=66 / 35, xbar=3.5)
    assert repr(shown).endswith("= 8 − 1.8857 × 3.5 = 1.4")


def test_an_interval_shows_its_limits_to_the_same_place():
    shown = formula("simple.slope_interval").at(bhat=12.3, t_upper=2.306, sigmahat=3, S_xx=16)
    assert repr(shown).endswith("= 12.3 ± 1.73 = (10.57, 14.03)")


def test_the_limits_follow_from_the_centre_and_margin_as_shown():
    # 0.716 + 0.285 would give 1.001.
    values = {"bhat_j": 0.71564, "t_upper": 2.10982, "se_j": 0.134858}
    shown = formula("multiple.coefficient_interval").at(**values, digits=3)
    assert repr(shown).endswith("= 0.7156 ± 0.2845 = (0.431, 1.000)")


def test_a_huge_value_has_only_the_digits_asked_for():
    assert repr(formula("simple.bhat").at(S_xy=1e25, S_xx=3)).endswith("= 3.333e+24")


def test_a_value_has_more_digits_than_a_float_if_asked():
    assert repr(formula("simple.bhat").at(S_xy=1, S_xx=3, digits=20)).endswith("= 0." + "3" * 20)


def test_a_tie_from_endless_decimals_is_reached():
    shown = formula("simple.S_R_shortcut").at(bhat=Fraction(1, 3), S_xy=0.375, digits=2)
    assert repr(shown).endswith("× 0.375 = 0.13")


def test_exact_numbers_and_matrices():
    slope = formula("simple.bhat").at(S_xy=Fraction(1, 3), S_xx="0.10")
    assert repr(slope).endswith("= 0.3333/0.10 = 3.333")
    estimate = formula("multiple.Bhat").at(X=[[1, 0], [1, 1], [1, 2]], Y=[0, 0, 1])
    assert repr(estimate).endswith("= [−0.1667; 0.5]")


def test_a_denominator_that_only_rounds_to_zero_gets_more_digits():
    shown = formula("one_way.Sbar_E").at(S_E=1, n=1.000001, s=1)
    assert repr(shown).endswith("= 1/(1.000001 − 1) = 1000000")


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"n_j": [1, 2], "Xbar_j": [1, 2]}, "No value was given for Xbar"),
        ({"n_j": [1, 2], "Xbar_j": [1, 2, 3], "Xbar": 1}, r"lengths \[2, 3\]"),
        ({"n_j": 5, "Xbar_j": [1, 2], "Xbar": 1}, "n_j is summed over"),
        ({"n_j": [1], "Xbar_j": [1], "Xbar": np.nan}, "finite"),
        ({"n_j": [1], "Xbar_j": [1], "Xbar": "one"}, "finite"),
        ({"n_j": [1], "Xbar_j": [[1, 2]], "Xbar": 1}, "Xbar_j needs one number in each term"),
        ({"n_j": [], "Xbar_j": [], "Xbar": 1}, r"lengths \[0\]"),
        ({"n_j": [1], "Xbar_j": [1], "Xbar": 1, "digits": 0}, "digits is 0"),
        ({"mean": 1}, "no symbol 'mean'"),
    ],
)
def test_bad_values_get_a_clear_error(values, message):
    with pytest.raises(NotationError, match=message):
        formula("one_way.S_A").at(**values)


def test_a_zero_denominator_gets_a_clear_error():
    with pytest.raises(NotationError, match="divides by zero"):
        formula("simple.bhat").at(S_xy=1, S_xx=0)


def test_output_is_the_same_in_every_process():
    code = (
        "from textstat.symbolic import derive;"
        "print(ascii(derive('two_way', 'S_T = S_E + S_A + S_B + S_AB # Sum.')._repr_html_()))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": s}
        )
        for s in "12"
    )
    assert first == second


@pytest.mark.parametrize("noise", [-1e-13, 0, 1e-13])
def test_a_tie_rounds_up_whatever_its_last_bits(noise):
    shown = formula("one_way.Sbar_A").at(S_A=523.35 + noise, s=3, digits=5)
    assert repr(shown).endswith("= 523.35/(3 − 1) = 261.68")


def test_a_multiple_of_the_ones_vector_has_no_times_sign():
    assert r"\bar y \mathbf{1}" in formula("multiple.SST")._repr_latex_()
