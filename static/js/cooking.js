// A recipe on the kitchen counter: the screen stays on, and ticks and timers outlive a reload.

const TICKS = `cooking:${account}:tick:`;
const TIMERS = `cooking:${account}:timer:`;
const FORGET_AFTER_MS = 36 * 3600 * 1000;
const RINGS_FOR_MS = 60 * 1000;
const tray = document.getElementById("timers");
const storedUnder = (prefix) => Object.keys(deviceStore).filter((key) => key.startsWith(prefix));
const timers = () => storedUnder(TIMERS).map((key) => ({ key, ...JSON.parse(deviceStore[key]) }));
let audio;

for (const key of storedUnder(`cooking:${account}:`)) {
  if (JSON.parse(deviceStore[key]).at < Date.now() - FORGET_AFTER_MS) delete deviceStore[key];
}

for (const box of document.querySelectorAll("[data-step]")) {
  const key = `${TICKS}${location.pathname}:${box.dataset.step}`;
  box.checked = key in deviceStore;
  box.addEventListener("change", () => {
    if (box.checked) deviceStore[key] = JSON.stringify({ at: Date.now() });
    else delete deviceStore[key];
  });
}

// A browser lets go of the lock whenever the page is hidden, and Safari gives it only after a touch.
let wakeLock;
async function stayAwake() {
  if (document.hidden || (wakeLock && !wakeLock.released)) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
}
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

function clock(ms) {
  const seconds = Math.ceil(ms / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.slice(parts[0] ? 0 : 1).map((part, at) => String(part).padStart(at ? 2 : 1, "0")).join(":");
}

function ring() {
  if (!audio) return;
  navigator.vibrate?.(300);
  const tone = new OscillatorNode(audio, { frequency: 880 });
  tone.connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.3);
}

function rowFor({ key, name }) {
  const row = document.getElementById("timer").content.firstElementChild.cloneNode(true);
  row.dataset.key = key;
  row.querySelector("small").textContent = name;
  row.querySelector("button").ariaLabel = `${row.querySelector("button").textContent.trim()}: ${name}`;
  row.querySelector("button").addEventListener("click", () => {
    delete deviceStore[key];
    showTimers();
  });
  return tray.appendChild(row);
}

// A timer is the moment at which it ends, so it stays right while the phone sleeps.
function showTimers() {
  for (const row of [...tray.children]) if (!(row.dataset.key in deviceStore)) row.remove();
  for (const timer of timers().sort((a, b) => a.at - b.at)) {
    const row = [...tray.children].find((row) => row.dataset.key === timer.key) ?? rowFor(timer);
    const left = timer.at - Date.now();
    row.querySelector("b").textContent = left > 0 ? clock(left) : tray.dataset.done;
    if (left <= 0 && !row.matches(".done")) {
      document.getElementById("announcer").textContent = `${tray.dataset.done}: ${timer.name}`;
    }
    row.classList.toggle("done", left <= 0);
  }
  tray.hidden = !tray.children.length;
}

document.addEventListener("click", ({ target }) => {
  stayAwake();
  const button = target.closest("[data-seconds]");
  if (button) {
    const { seconds, name } = button.dataset;
    // A second press must not start a running timer afresh.
    const key = `${TIMERS}${name}:${seconds}`;
    const isRunning = timers().some((timer) => timer.key === key && timer.at > Date.now());
    if (!isRunning) deviceStore[key] = JSON.stringify({ name, at: Date.now() + 1000 * seconds });
    showTimers();
  }
  // Sound can only be switched on by a touch.
  if (!tray.hidden) (audio ??= new AudioContext()).resume();
});

showTimers();
setInterval(() => {
  showTimers();
  if (timers().some(({ at }) => at <= Date.now() && Date.now() < at + RINGS_FOR_MS)) ring();
}, 1000);
