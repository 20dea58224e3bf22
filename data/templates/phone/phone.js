// Keeps the page in step with the table. It knows no rule: the server sends all that shows.
// Written for Safari 15.0, which has no AbortSignal.timeout, event.submitter or :has().
"use strict";

const root = document.documentElement;
const form = document.querySelector("form");
const live = document.getElementById("live");
const notice = document.getElementById("notice");
const address = form.getAttribute("action");
const language = `?lang=${root.lang}`;
const SILENCE = 25000, RETRY = 1000, SETTLING = 400, NOTICE = 6000;
const MOVES_ON = /^(confirm|finish|answer|react|aid|let_pass|leave|ask|ready|undo|roll_for|go_without)/;
const ARROWS_REACH = 62, LABEL_SIZE = 13, MOST_GROWTH = 3;

let stream, watchdog, noticeTimer, settlingTimer, typingTimer, pressed, deadline = null, isGone = false;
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
    if (name === "open" || name === "style" || old.getAttribute(name) === value) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  if (old.type === "radio") old.checked = node.hasAttribute("checked");
  else if (["number", "text"].includes(old.type) && old !== document.activeElement) old.value = node.value;
  morph(old, node);
}

const marks = () => ({
  token: form.elements.token.value,
  asking: live.querySelector("#go").dataset.asking,
  form: live.querySelector(".form")?.dataset.key,
  look: live.querySelector("#map")?.className,
  page: live.querySelector("main").dataset.key,
  seat: live.querySelector("main").className,
  focus: live.querySelector(".map-box")?.dataset.focus,
});

// Where each button is on the screen, by its command.
function places() {
  const buttons = [...live.querySelectorAll("#go button[name=do]")];
  return new Map(buttons.map((it) => [it.value, Math.round(it.getBoundingClientRect().top)]));
}

function show(html) {
  if (sending) { held = html; return; }
  const before = marks(), were = places(), next = document.createElement("template");
  next.innerHTML = html;
  morph(live, next.content);
  const after = marks(), differs = (mark) => after[mark] !== before[mark];
  arrange(["focus", "asking", "look"].some(differs));
  if (differs("page") || differs("seat") || (after.page === "between" && differs("form"))) scrollTo(0, 0);
  else if (after.asking && differs("asking")) {
    navigator.userActivation?.hasBeenActive && navigator.vibrate?.(60);
    reveal();
  } else if (differs("form")) reveal();
  else {
    // What has grown or shrunk above the buttons is made up for by scrolling.
    const kept = [...places()].find(([command]) => were.has(command));
    if (kept && scrollY) scrollBy(0, kept[1] - were.get(kept[0]));
  }
  const hasShifted = [...places()].some(([command, top]) => were.get(command) !== top);
  if (differs("token") || differs("form") || hasShifted) settle();
}

function arrange(isMapStale) {
  if (sessionStorage.getItem("folded")) live.querySelector("#seats details")?.removeAttribute("open");
  root.style.setProperty("--bar", `${live.querySelector(".bar")?.offsetHeight ?? 0}px`);
  document.title = `${live.querySelector("h1").textContent} - zoidsheet`;
  frameMap(isMapStale);
  showDice();
  askTheTime();
}

// The time left is not in the view, which must change only when something has happened.
async function askTheTime() {
  if (!live.querySelector(".clock")) { deadline = null; return; }
  const seconds = await fetch(`${address}seconds`).then((it) => it.json()).catch(() => null);
  deadline = seconds === null ? null : Date.now() + 1000 * seconds;
  countDown();
}

function countDown() {
  const clock = live.querySelector(".clock output");
  if (clock && deadline) clock.value = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
}

// What is asked comes into view, and as much of the map as fits above it.
function reveal() {
  const go = live.querySelector("#go");
  live.querySelector(".map-box")?.scrollIntoView({ block: "nearest" });
  // A route or a target is chosen on the map, and confirmed in the bar, which always shows.
  if (live.querySelector(".ghost, .bands > *")) return;
  go.scrollIntoView({ block: "nearest" });
  go.firstElementChild.scrollIntoView({ block: "nearest" });
}

// A finger that is already on its way must not land on what has just come up.
function settle() {
  live.classList.add("settling");
  clearTimeout(settlingTimer);
  settlingTimer = setTimeout(() => live.classList.remove("settling"), SETTLING);
}

