from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np
from numpy.polynomial import Polynomial

from engine.arrays import Array
from engine.regression.fits import fit_polynomial
from engine.regression.least_squares import powers, ridge_by_svd, ridge_with_free_bias, rmse
from engine.regression.samples import sine
from engine.regression.scaling import centre_and_spread

Fit = tuple[Callable[[Array], Array], Array]
centred = False
dollars = False
made_up = True
view_data = False
view_residuals = False
view_test = False

# %%
# # Fitting a polynomial
#
# This repeats what was on Chalkboard's Curve fitting page, one step at a time.

if dollars:
    plt.rcParams["text.parse_math"] = False  # a $ in a name is just a dollar

# %% if bishop
# The ten training points are from section 1.1 of C. M. Bishop, *Pattern Recognition and Machine
# Learning* (2006).

# %%
# Each point is an input x and a target t. The training points choose the weights, the validation
# points choose M and λ, and the test points choose nothing.


def load(file: str) -> Array:
    return np.loadtxt(file, delimiter=",", skiprows=1, ndmin=2, encoding="utf-8").T


x, t = load("train.csv")
x_validation, t_validation = load("validation.csv")
x_test, t_test = load("test.csv")
x_name = "x"
t_name = "t"
print(len(x), "training points")

# %%
# Two settings choose the model. Change them, and run the rest again.

M = 3  # the degree
lam = 0.0  # λ, the price of large weights

# %%
# The model is f(x) = w₀ + w₁x + … + w_M x^M. With each point's powers in a row of the **design
# matrix** X, its predictions are Xw.

X = powers(x, M)
print("X has shape", X.shape)

# %% if every_weight
# The best weights minimise ½‖Xw − t‖² + (λ/2)‖w‖². Setting the gradient to zero gives the **normal
# equations** (XᵀX + λI)w = Xᵀt, which the SVD solves.


def fit(x: Array, t: Array, M: int, lam: float) -> Fit:
    """Return the fitted function f, and its weights."""
    w = ridge_by_svd(powers(x, M), t, lam)
    return lambda x: powers(x, M) @ w, w


# %% if free_bias
# The best weights minimise ½‖Xw − t‖² + (λ/2)‖w‖², where ‖w‖ leaves out the bias w₀. Setting the
# gradient to zero gives the **normal equations**, which the SVD solves.


def fit(x: Array, t: Array, M: int, lam: float) -> Fit:
    """Return the fitted function f, and its weights."""
    slopes, bias = ridge_with_free_bias(powers(x, M)[:, 1:], t, lam)
    w = np.append(bias, slopes)
    return lambda x: powers(x, M) @ w, w


# %% if scaled
# The best weights minimise ½‖Xw − t‖² + (λ/2)‖w‖², where ‖w‖ leaves out the bias w₀. So that λ does
# not depend on the units, x is first scaled to mean 0 and standard deviation 1. The weights are
# then turned back into those of the powers of x − centre.

centre = 0.0


def fit(x: Array, t: Array, M: int, lam: float) -> Fit:
    """Return the fitted function f, and its weights."""
    mean, spread = centre_and_spread(x)
    slopes, bias = ridge_with_free_bias(powers((x - mean) / spread, M)[:, 1:], t, lam)
    w = np.append(bias, slopes)
    in_units = Polynomial(w)(Polynomial([(centre - mean) / spread, 1 / spread])).coef
    return lambda x: powers((x - mean) / spread, M) @ w, np.pad(
        in_units, (0, M + 1 - len(in_units))
    )


# %% if careful
# The best weights minimise ½‖Xw − t‖² + (λ/2)‖w‖², and so solve the **normal equations**
# (XᵀX + λI)w = Xᵀt. Here the columns of X are so alike, or so different in size, that solving them
# directly can lose most of a float's sixteen digits. `careful.py` is the page's own solver, which
# first swaps those columns for better ones.

penalize_bias = True  # whether ‖w‖ includes w₀
standardize = False  # whether x is first scaled to mean 0 and standard deviation 1
centre = 0.0  # the weights are given for the powers of x − centre


def fit(x: Array, t: Array, M: int, lam: float) -> Fit:
    """Return the fitted function f, and its weights."""
    found = fit_polynomial(x, t, M, lam, penalize_bias=penalize_bias, standardize=standardize)
    return found.predict, found.weights_about(centre)


# %%
# Fit the training points. The weights start with w₀.

f, w = fit(x, t, M, lam)
if centred:
    print(f"The weights of the powers of x − {centre:g}:")
