import matplotlib.pyplot as plt
import numpy as np

from engine.classification.activations import relu
from engine.classification.losses import cross_entropy, cross_entropy_gradient, softmax
from engine.classification.network import forward
from engine.digits.features import edge_features

# %%
# # Reading a digit
#
# This repeats the reading on Chalkboard's Draw page, one step at a time.

# %%
# Here is the digit just as the model got it: 28 × 28 numbers, from 0 for paper to 1 for ink.

image = np.loadtxt("digit.csv", np.float32, delimiter=",", skiprows=1, encoding="utf-8")

# %% if not edges
# Its rows are laid end to end, which makes one row x of 784 numbers.

x = image.reshape(1, -1)

# %% if edges
# This model does not look at the pixels. Its row x holds 392 features, which say where the edges of
# the ink are and which way they face.

x = edge_features(image[None])

# %% if not network
# The weights were learned from MNIST, by Yann LeCun and Corinna Cortes (CC BY-SA 3.0). They give a
# **score** for each digit: h = xθ + b.

saved = np.load("weights.npz")
theta, b = saved["weights_0"], saved["bias_0"]
h = x @ theta + b
print("Scores:", h[0].round(2))

# %% if network
# The weights were learned from MNIST, by Yann LeCun and Corinna Cortes (CC BY-SA 3.0). Each layer
# works out h = xW + b, and a hidden layer keeps what is positive. The last h is a **score** for
# each digit.

depth = 2
saved = np.load("weights.npz")
layers = [(saved[f"weights_{n}"], saved[f"bias_{n}"]) for n in range(depth)]
h = forward(layers, x, relu)[-1]
print("Scores:", h[0].round(2))

# %%
# **Softmax** turns the scores into probabilities z.

[z] = softmax(h.astype(float))
print("I read the digit", z.argmax())
for digit, probability in enumerate(z):
    print(f"{digit}: {probability:.1%}")

# %%
# Suppose that its true class is `label`, which is the runner-up unless you chose one. The **loss**
# is −log z_y, and its gradient in the scores is z − e_y: the prediction minus the truth.

label = 3
y = np.array([label])
print(f"Loss {cross_entropy(h, y):.4g}")
print("Gradient:", cross_entropy_gradient(h, y)[0].round(3))

# %%
# Draw the digit beside its probabilities.

_, (left, right) = plt.subplots(1, 2, figsize=(9, 4), layout="constrained")
left.imshow(image, cmap="gray_r", vmin=0, vmax=1)
left.set(xticks=[], yticks=[])
right.bar(range(10), z)
right.set(xticks=range(10), ylim=(0, 1), xlabel="digit", ylabel="probability")
plt.show()
