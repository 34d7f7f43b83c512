"""The `ml-chalkboard` command: `streamlit run app.py` from any folder, with the same options.

`ml-chalkboard publish` writes a static site instead.
"""

import sys
from pathlib import Path


def main() -> None:
    app = Path(__file__).with_name("app.py")
    sys.path.insert(0, str(app.parent))  # as Streamlit does for the app
    if sys.argv[1:2] == ["publish"]:
        from classroom.site.publish import main as publish

        return publish(sys.argv[2:])
    from streamlit.web import cli

    cli.main(["run", str(app), *sys.argv[1:]], prog_name="streamlit")


if __name__ == "__main__":
    main()