for k, weight in enumerate(w):
    print(f"w{k} = {weight:.10g}")

# %%
# The **RMSE** is the size of a typical miss. A fit that overfits has a small one on the training
# points, and a large one on points that it has not seen. One such as 1e-12 is 0, but for rounding.

digits = ".3f"


def errors(f: Callable[[Array], Array], x: Array, t: Array) -> dict[str, float]:
    return {
        "Train": rmse(f(x), t),
        "Validation": rmse(f(x_validation), t_validation),
        "Test": rmse(f(x_test), t_test),
    }


for name, error in errors(f, x, t).items():
    print(f"{name} RMSE {error:{digits}}")

# %% if one_fit
# Draw it.

window = ((0.0, 1.0), (-2.0, 2.0))
along = np.linspace(*window[0], 400)
_, ax = plt.subplots()
if made_up:
    truth = sine
    ax.plot(along, truth(along), "--", color="tab:green", label="true curve")
if not view_data:
    ax.plot(along, f(along), color="tab:orange", label=f"fit, M = {M}")
if view_residuals:
    ax.vlines(x, t, f(x), color="tab:gray")
if view_test:
    ax.vlines(x_test, t_test, f(x_test), color="tab:gray", linewidth=0.5)
    ax.plot(x_test, t_test, "x", color="tab:purple", label="test points")
ax.plot(x, t, "o", color="tab:blue", label="training points")
ax.set(xlim=window[0], ylim=window[1], xlabel=x_name, ylabel=t_name)
ax.legend()
plt.show()

# %% if several
# The page set these fits side by side. Each has a title, its training points, M and λ.

shown = [("M = 3", "train.csv", 3, 0.0)]
window = ((0.0, 1.0), (-2.0, 2.0))
along = np.linspace(*window[0], 400)
if made_up:
    truth = sine
rows = len(shown) // 2
_, axes = plt.subplots(rows, 2, figsize=(9, 3.5 * rows), layout="constrained")
for ax, (title, file, degree, penalty) in zip(axes.flat, shown):
    inputs, targets = load(file)
    curve, _ = fit(inputs, targets, degree, penalty)
    found = errors(curve, inputs, targets)
    print(title, *(f"{name} RMSE {error:{digits}}" for name, error in found.items()), sep=", ")
    ax.plot(along, curve(along), color="tab:orange")
    ax.plot(inputs, targets, "o", color="tab:blue")
    ax.set(title=title, xlim=window[0], ylim=window[1], xlabel=x_name, ylabel=t_name)
if made_up:
    for ax in axes.flat:
        ax.plot(along, truth(along), "--", color="tab:green")
plt.show()

# %% if view_table
# The page's tables hold the weights of these fits. Each has a title, its training points, M and λ.
# The weights grow with M, and λ shrinks them again.

shown = [("M = 3", "train.csv", 3, 0.0)]
_, ax = plt.subplots()
for title, file, degree, penalty in shown:
    inputs, targets = load(file)
    _, weights = fit(inputs, targets, degree, penalty)
    print(title, *(f"{weight:.10g}" for weight in weights), sep=", ")
    ax.semilogy(abs(weights), "o-", label=title)
ax.set(xlabel="power of x", ylabel="size of its weight")
ax.legend()
plt.show()

# %% if view_by_degree
# Fit every degree. The training error can only fall with M, while the others fall and then rise.

degrees = range(16)
by_degree = [errors(fit(x, t, degree, lam)[0], x, t) for degree in degrees]
_, ax = plt.subplots()
for name, marker in [("Train", "o"), ("Validation", "s"), ("Test", "x")]:
    ax.plot(degrees, [each[name] for each in by_degree], marker=marker, label=name)
ax.set(xlabel="degree M", ylabel="RMSE", ylim=(0, 3 * by_degree[0]["Test"]))
ax.legend()
plt.show()

# %% if view_by_lambda
# Fit with every λ. Too small a price lets the curve overfit, and too large a one flattens it.

ln_lambdas = np.arange(-40, 5.5, 0.5)
by_lambda = [errors(fit(x, t, M, price)[0], x, t) for price in np.exp(ln_lambdas)]
_, ax = plt.subplots()
for name, dash in [("Train", "-"), ("Validation", ":"), ("Test", "--")]:
    ax.plot(ln_lambdas, [each[name] for each in by_lambda], dash, label=name)
ax.set(xlabel="ln λ", ylabel="RMSE", ylim=(0, 3 * by_lambda[-1]["Test"]))
ax.legend()
plt.show()
