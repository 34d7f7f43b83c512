"""A published site's one page. With no parameters it is the home page."""

import tomllib
from collections.abc import Collection, Mapping
from functools import reduce
from operator import getitem

from markupsafe import Markup

from playgrounds.home.posters import OF_LESSONS

from ..files import ROOT, bare_page, head
from ..lessons.format import Lesson
from ..lessons.places import Place
from ..notebooks import lab_address
from ..titles import TITLES
from .screens import address

# The browser itself sees to it that no other host is asked for anything.
_FIRST = """<meta http-equiv="Content-Security-Policy"
  content="default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'">
<script>
  const asked = new URLSearchParams(location.search);
  document.documentElement.classList.toggle("at-home", !asked.has("lesson") && !asked.has("page"));
  document.documentElement.classList.toggle("from-a-file", location.protocol === "file:");
</script>
"""
_BODY = Markup("""
<section class="serve-me">
<h1>This site needs a web server</h1>
<p>A browser runs no Python from a plain file. Put this folder on any static host, or run this in it
and open <a href="http://localhost:8000/">localhost:8000</a>:</p>
<pre>python3 -m http.server --bind 127.0.0.1</pre>
</section>
<div class="site-progress" hidden>
<span role="status"></span><progress aria-label="Loading"></progress>
</div>
<div class="home">
<header>
<div>
<h1>Learning from data</h1>
<p>Nobody can write down the rule that tells a 3 from an 8. So we collect examples, and let the
computer search for a rule that fits them. Follow a lesson, or go and play.</p>
<nav aria-label="Playgrounds">{playgrounds}</nav>
</div>
<div class="learner"></div>
</header>
<div class="shelf">{lessons}</div>
<footer>
<p>It all runs in your browser, and sends nothing anywhere. <span class="offline"></span>
Uploads and live classes need the Chalkboard app.</p>
<p>Made with Chalkboard. MNIST is by Yann LeCun and Corinna Cortes, under CC BY-SA 3.0.
<a href="licences.txt">Licences and credits</a></p>
</footer>
</div>
""")


def index(folder: str, modules: Collection[str], lessons: Mapping[str, Lesson]) -> str:
    links = Markup().join(_link(address(page), title) for page, title in TITLES.items())
    cards = Markup().join(_card(name, lesson) for name, lesson in lessons.items())
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    return bare_page(
        folder,
        _FIRST + head(folder, modules, "site.js", charts=False),
        lambda name: reduce(getitem, name.split("."), config),
        _BODY.format(playgrounds=links, lessons=cards),
    )


def _link(to: str, words: str) -> Markup:
    return Markup('<a href="{}">{}</a>').format(to, words)


def _card(name: str, lesson: Lesson) -> Markup:
    chapters = Markup().join(
        Markup("<li>{}</li>").format(
            _link(address("lessons", Place(name, lesson, n).link()), c.title)
        )
        for n, c in enumerate(lesson.chapters)
    )
    lab = Markup('<p><a href="{}" download>Download the lab</a></p>')
    return Markup(
        "<article><header>{}<div><h2>{}</h2><p>{}</p></div></header><ol>{}</ol>{}</article>"
    ).format(
        OF_LESSONS[name].poster() if name in OF_LESSONS else "",
        lesson.title,
        lesson.about,
        chapters,
        Markup().join(lab.format(lab_address(each)) for each in lesson.labs),
    )
