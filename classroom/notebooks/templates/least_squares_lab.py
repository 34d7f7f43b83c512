import matplotlib.pyplot as plt
import numpy as np

from engine.arrays import Array
from engine.regression.least_squares import normal_equations, powers, ridge, ridge_by_svd, rmse

from ..checks.least_squares import (
    check_choice,
    check_errors,
    check_normal_equations,
    check_powers,
    check_ridge,
    check_rmse,
    check_table_1_1,
    check_table_1_2,
)

# %%
# # Lab: least squares
#
# You will fit polynomials, watch one overfit, and cure it. At the end, your code gives the tables
# of weights in section 1.1 of C. M. Bishop, *Pattern Recognition and Machine Learning* (2006).
#
# Wherever you see `...`, put your own code. The check at the end of that step says whether it is
# right. If it is not, the check stops the run, and names the mistake if it is a usual one.

# %%
# ## The data
#
# Each target t is sin(2πx) plus noise. The ten training points are Bishop's. There are 100 more
# for validation, and 100 for the test.


def load(file: str) -> Array:
    return np.loadtxt(file, delimiter=",", skiprows=1, encoding="utf-8").T


x, t = load("train.csv")
x_validation, t_validation = load("validation.csv")
x_test, t_test = load("test.csv")

along = np.linspace(0, 1, 300)
_, ax = plt.subplots()
ax.plot(along, np.sin(2 * np.pi * along), "--", color="tab:green", label="true curve")
ax.plot(x, t, "o", label="training points")
ax.set(xlabel="x", ylabel="t")
ax.legend()
plt.show()

# %% gaps
# ## 1. The design matrix
#
# The model is f(x) = w₀ + w₁x + … + w_M x^M. With each point's powers in a row of X, its
# predictions are Xw. `x[:, None]` is x as a column, and NumPy combines a column with a row into a
# table.

check_powers(powers)

# %% gaps
# ## 2. The normal equations
#
# The squared error ½‖Xw − t‖² has the gradient Xᵀ(Xw − t). At the best w that is zero, so
#
# XᵀXw = Xᵀt
#
# `A @ B` is the matrix product, and `np.linalg.solve(A, b)` solves Aw = b.

check_normal_equations(normal_equations)

# %% gaps
# ## 3. The RMSE
#
# Square each miss, take their mean, and then the square root. The result is in the units of t.

check_rmse(rmse)

# %%
# ## Overfitting
#
# Fit four degrees with your three functions. Which has the least training error, and which would
# you trust at a new x?

_, axes = plt.subplots(2, 2, figsize=(9, 6), layout="constrained")
for ax, M in zip(axes.flat, [0, 1, 3, 9]):
    w = normal_equations(powers(x, M), t)
    train = rmse(powers(x, M) @ w, t)
    validation = rmse(powers(x_validation, M) @ w, t_validation)
    print(f"M = {M}: train RMSE {train:.3f}, validation RMSE {validation:.3f}")
    ax.plot(along, powers(along, M) @ w, color="tab:orange")
    ax.plot(x, t, "o")
    ax.set(title=f"M = {M}", ylim=(-2, 2))
plt.show()

# %% gaps
# ## 4. Ridge
#
# Put a price on large weights, and minimise ½‖Xw − t‖² + (λ/2)‖w‖². The gradient gains λw, so
#
# (XᵀX + λI)w = Xᵀt
#
# `np.eye(n)` is the identity matrix I. Here λ acts on every weight, w₀ too.

check_ridge(ridge)

# %%
# ## 5. Choosing λ
#
# Keep M = 9, and try many λ. You have three sets of points. One fits the weights, another judges
# each λ, and the third must stay unseen until the choice is made.

lams = np.exp(np.arange(-24.0, 1.0))
errors = []
for lam in lams:
    w = ridge(powers(x, 9), t, lam)  # gap: the weights for this λ
    error = rmse(powers(x_validation, 9) @ w, t_validation)  # gap: the RMSE that judges them
    errors.append(error)

sets = (x, t), (x_validation, t_validation), (x_test, t_test)
check_errors(lams, errors, *sets)

# %%
# Now choose. `np.argmin` finds the place of the least value in a list.

best = lams[np.argmin(errors)]  # gap: one of `lams`

check_choice(lams, best, *sets)

# %%
# Only now open the test set, and only once.

w = ridge(powers(x, 9), t, best)
print(f"ln λ = {np.log(best):.0f}: test RMSE {rmse(powers(x_test, 9) @ w, t_test):.3f}")

_, (left, right) = plt.subplots(1, 2, figsize=(9, 3.5), layout="constrained")
left.plot(np.log(lams), errors)
left.axvline(np.log(best), color="tab:gray")
left.set(xlabel="ln λ", ylabel="validation RMSE")
right.plot(along, powers(along, 9) @ w, color="tab:orange")
right.plot(x, t, "o")
right.set(xlabel="x", ylabel="t", ylim=(-2, 2))
plt.show()

# %%
# ## Bishop's table 1.1
#
# The weights grow wildly with M. At M = 9 the columns of X are so alike that forming XᵀX loses most
# of a float's sixteen digits, so your last column is right only in its first few. The SVD solves
# the same equations without forming XᵀX.


def show(table: dict[str, Array]) -> None:
    print("  ", *(f"{title:>14}" for title in table))
    for k in range(10):
        print(f"w{k}", *(f"{w[k]:14.2f}" if k < len(w) else " " * 14 for w in table.values()))


table = {f"M = {M}": normal_equations(powers(x, M), t) for M in [0, 1, 3, 9]}
table["M = 9, by SVD"] = ridge_by_svd(powers(x, 9), t, 0)
show(table)

check_table_1_1(table)

# %%
# ## Bishop's table 1.2
#
# λ shrinks them again. The book heads these columns ln λ = −18 and ln λ = 0, but its figures do not
# follow from its formula at those values. They do at ln λ = −16.0814 and at λ = 10.

table = {
    "ln λ = −16.0814": ridge(powers(x, 9), t, np.exp(-16.0814)),
    "λ = 10": ridge(powers(x, 9), t, 10),
}
show(table)

check_table_1_2(table)
