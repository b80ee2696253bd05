// The gym page: a set is shown as done at once and goes by queue.js, and a timer counts the rest.

(() => {
  const gym = document.getElementById("gym");
  const path = location.pathname;
  const DOUBLE_TAP_MS = 600;
  const ofExercise = (key) => [...gym.querySelectorAll(".station")].find((each) => each.dataset.exercise === key);
  const numbersOf = (form) => form.querySelectorAll("input[type=number]");

  function mark(row, id) {
    row.classList.toggle("done", Boolean(id));
    for (const input of numbersOf(row)) input.disabled = Boolean(id);
    const button = row.querySelector("button");
    Object.assign(button, { name: id ? "undo" : "", value: id ?? "" });
    button.setAttribute("aria-pressed", Boolean(id));
  }

  // In the row that was pressed, or else the exercise's first open one, or else a new one.
  function showSet(id, fields, pressed) {
    const station = pressed?.id === "another" ? null : ofExercise(fields.exercise);
    if (!station) return showOther(id, fields);
    const sets = station.querySelector(".sets");
    const open = pressed ? sets.contains(pressed) && pressed : sets.querySelector(".set:not(.done)");
    const row = open || sets.appendChild(station.querySelector(".spare .set").cloneNode(true));
    const suggested = row.elements.weight?.defaultValue;
    for (const input of numbersOf(row)) input.value = fields[input.name] ?? "";
    mark(row, id);
    // The sets to come follow a changed load, unless they were typed in.
    for (const input of station.querySelectorAll(".set:not(.done) [name=weight]")) {
      if (input.value === input.defaultValue && fields.weight !== suggested) {
        input.value = input.defaultValue = fields.weight ?? "";
      }
    }
    station.closest("details")?.setAttribute("open", "");
  }

  function showOther(id, { exercise, weight, unit, reps, seconds }) {
    const row = document.getElementById("other").content.cloneNode(true);
    const load = weight ? `${Number(weight).toLocaleString(document.documentElement.lang)} ${unit} × ` : "";
    row.querySelector("span").textContent = `${exercise}: ${load}${reps ?? `${seconds} s`}`;
    row.querySelector("button").value = id;
    document.getElementById("others").append(row);
    document.getElementById("others").closest("details").open = true;
  }

  function hideSet(id) {
    const row = [...gym.querySelectorAll("[name=undo]")].find((button) => button.value === id)?.form;
    if (row?.matches(".other")) row.remove();
    else if (row) mark(row, null);
  }

  const note = document.getElementById("note");
  const noteStatus = note.querySelector("[role=status]");
  function saveNote() {
    const box = note.elements.note;
    if (box.value !== box.defaultValue) queue.add(path, { note: (box.defaultValue = box.value) });
  }
  note.addEventListener("input", () => (noteStatus.textContent = ""));
  note.addEventListener("change", saveNote);
  document.addEventListener("visibilitychange", saveNote);

  // A slip such as 120 for 12 would become a record, and the start of the next load.
  const LEAP = { times: 2, kg: 20, lb: 45 };
  function isQueried(form) {
    const { weight, unit } = form.elements;
    const [typed, before] = [Number(weight?.value), Number(weight?.defaultValue)];
    const isLeap = before && typed > LEAP.times * before && typed - before > LEAP[unit.value];
    if (!isLeap || weight.dataset.queried === weight.value) return false;
    weight.dataset.queried = weight.value;
    const doubt = { className: "doubt note warn small", role: "alert", textContent: gym.dataset.doubt };
    form.after(Object.assign(document.createElement("p"), doubt));
    return true;
  }

  let lastPress = { form: null, at: 0 };
  gym.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.hasAttribute("action")) return;
    event.preventDefault();
    if (form === note) {
      saveNote();
      noteStatus.textContent = noteStatus.dataset.saved;
      return;
    }
    if (lastPress.form === form && Date.now() - lastPress.at < DOUBLE_TAP_MS) return;
    lastPress = { form, at: Date.now() };
    gym.querySelector(".doubt")?.remove();
    const undo = form.elements.undo?.value;
    if (undo) {
      queue.add(path, { undo });
      hideSet(undo);
      return rest(0);
    }
    if (isQueried(form)) return;
    const { csrfmiddlewaretoken, id, ...fields } = Object.fromEntries(new FormData(form));
    showSet(queue.add(path, fields).id, fields, form);
    rest(Date.now() + 1000 * form.dataset.rest);
  });
  document.addEventListener("queue:refused", ({ detail }) => hideSet(detail.id));

  // The timer keeps the moment at which it ends, so it survives a reload and a locked screen.
  const REST = `rest:${account}:until`;
  const bar = document.getElementById("rest");
  function rest(until) {
    deviceStore[REST] = until;
    showRest();
  }
  function showRest() {
    const until = Number(deviceStore[REST] ?? 0);
    const left = Math.ceil((until - Date.now()) / 1000);
    if (until && left <= 0) {
      deviceStore[REST] = 0;
      if (left > -5) ring();
    }
    bar.hidden = left <= 0;
    bar.querySelector("strong").textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
  function ring() {
    document.getElementById("announcer").textContent = bar.dataset.over;
    navigator.vibrate?.([200, 100, 200]);
  }
  bar.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button) rest(button.value ? Number(deviceStore[REST]) + 1000 * button.value : 0);
  });
  setInterval(() => bar.hidden || showRest(), 500);
  showRest();

  // This may be a saved copy, older than what was done on this device.
  const heard = new Set(gym.dataset.heard.split(" "));
  for (const { id, fields, sent } of queue.entries(path)) {
    if (fields.undo) hideSet(fields.undo);
    else if (!("note" in fields)) heard.has(id) || showSet(id, fields);
    else if (!sent || !navigator.onLine) note.elements.note.defaultValue = fields.note;
  }
})();
