// Which stretch of time is shown, in which colours, and what every canvas needs to draw it.

const SERIES_COUNT = 10;
const NARROWEST_VIEW = 50;

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

const view = {
  start: 0,
  length: run.duration,
  /** The pixels for names at the left, and then those for time. */
  gutter: 0,
  width: 1,
  /** @type {Uint8Array | null} For each group, whether it stands out. */
  highlighted: null,
  /** @type {number | null} The time under the pointer. */
  cursor: null,
  onChange() {},

  /** @param {number} time */
  xOf(time) {
    return this.gutter + ((time - this.start) / this.length) * this.width;
  },

  /** @param {number} x */
  timeAt(x) {
    return this.start + ((x - this.gutter) / this.width) * this.length;
  },

  /**
   * @param {number} start
   * @param {number} length
   */
  show(start, length) {
    this.length = Math.min(run.duration, Math.max(length, NARROWEST_VIEW));
    const centred = start - (this.length - length) / 2;
    this.start = Math.max(0, Math.min(centred, run.duration - this.length));
    this.onChange();
  },

  /**
   * Shows a span with some room on both sides.
   * @param {number} start
   * @param {number} end
   */
  frame(start, end, room = 0.1) {
    this.show(start - (end - start) * room, (end - start) * (1 + 2 * room));
  },

  /**
   * @param {number} factor Below 1 to zoom in.
   * @param {number | null} [fixed] The time that keeps its place.
   */
  zoom(factor, fixed) {
    const anchor = fixed ?? this.start + this.length / 2;
    const scale = Math.max(factor, NARROWEST_VIEW / this.length);
    this.show(anchor - (anchor - this.start) * scale, this.length * scale);
  },

  /** Round times, about 110 pixels apart. */
  ticks() {
    const rough = Math.max(1, (this.length * 110) / this.width);
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
    const first = Math.ceil(this.start / step);
    const count = Math.floor((this.start + this.length) / step) - first + 1;
    return { step, times: Array.from({ length: count }, (_, i) => (first + i) * step) };
  },
};

/** A canvas cannot use the style sheet's variables, so the browser is asked what they come to. */
function readColours() {
  const probe = document.body.appendChild(document.createElement("span"));
  const resolve = (/** @type {string} */ name) => {
    probe.style.color = `var(--${name})`;
    return getComputedStyle(probe).color;
  };
  const found = {
    text: resolve("ts-text"),
    muted: resolve("ts-muted"),
    rule: resolve("ts-rule"),
    border: resolve("ts-border"),
    page: resolve("ts-page"),
    accent: resolve("ts-accent"),
    neutral: resolve("series-neutral"),
    onBar: "#10161f",
    series: Array.from({ length: SERIES_COUNT }, (_, i) => resolve(`series-${i}`)),
    font: `12px ${getComputedStyle(document.body).fontFamily}`,
  };
  probe.remove();
  return found;
}

let colours = readColours();

/** @type {Map<string, number>} Groups that have the same name have the same colour. */
const nameNumbers = new Map();
run.groups.forEach(({ name }) => nameNumbers.set(name, nameNumbers.get(name) ?? nameNumbers.size));

/**
 * The number of a group's colour, or null for the neutral one.
 * @param {number} group
 */
function seriesOf(group) {
  const { name, kind, type } = run.groups[group];
  if (kind === INFERENCE_GROUP || type === "network") return null;
  return (nameNumbers.get(name) ?? 0) % SERIES_COUNT;
}

/**
 * Clears a canvas, and makes its units the page's pixels.
 * @param {HTMLCanvasElement} canvas
 */
function beginDrawing(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = colours.font;
  pen.textBaseline = "middle";
  return pen;
}

/**
 * Writes as much of a text as fits.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} room
 */
function writeFitted(pen, text, x, y, room) {
  const width = pen.measureText(text).width;
  const kept = Math.floor(((room - 10) / width) * text.length);
  if (width <= room) pen.fillText(text, x, y);
  else if (kept >= 2) pen.fillText(`${text.slice(0, kept)}…`, x, y, room);
}

/**
 * One stripe of a panel: a lane of the timeline, or a chart.
 * @typedef {object} Row
 * @property {number} height
 * @property {boolean} isFirst A rule is drawn above it.
 * @property {(pen: CanvasRenderingContext2D) => void} drawName
 * @property {(pen: CanvasRenderingContext2D) => void} draw
 * @property {(time: number) => Found | null} find
 *
 * @typedef {object} Found What is under the pointer.
 * @property {string[]} lines
 * @property {[number, number]} [span]
 */
