// The front page's controls. The rules, the learner and the pictures are in playground.py.

const SPEEDS = [10, 30, 100, 300, 1000, 3000, 10000]; // steps in a second
const FRAMES = 10; // in a second
const SQUARE_NAMES = ["floor", "wall", "start", "goal"];
const ARROW_KEYS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const byId = (id) => document.getElementById(id);
const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const buttons = []; // buttons[row][column] lies over that square of the picture
const shown = {};
let waiting = 0; // requests that the worker has not answered yet
let paused = false;
let refusedUntil = 0; // a refusal stays on show until this time

function ask(...request) {
  waiting += 1;
  worker.postMessage(request);
}

function say(words, isProblem) {
  if (byId("verdict").textContent !== words) byId("verdict").textContent = words;
  byId("verdict").classList.toggle("problem", isProblem);
}

function fail(reason) {
  waiting = Infinity; // so that nothing more is asked
  say("Python could not run here. Reload the page, or try a newer browser.", true);
  console.error(reason);
}

function makeButtons(grid) {
  byId("squares").style.gridTemplate = `repeat(${grid.length}, 1fr) / repeat(${grid[0].length}, 1fr)`;
  grid.forEach((squares, row) => {
    buttons[row] = squares.map((_, column) => {
      const button = byId("squares").appendChild(document.createElement("button"));
      button.tabIndex = row + column ? -1 : 0; // the maze is one stop for the Tab key
      button.onfocus = () => buttons.flat().forEach((b) => (b.tabIndex = b === button ? 0 : -1));
      button.onclick = () => {
        refusedUntil = 0;
        ask("edit", row, column, document.querySelector("[name=tool]:checked").value);
      };
      button.onkeydown = (event) => {
        if (!(event.key in ARROW_KEYS)) return;
        event.preventDefault();
        const [down, right] = ARROW_KEYS[event.key];
        buttons[row + down]?.[column + right]?.focus();
      };
      return button;
    });
  });
  document.querySelectorAll("#playground fieldset").forEach((set) => (set.disabled = false));
}

function placeButtons() {
  const board = byId("learned").querySelector(".board")?.getBoundingClientRect();
  if (!board) return;
  const frame = byId("learned").getBoundingClientRect();
  Object.assign(byId("squares").style, {
    left: `${board.left - frame.left}px`,
    top: `${board.top - frame.top}px`,
    width: `${board.width}px`,
    height: `${board.height}px`,
  });
}

function show(state) {
  if (!buttons.length) makeButtons(state.grid);
  for (const picture of ["learned", "optimum"]) {
    if (shown[picture] !== state[picture]) byId(picture).innerHTML = shown[picture] = state[picture];
  }
  placeButtons();
  state.grid.forEach((squares, row) =>
    squares.forEach((square, column) => {
      const button = buttons[row][column];
      const label = `row ${row}, column ${column}: ${SQUARE_NAMES[square]}`;
      if (button.ariaLabel !== label) button.ariaLabel = label;
      button.classList.toggle("agent", row === state.agent[0] && column === state.agent[1]);
    }),
  );
  byId("episodes").textContent = `episode ${(state.episodes + 1).toLocaleString("en")}`;
  if (state.refusal) {
    refusedUntil = performance.now() + 4000;
    say(state.refusal, true);
  } else if (performance.now() > refusedUntil) {
    say(state.verdict, state.cutOff);
  }
}

function setting(id) {
  return id === "speed" ? SPEEDS[byId(id).value] : byId(id).valueAsNumber;
}

function pause(value) {
  paused = value;
  byId("pause").textContent = paused ? "Go on" : "Pause";
}

worker.onerror = fail;
worker.onmessage = ({ data }) => {
  waiting -= 1;
  if (data.error) fail(data.error);
  else show(data);
};

for (const id of ["epsilon", "alpha", "speed"]) {
  byId(id).oninput = () => {
    const words = setting(id).toLocaleString("en");
    byId(id).ariaValueText = byId(id).parentNode.querySelector("output").value = words;
  };
  byId(id).oninput();
}
byId("pause").onclick = () => pause(!paused);
byId("forget").onclick = () => ask("forget");
new ResizeObserver(placeButtons).observe(byId("learned"));

pause(matchMedia("(prefers-reduced-motion: reduce)").matches);
ask("learn", 0);
setInterval(() => {
  if (!waiting && !paused && !document.hidden) {
    ask("learn", setting("speed") / FRAMES, setting("epsilon"), setting("alpha"));
  }
}, 1000 / FRAMES);
