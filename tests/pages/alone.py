"""Run scripts where only NumPy and Matplotlib can be imported, and nothing of Chalkboard's.

As a program it reads one script's path from each line, and answers with what that printed and drew.
"""

import contextlib
import io
import json
import runpy
import sys
import traceback
import warnings
from importlib.metadata import packages_distributions
from pathlib import Path

MATPLOTLIB = "matplotlib mpl_toolkits PIL contourpy cycler dateutil fontTools kiwisolver packaging pyparsing six"  # noqa: E501


def allow_only(libraries):
    for name in set(packages_distributions()) - libraries - set(sys.modules):
        sys.modules[name] = None  # which makes importing it an error


def run(script):
    import matplotlib.pyplot as plt
    import numpy as np

    def show():
        figure = plt.gcf()
        figure.savefig(script.with_name(f"figure_{len(figures)}.png"), dpi=60)
        lines = (line for ax in figure.axes for line in ax.lines)
        figures.append({line.get_label(): line.get_xydata().tolist() for line in lines})
        plt.close(figure)

    figures, printed, failure, plt.show = [], io.StringIO(), "", show
    sys.path[0] = str(script.parent)
    for name in ("careful", "checks"):
        sys.modules.pop(name, None)
    try:
        with (
            contextlib.redirect_stdout(printed),
            warnings.catch_warnings(action="error"),
            plt.rc_context(),
            np.errstate(),
        ):
            warnings.filterwarnings("ignore", "Creating legend with")  # it goes by the clock
            runpy.run_path(str(script), run_name="__main__")
    except Exception as error:
        failure = str(error) if type(error).__name__ == "NotYet" else traceback.format_exc()
    return {"printed": printed.getvalue(), "figures": figures, "failure": failure}


if __name__ == "__main__":
    allow_only({"numpy", *MATPLOTLIB.split()})
    sys.modules |= dict.fromkeys(["engine", "ml_chalkboard", "classroom", "stage", "playgrounds"])
    for line in sys.stdin:
        print(json.dumps(run(Path(line.strip()))), flush=True)
