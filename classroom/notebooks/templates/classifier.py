from itertools import islice

import matplotlib.pyplot as plt
import numpy as np

from engine.arrays import Array, Labels
from engine.batches import batches
from engine.classification.activations import relu, relu_slope
from engine.classification.losses import (
    classification_error,
    cross_entropy,
    cross_entropy_gradient,
    softmax,
)
from engine.classification.network import as_layers, backward, forward, starting_weights
from engine.classification.perceptron import corrections
from engine.classification.plane import line_weights, squares
from engine.digits.mnist import to_ink
from engine.optimizers import Optimizer
from engine.regression.scaling import centre_and_spread

by_hand = False
dollars = False
has_features = False
has_test = True
large = False
measured = False
network = False

# %% if plane
# # A classifier's boundary
#
# This repeats what was on Chalkboard's Boundaries page, one step at a time.

if dollars:
    plt.rcParams["text.parse_math"] = False  # a $ in a name is just a dollar

# %% if mnist
# # Training on MNIST
#
# This repeats the run on Chalkboard's Train page, one step at a time.

# %% if two_digits
# Each point is two measurements of a digit from MNIST, by Yann LeCun and Corinna Cortes
# (CC BY-SA 3.0).

# %% if plane
# Each point has two inputs and a class y. The test points take no part in training.

