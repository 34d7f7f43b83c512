"""Write torch_paths.npz: `python tests/data/make_torch_paths.py`, with PyTorch 2.13.0.

Each array is the path of one `torch.optim` optimizer over 150 steps on Rosenbrock's function from
(−1.2, 1), in float64, with gradients from autograd.
"""

from pathlib import Path

import numpy as np
import torch

RUNS = {
    "gd": (torch.optim.SGD, {"lr": 1e-3}),
    "momentum": (torch.optim.SGD, {"lr": 5e-4, "momentum": 0.9}),
    "nesterov": (torch.optim.SGD, {"lr": 5e-4, "momentum": 0.9, "nesterov": True}),
    "adagrad": (torch.optim.Adagrad, {"lr": 0.1}),
    "rmsprop": (torch.optim.RMSprop, {"lr": 1e-3}),
    "adam": (torch.optim.Adam, {"lr": 0.05}),
    "adam_tuned": (torch.optim.Adam, {"lr": 0.05, "betas": (0.5, 0.9), "eps": 3.0}),
    "rmsprop_tuned": (torch.optim.RMSprop, {"lr": 1e-3, "alpha": 0.9, "eps": 1.0}),
}

paths = {}
for name, (kind, options) in RUNS.items():
    point = torch.tensor([-1.2, 1.0], dtype=torch.float64, requires_grad=True)
    optimizer, path = kind([point], **options), [point.tolist()]
    for _ in range(150):
        optimizer.zero_grad()
        ((1 - point[0]) ** 2 + 100 * (point[1] - point[0] ** 2) ** 2).backward()
        optimizer.step()
        path.append(point.tolist())
    paths[name] = path
np.savez(Path(__file__).with_name("torch_paths.npz"), **paths)
