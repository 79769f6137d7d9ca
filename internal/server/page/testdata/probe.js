// What the browser tests ask of the page. They act on it by real input events.

const all = (selector) => [...document.querySelectorAll(selector)];

const textOf = (selector) => all(selector).map((element) => element.textContent).join("\n");

// Reports whether a notice with the text has been kept by notices.js, and forgets it.
function takeNotice(text) {
  const index = window.notices?.findIndex((notice) => notice.includes(text)) ?? -1;
  if (index >= 0) window.notices.splice(index, 1);
  return index >= 0;
}

const labelOf = (element) => element.getAttribute("aria-label") ?? element.labels?.[0]?.textContent ?? element.textContent;

// A control is a selector if it begins with a full stop, and else the beginning of a label.
function find(control) {
  if (control.startsWith(".")) return document.querySelector(control);
  const scope = document.querySelector("dialog[open]") ?? document;
  const controls = [...scope.querySelectorAll("button, a, input, select, summary")].filter((element) => element.checkVisibility());
  return controls.find((element) => labelOf(element) === control) ?? controls.find((element) => labelOf(element).startsWith(control));
}

// Returns a point at which a click would reach the control, or null if it is missing, disabled or covered.
function locate(control) {
  const element = find(control);
  if (!element || element.disabled) return null;
  const territory = element.dataset.territory;
  if (territory === undefined) element.scrollIntoView({ block: "center" });
  const box = element.getBoundingClientRect();
  // A territory is hit on its counter or, if something lies over that, on its land nearby.
  for (const reach of territory === undefined ? [0] : [0, 10, 20, 35, 50, 80]) {
    for (const [dx, dy] of [[0, 1], [0, -1], [1, 0], [-1, 0]]) {
      const [x, y] = [box.x + box.width / 2 + dx * reach, box.y + box.height / 2 + dy * reach];
      const hit = document.elementFromPoint(x, y);
      const reached = territory === undefined ? element.contains(hit) : hit?.closest("[data-territory]")?.dataset.territory === territory;
      if (reached) return { X: x, Y: y, Territory: territory !== undefined };
    }
  }
  return null;
}

// Locates a control, and lets the next click through only if it still falls on that control: news from the server
// can move, replace or disable it meanwhile. The map takes its clicks wherever they fall.
function expectClick(control) {
  const at = locate(control);
  const element = find(control);
  const watch = (window.expected = { strayed: false, listening: new AbortController() });
  if (!at || !(element instanceof HTMLElement)) return at;
  const check = (event) => {
    watch.strayed ||= !element.contains(event.target) || element.disabled === true;
    if (watch.strayed) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    if (event.type === "click") watch.listening.abort();
  };
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    addEventListener(type, check, { capture: true, signal: watch.listening.signal });
  }
  return at;
}

// Reports whether the click that was expected has been kept from the page.
function clickStrayed() {
  if (!window.expected) return false; // the click has loaded another page
  window.expected.listening.abort();
  return window.expected.strayed;
}

function choose(list, label) {
  const select = find(list);
  const option = [...(select?.options ?? [])].find((option) => option.textContent === label);
  if (!option) return false;
  select.value = option.value;
  return select.dispatchEvent(new Event("change", { bubbles: true }));
}

const valueOf = (control) => find(control)?.value ?? find(control)?.getAttribute("href") ?? "";

const boxOf = (selector) => {
  const { left, top, right, bottom } = document.querySelector(selector).getBoundingClientRect();
  return { Left: left, Top: top, Right: right, Bottom: bottom };
};

const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 0, true)));

const lastSeat = () => JSON.parse(localStorage.getItem("sortie.seats") ?? "[]").map((s) => ({ ID: s.id, Seat: s.seat, Secret: s.secret }))[0] ?? null;

const seatNumbered = (number) => JSON.parse(localStorage.getItem("sortie.seats")).find(({ seat }) => seat === number);

// Returns the phase and each territory's "owner:armies", once the page has shown all that it knows.
function board() {
  if (!document.querySelector('.dock[aria-busy="false"]')) return "";
  return [document.querySelector(".table").dataset.phase, ...holdings()].join(" ");
}

const holdings = () => all(".piece").map((piece) => `${piece.dataset.owner}:${(!piece.querySelector(".unknown") && piece.textContent) || 0}`);

const focused = () => document.activeElement.dataset.territory ?? labelOf(document.activeElement);

// Returns what sticks out of the window, which in a game must not scroll at all.
function overflow() {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const inGame = document.querySelector(".table") !== null;
  const cut = all(".dock :is(button, a, select, input), .masthead :is(a, button), .tab-row button, dialog").filter((element) => {
    const box = element.getBoundingClientRect();
    return box.left < 0 || box.right > screen.width + 0.5;
  });
  return [...cut.map(labelOf), ...(scrollWidth > screen.width || (inGame && scrollHeight > screen.height) ? ["the page"] : [])];
}

// Returns each counter's owner, the shape that it is drawn in as a grid of 0 and 1, and the greys of its face and number.
function counters() {
  const grey = (element) => {
    const [r, g, b] = getComputedStyle(element).fill.match(/[\d.]+/g).map((v) => ((v / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const steps = Array.from({ length: 29 }, (_, i) => (i - 14) / 10);
  return all(".piece").map((piece) => {
    const face = piece.querySelector(".counter-face");
    const shape = steps.flatMap((y) => steps.map((x) => Number(face.isPointInFill(new DOMPoint(x, y))))).join("");
    return { Owner: piece.dataset.owner, Shape: shape, Face: grey(face), Number: grey(piece.querySelector("text")) };
  });
}

const styleOf = (selector, property) => getComputedStyle(document.querySelector(selector))[property];

const viewBox = () => document.querySelector(".pieces").getAttribute("viewBox").split(" ").map(Number);

const labelAt = (selector) => labelOf(document.querySelector(selector));

const hasAxe = () => "axe" in window;

// Returns what axe-core finds wrong. Only colours differ in the other theme.
async function violations() {
  const root = document.documentElement;
  const theme = root.dataset.theme;
  const found = [];
  for (const [name, only] of [["light", {}], ["dark", { runOnly: ["color-contrast"] }]]) {
    root.dataset.theme = name;
    await painted();
    for (const fading of document.getAnimations()) if (fading.effect.getTiming().iterations === 1) fading.finish();
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...only });
    found.push(...violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} (${name}) at ${node.target}: ${node.failureSummary}`)));
  }
  if (theme === undefined) delete root.dataset.theme;
  else root.dataset.theme = theme;
  return found;
}
