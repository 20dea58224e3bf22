// Keeps the page in step with the table. It knows no rule: the server sends all that shows.
"use strict";

const form = document.querySelector("form");
const live = document.getElementById("live");
const notice = document.getElementById("notice");
const address = form.getAttribute("action");
const language = `?lang=${document.documentElement.lang}`;
const SILENCE = 25000, RETRY = 1000, SETTLING = 400, NOTICE = 6000;
const MOVES_ON = /^(confirm|finish|answer|react|aid|let_pass|leave|ask)/;

let stream, watchdog, noticeTimer, settlingTimer;
let pushes = 0, sending = 0, movingOn = false, held = null, queue = Promise.resolve();

// Only what differs is touched, so that focus, scrolling and half-entered dice stay.
function morph(now, next) {
  const key = (node) => `${node.nodeName} ${node.dataset?.key}`;
  const fresh = [...next.childNodes];
  while (now.childNodes.length > fresh.length) now.lastChild.remove();
  fresh.forEach((node, n) => {
    const old = now.childNodes[n];
    if (!old) now.append(node);
    else if (key(old) !== key(node) || old.nodeName === "SELECT" && !old.isEqualNode(node)) old.replaceWith(node);
    else if (old.nodeType !== Node.ELEMENT_NODE) { if (old.data !== node.data) old.data = node.data; }
    else if (!("own" in old.dataset) && old.nodeName !== "SELECT") morphElement(old, node);
  });
}

function morphElement(old, node) {
  for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
    const value = node.getAttribute(name);
    if (name === "open" || old.getAttribute(name) === value) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  if (old.type === "radio") old.checked = node.hasAttribute("checked");
  else if (old.type === "number" && old !== document.activeElement) old.value = node.value;
  morph(old, node);
}

const marks = () => ({
  token: form.elements.token.value,
  asking: live.querySelector("#go").dataset.asking,
  form: live.querySelector(".form")?.dataset.key,
  height: live.querySelector(".map-box")?.clientHeight,
  over: Boolean(live.querySelector("#go [download]")),
  focus: live.querySelector(".map-box")?.dataset.focus,
});

function show(html) {
  if (sending) { held = html; return; }
  const before = marks(), next = document.createElement("template");
  next.innerHTML = html;
  morph(live, next.content);
  const after = marks();
  if (after.token !== before.token || after.form !== before.form) settle();
  if (["focus", "asking", "height"].some((mark) => after[mark] !== before[mark])) centreMap();
  if (after.asking && after.asking !== before.asking) {
    navigator.userActivation?.hasBeenActive && navigator.vibrate?.(60);
    reveal();
  } else if (after.form !== before.form || after.over !== before.over) reveal();
  showDice();
}

// What is asked comes into view, and as much of the map as fits above it.
function reveal() {
  const go = live.querySelector("#go");
  live.querySelector(".map-box")?.scrollIntoView({ block: "nearest" });
  // A route or a target is chosen on the map, and confirmed in the bar, which always shows.
  if (live.querySelector(".ghost, .bands > *")) return;
  go.scrollIntoView({ block: "nearest" });
  go.querySelector("h2").scrollIntoView({ block: "nearest" });
}

// The second half of a double tap must not land on what the first half brought up.
function settle() {
  live.classList.add("settling");
  clearTimeout(settlingTimer);
  settlingTimer = setTimeout(() => live.classList.remove("settling"), SETTLING);
}

function centreMap() {
  const box = live.querySelector(".map-box");
  if (!box) return;
  const [x, y] = box.dataset.focus.split(" "), svg = box.firstElementChild;
  const scale = svg.clientWidth / svg.viewBox.baseVal.width;
  box.scrollTo(x * scale - box.clientWidth / 2, y * scale - box.clientHeight / 2);
}

