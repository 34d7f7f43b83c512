// Keys that work anywhere on a page. Each presses the button that a mouse would.

const BUTTONS = {
  PageDown: ".st-key-next button",
  PageUp: ".st-key-back button",
  " ": ".live-toggle",
  ArrowLeft: ".live-back",
  ArrowRight: ".live-forward",
};
// What has the focus keeps the keys that it has a use for. A clicker's always get through.
const TYPING = "input:not([type=range], [type=checkbox]), textarea, [role=listbox], [role=dialog] *";
const OWNERS = {
  " ": "button, summary, input:not([type=range]), [role=tab]",
  ArrowLeft: "input, .listens, .table, [role=tab], [role=radio]",
};
OWNERS.ArrowRight = OWNERS.ArrowLeft;

addEventListener(
  "keydown",
  (event) => {
    const button = event.key in BUTTONS && document.querySelector(BUTTONS[event.key]);
    if (!button || event.altKey || event.ctrlKey || event.metaKey) return;
    const clicker = !(event.key in OWNERS);
    if (event.target.matches(clicker ? "textarea, [aria-expanded=true]" : `${TYPING}, ${OWNERS[event.key]}`)) return;
    event.preventDefault();
    event.stopPropagation();
    button.click();
  },
  true,
);
