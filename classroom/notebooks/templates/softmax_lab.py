import matplotlib.pyplot as plt
import numpy as np

from engine.arrays import Array, Labels
from engine.classification.losses import classification_error, cross_entropy, softmax
from engine.digits.mnist import to_ink

from ..checks.softmax import (
    check_cross_entropy,
    check_gradient,
    check_sgd_epoch,
    check_softmax,
    check_test_error,
)

# %%
# # Lab: softmax regression
#
# You will write a linear classifier, and train it until it misreads only 7.97% of MNIST's test
# digits. That run is published with homework 0 of CMU's course 10-414.
#
# Wherever you see `...`, put your own code. The check at the end of that step says whether it is
# right. If it is not, the check stops the run, and names the mistake if it is a usual one.

# %%
# ## The data
#
# MNIST is by Yann LeCun and Corinna Cortes (CC BY-SA 3.0). Each picture is unrolled into a row of
# n = 784 numbers from 0 to 1. Its label y is one of k = 10 classes.

mnist = np.load("mnist.npz")
X_train, y_train = to_ink(mnist["train_images"]).reshape(-1, 784), mnist["train_labels"]
X_test, y_test = to_ink(mnist["test_images"]).reshape(-1, 784), mnist["test_labels"]
print(X_train.shape, y_train.shape, X_test.shape, y_test.shape)

_, axes = plt.subplots(1, 10, figsize=(9, 1.4), layout="constrained")
for ax, x, label in zip(axes, X_train, y_train):
    ax.imshow(x.reshape(28, 28), cmap="gray_r")
    ax.set(title=label, xticks=[], yticks=[])
plt.show()

# %% gaps
# ## 1. Softmax
#
# The weights θ have shape (n, k). With B pictures in the rows of X, the scores are h = Xθ, of shape
# (B, k). Softmax turns each row into probabilities:
#
# zᵢ = exp hᵢ / Σⱼ exp hⱼ
#
# `h.max(axis=1, keepdims=True)` is a column with each row's largest score. `sum` works the same
# way.

check_softmax(softmax)

# %% gaps
# ## 2. Cross-entropy
#
# One example's loss is −log z_y, where y is its true class. That is the same as
#
# ℓ = −h_y + log Σⱼ exp hⱼ
#
# Use the second form, since z_y can round to 0. First take off each row's largest score, then work
# out each row's ℓ, and return their mean. `h[np.arange(len(y)), y]` picks each row's h_y.

check_cross_entropy(cross_entropy)

# %%
# ## 3. The gradient
#
# One example's gradient is x(z − e_y)ᵀ, where e_y is zeros with a 1 at the true class. With each z
# in a row of Z, and each e_y in a row of E, the gradient of the mean loss is
#
# ∇f(θ) = Xᵀ(Z − E) / B
#
# The check needs no formula. It nudges each weight both ways, and sees how much the loss moves.
# Those are **finite differences**.


def gradient(theta: Array, X: Array, y: Labels) -> Array:
    """Return the gradient of the mean cross-entropy in θ. Shape (n, k), like θ."""
    B, k = len(X), theta.shape[1]
    Z = softmax(X @ theta)  # gap: shape (B, k)
    E = np.eye(k)[y]  # gap: shape (B, k). The rows of np.eye(k) are e₀, e₁, …
    return X.T @ (Z - E) / B  # gap: shape (n, k)


check_gradient(gradient)

# %%
# ## 4. Stochastic gradient descent
#
# Go through the examples B at a time, in order. After each mini-batch, take one step:
#
# θ ← θ − α∇f(θ)


def sgd_epoch(theta: Array, X: Array, y: Labels, alpha: float, B: int) -> Array:
    """Return θ after one pass through the examples."""
    for first in range(0, len(X), B):
        rows = slice(first, first + B)
        theta = theta - alpha * gradient(theta, X[rows], y[rows])  # gap: one step, on these rows
    return theta


check_sgd_epoch(sgd_epoch)

# %%
# ## 5. Train it
#
# Start with θ = 0, and make ten passes with α = 0.2 and B = 100. There is nothing to fill in.

theta = np.zeros((784, 10))
for epoch in range(1, 11):
    theta = sgd_epoch(theta, X_train, y_train, alpha=0.2, B=100)
    h = X_test @ theta
    loss, error = cross_entropy(h, y_test), classification_error(h, y_test)
    print(f"Epoch {epoch:2}: test loss {loss:.5f}, test error {error:.2%}")

check_test_error(error)

# %%
# ## What it has learned
#
# Fold each column of θ back into a square. Ink on blue speaks for that digit, and ink on red
# against.
#
# Now go back to step 5, take out its check, and try α = 0.02, α = 5 or B = 1,000. What do you
# expect of each?

_, axes = plt.subplots(2, 5, figsize=(9, 4), layout="constrained")
for digit, ax in enumerate(axes.flat):
    ax.imshow(theta[:, digit].reshape(28, 28), cmap="RdBu", vmin=-1, vmax=1)
    ax.set(title=digit, xticks=[], yticks=[])
plt.show()