function showDice() {
  const question = live.querySelector(".question:has(.die)");
  if (!question) return;
  const [key, faces] = JSON.parse(sessionStorage.getItem("dice") ?? "[]");
  const dice = [...question.querySelectorAll(".die")].map((die, n) => {
    const face = key === question.dataset.key ? faces[n] : null;
    for (const input of die.querySelectorAll("input")) input.checked = input.value === face;
    return face;
  });
  const output = question.querySelector("output"), whole = dice.every(Boolean);
  output.value = whole ? dice.reduce((sum, face) => sum + Number(face), 0) : "";
  output.closest("button").disabled = !whole;
}

function tell(text) {
  notice.textContent = text;
  notice.hidden = !text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => { notice.hidden = true; }, NOTICE);
}

function send(command, values = []) {
  const movesOn = MOVES_ON.test(command);
  if (live.disabled || movingOn) return;
  const body = new URLSearchParams([...values, ["do", command]]);
  movingOn = movesOn;
  sending += 1;
  queue = queue.then(async () => {
    const pushed = pushes;
    try {
      const headers = { Accept: "application/json" }, signal = AbortSignal.timeout(SILENCE / 3);
      const response = await fetch(address + language, { method: "POST", body, headers, signal });
      const answer = await response.json();
      // A push that came meanwhile may be the newer, and if not, another will follow it.
      if (pushes === pushed) held = answer.view;
      if (response.ok && command.startsWith("answer")) sessionStorage.removeItem("dice");
      tell(answer.notice);
    } catch {
      tell(notice.dataset.failed);
      connect();
    }
    sending -= 1;
    if (movesOn) { movingOn = false; settle(); }
    if (!sending && held !== null) { const html = held; held = null; show(html); }
  });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const command = event.submitter?.value ?? "edit";
  if (command === "edit") document.activeElement.blur();
  else send(command, new FormData(form));
});

form.addEventListener("change", ({ target }) => {
  const question = target.closest(".question");
  if (question) {
    const faces = [...question.querySelectorAll(".die")].map((die) => die.querySelector(":checked")?.value);
    sessionStorage.setItem("dice", JSON.stringify([question.dataset.key, faces]));
    showDice();
  } else if (target.closest(".form")) send("edit", [[target.name, target.value]]);
});

document.addEventListener("click", ({ target }) => {
  const { do: command, step, switch: look } = target.closest("[data-do], [data-step], [data-switch]")?.dataset ?? {};
  if (command) send(command);
  if (step) {
    const input = target.parentElement.querySelector("input");
    input.stepUp(Number(step));
    send("edit", [[input.name, input.value]]);
  }
  if (look) {
    localStorage.setItem(look, document.documentElement.classList.toggle(look) ? "on" : "");
    centreMap();
  }
});

// A television that has folded the seats away keeps them so through a reload.
live.addEventListener("toggle", ({ target }) => {
  if (target.matches("#seats details")) sessionStorage.setItem("folded", target.open ? "" : "yes");
}, true);
if (sessionStorage.getItem("folded")) live.querySelector("#seats details")?.removeAttribute("open");

function setConnected(connected) {
  live.disabled = !connected;
  document.getElementById("offline").hidden = connected;
}

function disconnect() {
  stream?.close();
  clearTimeout(watchdog);
}

// A phone kills a background stream without a word, and one refusal ends it for good.
function connect() {
  disconnect();
  if (document.hidden) return;
  const retry = (delay) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => { setConnected(false); connect(); }, delay);
  };
  stream = new EventSource(`${address}events${language}`);
  stream.onmessage = (event) => { pushes += 1; retry(SILENCE); setConnected(true); show(JSON.parse(event.data)); };
  stream.addEventListener("beat", () => retry(SILENCE));
  stream.onerror = () => { stream.close(); setConnected(false); retry(RETRY); };
  retry(SILENCE / 5);
}

for (const look of ["other-theme", "other-zoom"]) {
  document.documentElement.classList.toggle(look, Boolean(localStorage.getItem(look)));
}
document.addEventListener("visibilitychange", () => { setConnected(false); connect(); });
addEventListener("pagehide", disconnect);
addEventListener("pageshow", connect);
tell(notice.textContent);
centreMap();
showDice();
// The browser would put a reloaded page back where it was, which may be past the question.
history.scrollRestoration = "manual";
if (marks().asking) reveal();
