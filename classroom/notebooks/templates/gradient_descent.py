from dataclasses import replace

import matplotlib.pyplot as plt
import numpy as np

from engine.arrays import Array, Labels
from engine.batches import random_batches
from engine.optimizers import Optimizer

decays = False
in_3d = False

# %%
# # Gradient descent
#
# This repeats the race on Chalkboard's Gradient descent page, one step at a time.

# %% if typed
# Where a formula has no value, NumPy gives nan. It need not warn of each.

_ = np.seterr(all="ignore")

# %% if a_bowl
# The bowl is f(θ) = ½(θ − θ\*)ᵀH(θ − θ\*) + f\*. The eigenvalues of H are its curvatures. Plain
# descent diverges once α is more than 2 over the largest.

H = np.eye(2)
bottom = np.zeros(2)  # θ*
lowest = 0.0  # f*
print("Curvatures:", np.linalg.eigvalsh(H))

# %% if on_data
# This loss is a mean over examples. Each has two inputs, in a row of X, and a target t.

examples = np.loadtxt("examples.csv", delimiter=",", skiprows=1, encoding="utf-8")
X, t = examples[:, :2], examples[:, 2]

# %%
# Here is the function to minimise, f(θ). It also takes a whole grid of points at once.


def value(theta: Array) -> Array:
    return (theta**2).sum(axis=0)


# %%
# Its gradient g = ∇f(θ) points in the direction in which f rises fastest.


def gradient(theta: Array, rows: Labels | slice = slice(None)) -> Array:
    return 2 * theta


# %%
# An optimizer turns g into a direction d. Each run has a name, an optimizer, a step size α, and the
# number of steps that it had taken on the page.

start = (1.0, 1.0)
runs = [("Run 1", Optimizer(), 0.1, 60)]

# %% if cut_short
# The page ended a run early, because it **diverged** or came to a place where f has no value. That
# run has fewer steps above. Try it with a smaller α and more steps.

# %% if decays
# The step size decays: step n uses α / (1 + decay·n).

decay = 0.05

# %% if not on_data
# Every step is θ ← θ − αd.


def descend(rule: Optimizer, alpha: float, steps: int) -> Array:
    rule = replace(rule)  # a copy that remembers no earlier run
    theta = np.array(start, float)
    path = [theta]
    for n in range(steps):
        d = rule.direction(gradient(theta))
        if decays:
            theta = theta - alpha / (1 + decay * n) * d
        else:
            theta = theta - alpha * d
        path.append(theta)
    return np.array(path)


paths = {f"{name}, α = {alpha:g}": descend(rule, alpha, steps) for name, rule, alpha, steps in runs}

# %% if on_data
# Every step is θ ← θ − αd. It takes the gradient on a random **mini-batch** of B examples, which is
# cheap but noisy. Each run has its own B.

batch_sizes = [4]


def descend(rule: Optimizer, alpha: float, steps: int, B: int) -> Array:
    rule = replace(rule)  # a copy that remembers no earlier run
    theta = np.array(start, float)
    path = [theta]
    for n, rows in enumerate(random_batches(len(X), B, steps)):
        d = rule.direction(gradient(theta, rows))
        if decays:
            theta = theta - alpha / (1 + decay * n) * d
        else:
            theta = theta - alpha * d
        path.append(theta)
    return np.array(path)


paths = {
    f"{name}, α = {alpha:g}": descend(rule, alpha, steps, B)
    for (name, rule, alpha, steps), B in zip(runs, batch_sizes)
}

# %%
# See where each run has got to, and how its loss has gone.

_, ax = plt.subplots()
for name, path in paths.items():
    heights = value(path.T)
    place = ", ".join(f"{number:.6g}" for number in path[-1])
    print(f"{name} is at ({place}), with loss {heights[-1]:.6g} after {len(path) - 1} steps")
    ax.plot(heights, label=name)
ax.set(xlabel="step", ylabel="loss", yscale="log" if ax.dataLim.ymin > 0 else "linear")
ax.legend()
plt.show()

# %% if a_curve
# Draw each run on the curve.

window = ((-3.0, 3.0),)
x = np.linspace(*window[0], 200)
_, ax = plt.subplots()
ax.plot(x, value(x[None]), color="tab:gray")
ax.autoscale_view()
ax.autoscale(False)  # a run that leaves the picture does not take it along
for name, path in paths.items():
    ax.plot(path[:, 0], value(path.T), "o-", label=name)
ax.set(xlabel="x", ylabel="f(x)")
ax.legend()
plt.show()

# %% if not a_curve
# Draw each run on the surface.

window = ((-3.0, 3.0), (-2.4, 2.4))
names = ("x", "y")
grid = np.array(np.meshgrid(*(np.linspace(low, high, 200) for low, high in window)))
heights = np.ma.masked_invalid(value(grid))
if in_3d:
    space = plt.figure().add_subplot(projection="3d", computed_zorder=False)
    space.plot_surface(*grid, heights, cmap="Greys", alpha=0.5)
    for name, path in paths.items():
        inside = path[((path >= grid[:, 0, 0]) & (path <= grid[:, -1, -1])).all(axis=1)]
        space.plot(*inside.T, value(inside.T), ".-", label=name)
    space.set(xlabel=names[0], ylabel=names[1], zlabel="loss")
    space.legend()
else:
    _, ax = plt.subplots()
    levels = np.unique(np.quantile(heights.compressed(), np.linspace(0, 1, 14) ** 2))
    ax.contour(*grid, heights, levels, colors="tab:gray", linewidths=0.7)
    for name, path in paths.items():
        ax.plot(*path.T, ".-", label=name)
    ax.set(xlim=window[0], ylim=window[1], xlabel=names[0], ylabel=names[1], aspect="equal")
    ax.legend()
plt.show()