names = ["x₁", "x₂"]
classes = ["A", "B"]
table = np.loadtxt("points.csv", delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")
points, labels, is_test = table[:, :2], table[:, 2].astype(int), table[:, 3] == 1
k = len(classes)

# %% if measured
# Measurements come in any units. Scale each to mean 0 and standard deviation 1, by the training
# points alone.

mean, spread = centre_and_spread(points[~is_test])
points = (points - mean) / spread

# %% if has_features
# More features let a linear model bend. They join the two inputs as further columns.

features = [squares]


def described(points: Array) -> Array:
    return np.column_stack([points, *(feature(*points.T) for feature in features)])


# %% if plane
# The training examples go in the rows of X.

if has_features:
    inputs = described(points)
else:
    inputs = points
X, y = inputs[~is_test], labels[~is_test]
sets = {"Train": (X, y)}
if has_test:
    sets["Test"] = inputs[is_test], labels[is_test]
if large:
    most = 20_000  # the page scores no more rows than this, evenly spread
    for name, (rows, truth) in sets.items():
        every = int(np.ceil(len(rows) / most))
        sets[name] = rows[::every], truth[::every]
print("X has shape", X.shape)

# %% if mnist
# MNIST is by Yann LeCun and Corinna Cortes (CC BY-SA 3.0). Each picture is unrolled into a row of
# 784 numbers from 0 to 1, and its label is one of k = 10 classes. The digits are shuffled once, as
# the last ones are easy, and the first N of them train.

N = 58_000
k = 10
mnist = np.load("mnist.npz")
order = np.random.default_rng(0).permutation(60_000)
digits, labels = to_ink(mnist["train_images"][order]).reshape(-1, 784), mnist["train_labels"][order]
X, y = digits[:N], labels[:N]
X_test, y_test = to_ink(mnist["test_images"]).reshape(-1, 784), mnist["test_labels"]

scored = 1000  # to save time, the training error is measured on no more than so many
sets = {"Train": (X[:scored], y[:scored])}
held = 2000  # the last digits validate, if they do not train
if len(digits) > N:
    sets["Validation"] = digits[N:][-held:], labels[N:][-held:]
print("X has shape", X.shape)

# %% if not network
# **The hypothesis class** is linear. An example's k scores are h = xW + b, and the largest wins.
# θ holds W, and b in its last row. It starts at zero.

theta = np.zeros((X.shape[1] + 1, k), X.dtype)
W, b = theta[:-1], theta[-1]  # views, which change whenever θ does


def scores(X: Array) -> Array:
    return X @ W + b


# %% if network
# **The hypothesis class** is a network. Each layer works out h = xW + b, and a hidden layer passes
# that through an activation. The last h is the k scores, and the largest wins. One vector θ holds
# all the weights.

hidden = [32]  # the number of units in each hidden layer
activation = relu
slope = relu_slope  # its derivative, so change the two together
seed = 0
sizes = [X.shape[1], *hidden, k]
theta = starting_weights(sizes, seed, X.dtype)
layers = as_layers(theta, sizes)


def scores(X: Array) -> Array:
    return forward(layers, X, activation)[-1]


# %% if by_hand
# A line that is drawn by hand is one choice of W and b.

degrees = 20.0
offset = 0.0
W[:], b[:] = line_weights(degrees, offset, X, y, k)

# %% if perceptron
# The **perceptron** needs no loss. It learns from one mistake at a time. The page had made this
# many corrections.

steps = 60
mistakes = list(islice(corrections(W, b, X, y), steps + 1))  # the last is not yet corrected
print("The next mistake is row", mistakes[steps] if len(mistakes) > steps else None)

# %% if descent
# **The loss** is the cross-entropy ℓ = −log z_y, where z is the softmax of the scores. The error
# judges a model, but it is flat almost everywhere and so cannot train one.


def measure() -> dict[str, tuple[float, float]]:
    """Return the loss and the error on each set."""
    return {
        name: (cross_entropy(scores(rows), truth), classification_error(scores(rows), truth))
        for name, (rows, truth) in sets.items()
    }


# %% if descent and not network
# The loss's gradient in the scores is z − e_y: the prediction minus the truth. By the chain rule,
# its gradient in W is x(z − e_y)ᵀ, averaged over the examples.

weight_decay = 0.0  # λ, in a further term (λ/2)‖W‖² of the loss


def gradient(X: Array, y: Labels) -> Array:
    dloss_dh = cross_entropy_gradient(scores(X), y) / len(y)
    return np.vstack([X.T @ dloss_dh + weight_decay * W, dloss_dh.sum(axis=0)])


# %% if descent and network
# The loss's gradient in the scores is z − e_y: the prediction minus the truth. **Backpropagation**
# carries that back through the layers, by the chain rule.

weight_decay = 0.0  # λ, in a further term (λ/2)‖W‖² of the loss


def gradient(X: Array, y: Labels) -> Array:
    return backward(layers, forward(layers, X, activation), y, slope, weight_decay)


# %% if descent
# **The optimizer** turns a gradient g into a direction d.

rule = Optimizer()
alpha = 0.2  # α, the step size
B = 100  # the examples in each mini-batch
steps = 100  # where the run on the page ends
if not network:
    seed = 0  # of the shuffling

# %% if descent and diverged
# This run **diverged**: α is so large that the weights grew out of bounds, and the page ended it
# early. Lower α, and set `steps` to the number that was planned.

planned = 100
print(f"It diverged, so it stops after {steps} of its {planned} steps")

# %% if descent
# Every step takes the gradient on one mini-batch, and moves θ ← θ − αd. To train afresh, run the
# notebook again from the top.

history = {0: measure()}
for step, batch in zip(range(1, steps + 1), batches(len(X), B, seed=seed)):
    theta -= alpha * rule.direction(gradient(X[batch], y[batch]))
    if step % max(1, steps // 30) == 0 or step == steps:
        history[step] = measure()

# %% if descent
# Draw the loss and the error as it learned.

_, axes = plt.subplots(1, 2, figsize=(9, 3.5), layout="constrained")
for column, (ax, what) in enumerate(zip(axes, ["cross-entropy", "error"])):
    for name, dash in zip(sets, ["-", ":"]):
        ax.plot(list(history), [each[name][column] for each in history.values()], dash, label=name)
    ax.set(xlabel="step", ylabel=what)
    ax.legend()
plt.show()

# %% if plane
# Count the mistakes.

for name, (rows, truth) in sets.items():
    print(f"{name} error {classification_error(scores(rows), truth):.1%}")

# %% if plane
# Colour each place by the class that wins there. Training points are filled, and test points are
# hollow.

reach = 3.2
across, up = np.meshgrid(*[np.linspace(-reach, reach, 300)] * 2)
places = np.c_[across.ravel(), up.ravel()]
if has_features:
    places = described(places)
z = softmax(scores(places))
if measured:
    across, up = across * spread[0] + mean[0], up * spread[1] + mean[1]
_, ax = plt.subplots()
shades = plt.get_cmap("tab10")(z.argmax(axis=1), alpha=0.35 * z.max(axis=1))
ax.pcolormesh(across, up, shades.reshape(300, 300, 4))
for label, (name, marker) in enumerate(zip(classes, "osD^v<>ph*")):
    own, colour = labels == label, f"C{label}"
    ax.plot(*table[own & ~is_test, :2].T, marker, color=colour, label=f"class {name}")
    ax.plot(*table[own & is_test, :2].T, marker, color=colour, fillstyle="none")
ax.set(xlabel=names[0], ylabel=names[1])
ax.legend()
plt.show()

# %% if mnist
# Measure it once more, and then test it on 10,000 digits that it has never seen.

for name, (loss, error) in measure().items():
    print(f"{name} error {error:.1%}, loss {loss:.3f}")
error = classification_error(scores(X_test), y_test)
print(f"Test accuracy {1 - error:.2%}, error rate {error:.2%}")

# %% if mnist
# Fold columns of the first layer's weights back into squares. Ink on blue raises that score, and
# ink on red lowers it.

if network:
    first = as_layers(theta - starting_weights(sizes, seed, X.dtype), sizes)[0][0]
    pictures = {f"unit {n + 1}": first[:, n] for n in range(10)}  # less their random start
else:
    pictures = {f"digit {n}": W[:, n] for n in range(10)}
limit = max(abs(weights).max() for weights in pictures.values()) or 1
_, axes = plt.subplots(2, 5, figsize=(9, 4), layout="constrained")
for ax, (title, weights) in zip(axes.flat, pictures.items()):
    ax.imshow(weights.reshape(28, 28), cmap="RdBu", vmin=-limit, vmax=limit)
    ax.set(title=title, xticks=[], yticks=[])
plt.show()
