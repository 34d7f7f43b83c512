"""Safari 16.4, which cannot be run here. What it lacks is from MDN's browser-compat-data."""

import re

import pytest
from hands import button, drag, on_pad, settled
from playwright.sync_api import expect

from benchmarks.serving import ROOT

TOO_NEW = {
    ".css": [
        r"light-dark\(|@starting-style|transition-behavior|text-wrap|white-space-collapse",
        r"&|@scope|:user-(in)?valid|:popover-open|:state\(",
        r"\(from |contrast-color\(",
        r"(?<!-webkit-)backdrop-filter|content-visibility|view-transition",
        r"anchor-name|position-area|field-sizing|animation-timeline",
    ],
    ".js": [
        r"[pP]opover(Target\w*)?\s*[:(]|\.canParse\(|\.(union|intersection|difference)\(",
        r"withResolvers|groupBy|checkVisibility|AbortSignal\.any|ariaDescription",
        r"\.(keys|values|entries)\(\)\s*\.\w+\(|Iterator\.|URL\.parse|\.bytes\(\)",
        r"(from|to)(Base64|Hex)\(|Promise\.try|RegExp\.escape|startViewTransition",
        r"requestIdleCallback|getOrInsert|URLPattern|[\"']loadingdone",
    ],
}
# Takes from Chromium the parts of the language that Safari 16.4 lacks.
AGED = """{
    const lacking = [
        [Iterator.prototype, "drop every filter find flatMap forEach map reduce some take toArray"],
        [Set.prototype, "union intersection difference symmetricDifference isSubsetOf"],
        [Set.prototype, "isSupersetOf isDisjointFrom"],
        [Map.prototype, "getOrInsert getOrInsertComputed"],
        [WeakMap.prototype, "getOrInsert getOrInsertComputed"],
        [Uint8Array.prototype, "toBase64 toHex"], [Uint8Array, "fromBase64 fromHex"],
        [ArrayBuffer.prototype, "transfer"], [Promise, "withResolvers try"], [Object, "groupBy"],
        [Map, "groupBy"], [URL, "canParse parse"], [AbortSignal, "any"], [RegExp, "escape"],
        [RegExp.prototype, "unicodeSets"], [Error, "isError captureStackTrace"],
        [HTMLElement.prototype, "popover showPopover"],
        [window, "Iterator Float16Array Temporal URLPattern requestIdleCallback"],
    ];
    for (const [owner, names] of lacking) for (const name of names.split(" ")) delete owner[name];
    const make = (Native, [source, flags]) => new Native(source, flags?.replace("v", "?"));
    RegExp = new Proxy(RegExp, { construct: make, apply: (Native, _, all) => make(Native, all) });
}"""


@pytest.mark.parametrize("ending", TOO_NEW)
def test_our_files_use_nothing_that_is_known_to_be_newer(ending):
    folders = ("stage", "ui", "classroom/site")
    files = [path for folder in folders for path in (ROOT / folder).glob(f"static/*{ending}")]
    assert len(files) > 10
    found = [
        f"{path.name}: {use[0]}"
        for path in files
        for use in re.finditer("|".join(TOO_NEW[ending]), path.read_text(encoding="utf-8"))
    ]
    assert found == []


def test_streamlits_page_works_without_the_newer_javascript(visit):
    page = visit("join")
    page.add_init_script(AGED)
    page.goto(page.url.replace("join", "draw"))
    expect(page.locator(".st-key-pad .live-pad")).to_be_in_viewport(ratio=1)
    settled(page)
    drag(page, on_pad(page, [(80, 60), (220, 60), (130, 260)]))
    expect(page.get_by_text("I read a 7")).to_be_in_viewport()
    page.get_by_role("link", name="Curve fitting").click()
    expect(page.get_by_role("slider", name="Degree M")).to_be_in_viewport()
    # Streamlit's two subtractions, which name a heading that has an accent or a dash.
    left = "([pattern, text]) => text.replaceAll(RegExp(pattern, 'gv'), '')"
    accents = r"[[\p{Diacritic}--\p{ASCII}]--\u{338}]"
    assert page.evaluate(left, [accents, "e\u0301^=\u0338"]) == "e^=\u0338"
    assert page.evaluate(left, [r"[\p{Dash_Punctuation}--\-]", "a–b-c"]) == "ab-c"


@pytest.mark.parametrize(
    ("theme", "paper"), [("light", "rgb(253, 252, 248)"), ("dark", "rgb(18, 27, 24)")]
)
def test_words_on_streamlits_green_controls_have_the_papers_colour(visit, theme, paper):
    page = visit("curve-fitting", color_scheme=theme)
    button(page, "Add to my lesson").click()
    for control in (button(page, "Add the step"), page.locator("[data-tag]:visible").first):
        expect(control).to_be_in_viewport()
        expect(control).to_have_css("color", paper)
