// Keys that work anywhere on a page. Each presses the button that a mouse would.

const [NEXT, BACK] = ["[data-control=next]", "[data-control=back]"];
const PLAYER = ".live-player:not([hidden])";
// The first of these that is on the page.
const BUTTONS = {
  PageDown: [NEXT],
  PageUp: [BACK],
  " ": [`${PLAYER} .live-toggle`, NEXT],
  ArrowLeft: [`${PLAYER} .live-back`, BACK],
  ArrowRight: [`${PLAYER} .live-forward`, NEXT],
};
// A control reached by Tab keeps the keys that it has a use for. One that was merely clicked
// does not, unless it takes typing or is a slider. A clicker's keys always get through.
const TYPING =
  "input:not([type=range], [type=checkbox], [type=radio]), textarea, option, [role=dialog] *";
let tabbed = true;
addEventListener("pointerdown", (event) => (tabbed &&= !event.isTrusted), true);

function owners(key) {
  if (key.startsWith("Page")) return "textarea, input[aria-expanded=true]";
  if (key === " ")
    return tabbed ? `${TYPING}, a, button, summary, select, input, [role=tab]` : TYPING;
  return (
    `${TYPING}, [type=range]` + (tabbed ? ", .listens, .table, [role=tab], select, input" : "")
  );
}

// A slot may be out of the page for a moment, while its host changes pages.
export function listenForKeys(stage) {
  const find = (selector) =>
    Array.from(stage.slots.values(), ({ node }) => node.querySelector(selector)).find(Boolean);
  const press = (event) => {
    tabbed ||= event.key === "Tab";
    const button = BUTTONS[event.key]?.map(find).find(Boolean);
    if (!button || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target.matches(owners(event.key))) return;
    event.preventDefault();
    event.stopPropagation();
    if (!tabbed) event.target.blur(); // or releasing Space would press it too
    button.click();
  };
  addEventListener("keydown", press, true);
}
