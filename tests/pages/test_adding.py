"""One class in the engine is all that a new optimizer or surface takes."""

import shutil
import subprocess
import sys

from ui.site import ROOT

OPTIMIZER = r"""

@dataclass
class SignDescent(Optimizer):
    name, title, adaptive = "sign", "Sign descent", True
    formula = r"$length\,\operatorname{sign} g"

    length: float = 0.5

    def direction(self, gradient: Array) -> Array:
        return self.length * np.sign(gradient)
"""
SURFACE = """

class Quartic(Surface):
    name, title, equation = "quartic", "A flat bottom", "f(x, y) = x^4 + y^4"

    def value(self, theta: Array) -> Array:
        return (theta**4).sum(axis=0)

    def gradient(self, theta: Array) -> Array:
        return 4 * theta**3
"""
VISIT = """
from visiting import press, text, visit
app = visit("gradient-descent", surface="quartic", follow=7)
print(text(press(app, "Race all seven")), text(visit("boundaries", optimizer="sign", alpha=0.01)))
"""


def test_a_new_optimizer_races_on_a_new_surface(tmp_path):
    shutil.copytree(ROOT / "engine", tmp_path / "engine", ignore=shutil.ignore_patterns("*.npz"))
    for file, addition in [("optimizers.py", OPTIMIZER), ("descent/surfaces.py", SURFACE)]:
        with (tmp_path / "engine" / file).open("a", encoding="utf-8") as source:
            source.write(addition)
    paths = f"import sys; sys.path[1:1] = [{str(ROOT)!r}, {str(ROOT / 'tests' / 'pages')!r}]"
    command = [sys.executable, "-X", "utf8", "-c", paths + VISIT]
    words = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    for phrase in ("x4+y4", "▼ Sign descent, α =", "0.5signg", "It gets"):
        assert phrase in words