// The map shrinks until all that it is about is in view, and the counters stay large enough to read.
function frameMap(recentres) {
  const box = live.querySelector(".map-box");
  if (!box) return;
  const svg = box.firstElementChild, { width, height } = svg.viewBox.baseVal;
  const [left, top, right, bottom] = box.dataset.focus.split(" ").map(Number);
  const room = [box.clientWidth, parseFloat(getComputedStyle(box).maxHeight) - 26];
  const whole = Math.min(room[0] / width, room[1] / height);
  const text = parseFloat(getComputedStyle(root).fontSize);
  const margins = 3.4 * text;
  const focused = Math.min((room[0] - margins) / (right - left), (room[1] - margins) / (bottom - top));
  const scale = root.classList.contains("whole-map") ? whole : Math.max(whole, Math.min(focused, text / 15));
  svg.style.width = `${width * scale}px`;
  svg.style.height = `${height * scale}px`;
  svg.style.setProperty("--grow", Math.min(MOST_GROWTH, Math.max(1, 0.8 * text / LABEL_SIZE / scale)));
  const around = ARROWS_REACH * scale, { scrollLeft, scrollTop, clientWidth, clientHeight } = box;
  const isInView = left * scale - around >= scrollLeft && right * scale + around <= scrollLeft + clientWidth
    && top * scale - around >= scrollTop && bottom * scale + around <= scrollTop + clientHeight;
  // A hex that has just been tapped stays under the finger, if there is room for its arrows.
  if (!recentres || (isInView && live.querySelector(".ghost"))) return;
  box.scrollTo(((left + right) * scale - clientWidth) / 2, ((top + bottom) * scale - clientHeight) / 2);
}

function showDice() {
  const question = live.querySelector(".die")?.closest(".question");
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

async function post(body) {
  const waiting = new AbortController(), timer = setTimeout(() => waiting.abort(), SILENCE / 3);
  try {
    const headers = { Accept: "application/json" }, { signal } = waiting;
    const response = await fetch(address + language, { method: "POST", body, headers, signal });
    return [response.ok, await response.json()];
  } finally {
    clearTimeout(timer);
  }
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
      const [isDone, answer] = await post(body);
      // A push that came meanwhile may be the newer, and if not, another will follow it.
      if (pushes === pushed) held = answer.view;
      if (isDone && command.startsWith("answer")) sessionStorage.removeItem("dice");
      tell(answer.notice);
    } catch {
      tell(notice.dataset.failed);
      connect();
    }
    sending -= 1;
    if (movesOn) { movingOn = false; settle(); }
    if (!sending && held !== null) { const html = held; held = null; show(html); }
  }).catch((error) => console.error(error)); // Left rejected, the queue would send no later tap.
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const command = pressed ?? "edit";
  pressed = null;
  clearTimeout(typingTimer);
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

// What a form would do is shown while its number is still being typed.
form.addEventListener("input", ({ target }) => {
  clearTimeout(typingTimer);
  if (!target.matches(".form [type=number], .form [type=text]")) return;
  typingTimer = setTimeout(() => target.isConnected && send("edit", [[target.name, target.value]]), SETTLING);
});

document.addEventListener("click", ({ target }) => {
  pressed = target.closest("button[name=do]")?.value;
  const { do: command, step, switch: look } = target.closest("[data-do], [data-step], [data-switch]")?.dataset ?? {};
  if (command) send(command);
  if (step) {
    const input = target.parentElement.querySelector("input");
    input.stepUp(Number(step));
    send("edit", [[input.name, input.value]]);
  }
  if (look) {
    const isDark = getComputedStyle(root).colorScheme === "dark";
    const chosen = { theme: isDark ? "light" : "dark", zoom: localStorage.getItem("zoom") ? "" : "whole-map" };
    localStorage.setItem(look, chosen[look]);
    takeLook();
  }
});

function takeLook() {
  root.className = ["scripted", localStorage.getItem("theme"), localStorage.getItem("zoom")].join(" ");
  arrange(true);
}

// A television that has folded the seats away keeps them so, through a reload or a new battle.
live.addEventListener("toggle", ({ target }) => {
  if (target.matches("#seats details")) sessionStorage.setItem("folded", target.open ? "" : "yes");
}, true);

function setConnected(connected) {
  live.disabled = !connected;
  document.getElementById("offline").hidden = connected || isGone;
}

function disconnect() {
  stream?.close();
  clearTimeout(watchdog);
}

// A stream's error does not say whether the table is out of reach, or has a new link.
async function clearIfRevoked() {
  const response = await fetch(`${address}phone.css`, { method: "HEAD" }).catch(() => null);
  if (response?.status !== 404) return;
  isGone = true;
  disconnect();
  live.textContent = "";
  document.title = "zoidsheet";
  for (const part of document.body.children) part.hidden = part.id !== "gone";
}

// A phone kills a background stream without a word, and one refusal ends it for good.
function connect() {
  disconnect();
  if (document.hidden || isGone) return;
  const retry = (delay) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => { setConnected(false); connect(); }, delay);
  };
  stream = new EventSource(`${address}events${language}`);
  stream.onmessage = (event) => { pushes += 1; retry(SILENCE); setConnected(true); show(JSON.parse(event.data)); };
  stream.addEventListener("beat", () => retry(SILENCE));
  stream.onerror = () => { stream.close(); setConnected(false); retry(RETRY); clearIfRevoked(); };
  retry(SILENCE / 5);
}

document.addEventListener("visibilitychange", () => { setConnected(false); connect(); });
addEventListener("pagehide", disconnect);
addEventListener("pageshow", connect);
tell(notice.textContent);
addEventListener("resize", () => isGone || arrange(false));
setInterval(countDown, RETRY / 4);
takeLook();
// The browser would put a reloaded page back where it was, which may be past the question.
history.scrollRestoration = "manual";
if (marks().asking) reveal();
