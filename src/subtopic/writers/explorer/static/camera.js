// The part of the map that is in view, and the gestures that move it.

const MARGIN = 0.92;
const DEEPEST = 200;
const KEY_STEP = 60;
const CLICK_SLACK = 4; // Pixels that a pointer may slip in a click.
const KEYS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** Points lie in the unit square, with y upwards. A drag with Shift held marks a box: `onBox` is told as it grows. */
export function createCamera(surface, { onMove, onHover, onClick, onBox }) {
  const view = { x: 0.5, y: 0.5, zoom: 1 };
  const pointers = new Map();
  let gesture = null;

  const scales = () => [surface.clientWidth, -surface.clientHeight].map((length) => length * MARGIN * view.zoom);
  const middle = () => [surface.clientWidth / 2, surface.clientHeight / 2];

  /** Gives the function that turns a point into pixels. */
  function projection() {
    const [[across, down], [left, top]] = [scales(), middle()];
    return ([x, y]) => [left + (x - view.x) * across, top + (y - view.y) * down];
  }

  function pan(right, down) {
    const [across, up] = scales();
    view.x = Math.min(Math.max(view.x - right / across, 0), 1);
    view.y = Math.min(Math.max(view.y - down / up, 0), 1);
    onMove();
  }

  /** What is under the given pixel stays there. */
  function zoom(factor, [x, y] = middle()) {
    const before = view.zoom;
    view.zoom = Math.min(Math.max(before * factor, 1), DEEPEST);
    const [left, top] = middle();
    const growth = view.zoom / before - 1;
    if (view.zoom === 1) reset();
    else pan((left - x) * growth, (top - y) * growth);
  }

  function reset() {
    Object.assign(view, { x: 0.5, y: 0.5, zoom: 1 });
    onMove();
  }

  function at({ clientX, clientY }) {
    const { left, top } = surface.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const handlers = {
    pointerdown(event) {
      if (event.button || event.target.closest("button")) return;
      surface.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, at(event));
      gesture = { start: at(event), isBox: event.shiftKey, hasMoved: pointers.size > 1 };
    },
    pointermove(event) {
      const [here, before] = [at(event), pointers.get(event.pointerId)];
      if (!before) return onHover(here);
      const other = [...pointers.values()].find((each) => each !== before);
      pointers.set(event.pointerId, here);
      gesture.hasMoved ||= distance(here, gesture.start) > CLICK_SLACK;
      if (other) zoom(distance(here, other) / (distance(before, other) || 1), other);
      else if (gesture.isBox) onBox(gesture.start, here, false);
      else pan(here[0] - before[0], here[1] - before[1]);
    },
    pointerup(event) {
      if (!pointers.delete(event.pointerId)) return;
      if (gesture.isBox) onBox(gesture.start, at(event), true);
      else if (!gesture.hasMoved) onClick(at(event));
    },
    pointercancel: (event) => pointers.delete(event.pointerId),
    pointerleave: () => onHover(null),
    wheel(event) {
      event.preventDefault();
      zoom(Math.exp(-event.deltaY / (event.deltaMode ? 15 : 400)), at(event));
    },
    keydown(event) {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key in KEYS) pan(...KEYS[event.key].map((step) => step * KEY_STEP));
      else if (["+", "=", "-"].includes(event.key)) zoom(event.key === "-" ? 1 / 1.5 : 1.5);
      else if (event.key === "Escape") reset();
      else return;
      event.preventDefault();
    },
  };
  for (const [name, handler] of Object.entries(handlers)) surface.addEventListener(name, handler, { passive: false });

  return { view, projection, zoom, reset };
}
