import matplotlib.pyplot as plt
import numpy as np

from engine.arrays import Array
from engine.regression.fits import fit_linear
from engine.regression.least_squares import ridge_by_svd, ridge_with_free_bias, rmse, with_ones
from engine.regression.scaling import centre_and_spread

dollars = False
careful = False

# %%
# # Linear regression
#
# This repeats what was on Chalkboard's Linear regression page, one step at a time.

if dollars:
    plt.rcParams["text.parse_math"] = False  # a $ in a name is just a dollar

# %% if diabetes
# The data are from B. Efron, T. Hastie, I. Johnstone and R. Tibshirani, "Least Angle Regression",
# *Annals of Statistics* (2004), by way of scikit-learn.

# %%
# Each row is one example: its inputs, and then its target t. The training rows choose the weights,
# and the others show how the fit does on rows that it has not seen.

names = ["x"]
target = "t"


def load(file: str) -> tuple[Array, Array]:
    table = np.loadtxt(file, delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")
    return table[:, :-1], table[:, -1]


sets = {name: load(f"{name}.csv") for name in ("train", "validation", "test")}
inputs, t = sets["train"]

# %%
# The model is f(x) = xᵀw + b. A last column of ones in the **design matrix** X makes b one more
# weight, so the predictions are Xw.

X = with_ones(inputs)
print("X has shape", X.shape)

# %% if by_hand
# Your line is a slope and a bias. Can you find two that give a smaller sum of squares below?

w = np.array([1.0, 0.0])

# %% if every_weight
# The best weights minimise ½‖Xw − t‖² + (λ/2)‖w‖². Setting the gradient to zero gives the **normal
# equations** (XᵀX + λI)w = Xᵀt, which the SVD solves.

lam = 0.0  # λ, the price of large weights
w = ridge_by_svd(X, t, lam)

# %% if free_bias
# The best weights minimise ½‖Xw − t‖² + (λ/2)‖w‖², where ‖w‖ leaves out the bias. Setting the
# gradient to zero gives the **normal equations**, which the SVD solves.

lam = 0.0  # λ, the price of large weights
slopes, bias = ridge_with_free_bias(inputs, t, lam)
w = np.append(slopes, bias)

# %% if scaled
# The best weights minimise ½‖Xw − t‖² + (λ/2)‖w‖², where ‖w‖ leaves out the bias. So that λ does
# not depend on the units, each input is first scaled to mean 0 and standard deviation 1. The SVD
# solves the **normal equations**, and the weights then go back into the inputs' own units.

lam = 0.0  # λ, the price of large weights
mean, spread = centre_and_spread(inputs)
slopes, bias = ridge_with_free_bias((inputs - mean) / spread, t, lam)
w = np.append(slopes / spread, bias - mean @ (slopes / spread))

# %% if careful
# The best weights minimise ½‖Xw − t‖² + (λ/2)‖w‖², and so solve the **normal equations**
# (XᵀX + λI)w = Xᵀt. Here the columns of X are so alike, or so different in size, that solving them
# directly can lose most of a float's sixteen digits. `careful.py` is the page's own solver, which
# first swaps those columns for better ones. With over 25 columns it may need SciPy.

lam = 0.0  # λ, the price of large weights
penalize_bias = True  # whether ‖w‖ includes the bias
standardize = False  # whether each input is first scaled to mean 0 and standard deviation 1
found = fit_linear(inputs, t, lam, penalize_bias=penalize_bias, standardize=standardize)
w = found.weights

# %%
# There is a weight for each input, and last the bias.

for name, weight in zip([*names, "bias b"], w):
    print(f"{name}: {weight:.10g}")

# %%
# Square each miss and add them up. Their mean is the MSE, and its root, the **RMSE**, is the size
# of a typical miss.


def f(inputs: Array) -> Array:
    if careful:
        return found.predict(inputs)
    else:
        return with_ones(inputs) @ w


for name, (rows, targets) in sets.items():
    error = rmse(f(rows), targets)
    print(
        f"{name}: sum of squares {len(rows) * error**2:.4g}, MSE {error**2:.4g}, RMSE {error:.4g}"
    )

# %% if a_line
# Draw the line, and its miss at each training point.

x = inputs[:, 0]
ends = np.array([[x.min()], [x.max()]])
_, ax = plt.subplots()
ax.vlines(x, t, f(inputs), color="tab:gray", label="misses")
ax.plot(ends, f(ends), color="tab:orange", label="the line")
ax.plot(x, t, "o", color="tab:blue", label="training points")
ax.set(xlabel=names[0], ylabel=target)
ax.legend()
plt.show()

# %% if a_plane
# With two inputs, the fit is a plane.

across, along = np.meshgrid(*([column.min(), column.max()] for column in inputs.T))
heights = f(np.c_[across.ravel(), along.ravel()]).reshape(2, 2)
space = plt.figure().add_subplot(projection="3d")
space.plot_surface(across, along, heights, color="tab:orange", alpha=0.4)
space.scatter(*inputs.T, t, color="tab:blue")
space.set(xlabel=names[0], ylabel=names[1], zlabel=target)
plt.show()

# %% if not a_line and not a_plane
# There are too many inputs to draw, so plot each prediction against its target. A perfect fit
# would put every point on the diagonal.

_, ax = plt.subplots()
for name, marker in [("train", "o"), ("test", "x")]:
    rows, targets = sets[name]
    ax.plot(targets, f(rows), marker, label=name, alpha=0.6)
ax.axline((t.mean(), t.mean()), slope=1, color="tab:gray")
ax.set(xlabel=f"actual {target}", ylabel="predicted")
ax.legend()
plt.show()
