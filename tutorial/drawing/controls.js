// Swaps a moving <img> for the same SVG with buttons and a slider.
// It runs from the image's onload attribute, which a notebook removes unless it is trusted.
// The lines are joined into one, so each statement needs its semicolon, and a comment its own line.
function addControls(image, frames, seconds) {
  const HOLD = 2, last = frames - 1, host = document.createElement('div');
  // A shadow root keeps the page's styles out, and ours in.
  const root = host.attachShadow({mode: 'open'});
  root.innerHTML = `<style>
    :host {display: block; width: fit-content; max-width: 100%; background: #fff; border-radius: 8px}
    :host > svg {display: block; max-width: 100%; height: auto}
    nav {display: flex; gap: 6px; padding: 0 16px 12px; color-scheme: light}
    button {font: 13px sans-serif; width: 54px; padding: 4px 0; cursor: pointer;
      color: #1f2430; background: #f3f4f6; border: 1px solid #b8bdc6; border-radius: 5px}
    input {flex: 1; min-width: 0; accent-color: #0072b2}
    </style>${atob(image.src.split(',')[1])}<nav>
    <button>Pause</button><button>Back</button><button>Next</button>
    <input type=range aria-label=Frame value=0 max=${last}></nav>`;
  const svg = root.querySelector('svg');
  const [toggle, back, next, slider] = root.querySelector('nav').children;
  let playing = true, onScreen = false, timer;

  function show(frame, play) {
    slider.value = frame;
    frame = slider.valueAsNumber;
    playing = play;
    toggle.textContent = playing ? 'Pause' : 'Play';
    svg.pauseAnimations();
    // The SVG's own loop opens on the last frame: see flip.py.
    svg.setCurrentTime(frame === last ? HOLD / 2 : HOLD + (frame + 0.5) * seconds);
    clearTimeout(timer);
    const wait = frame === last ? HOLD + seconds : seconds;
    if (playing && onScreen) timer = setTimeout(show, 1000 * wait, (frame + 1) % frames, true);
  }

  toggle.onclick = () => show(slider.value, !playing);
  back.onclick = () => show(slider.valueAsNumber - 1, false);
  next.onclick = () => show(slider.valueAsNumber + 1, false);
  slider.oninput = () => show(slider.value, false);
  new IntersectionObserver(changes => {
    onScreen = changes.pop().isIntersecting;
    show(slider.value, playing);
  }).observe(host);
  svg.setAttribute('role', 'img');
  svg.setAttribute('aria-label', image.alt);
  // Without this, JupyterLab takes the slider's arrow keys for itself.
  host.dataset.lmSuppressShortcuts = true;
  image.replaceWith(host);
}
