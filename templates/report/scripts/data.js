// The run, unpacked from the page's JSON. Times are nanoseconds from its start.

/**
 * @typedef {object} PackedLine
 * @property {number} core
 * @property {boolean} isTimed False if its timestamps are from another clock.
 * @property {number[]} points For each sample: the time since the last, and the raw value.
 *
 * @typedef {object} PackedChart
 * @property {string} name
 * @property {string} units
 * @property {string} description
 * @property {number} multiplier
 * @property {number} cores
 * @property {boolean} isStep
 * @property {PackedLine[]} lines
 *
 * @typedef {object} PackedTrack
 * @property {string} name
 * @property {number[][]} lanes For each bar: the time since the last one's start, its length,
 *     twice its group plus one if it is unfinished, and its note.
 *
 * @typedef {object} PackedRun
 * @property {number} duration
 * @property {[string, string, string, number][]} groups Name, type, backend and kind.
 * @property {string[]} notes
 * @property {PackedTrack[]} tracks
 * @property {PackedChart[]} charts
 */

const INFERENCE_GROUP = 1;
const MARK_GROUP = 2;

/**
 * The first index whose value is above `limit`, in values that ascend.
 * @param {Float64Array} values
 * @param {number} limit
 */
function firstAbove(values, limit, low = 0) {
  for (let high = values.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (values[middle] > limit) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** One row of bars, in the order of their starts. */
class Lane {
  /** @param {number[]} packed */
  constructor(packed) {
    this.count = packed.length / 4;
    this.starts = new Float64Array(this.count);
    this.ends = new Float64Array(this.count);
    /** The latest end so far, which can be searched even where bars overlap. */
    this.reaches = new Float64Array(this.count);
    this.groups = new Uint32Array(this.count);
    this.isUnfinished = new Uint8Array(this.count);
    this.notes = new Uint32Array(this.count);
    for (let i = 0, start = 0, reach = 0; i < this.count; i++) {
      this.starts[i] = start += packed[4 * i];
      this.ends[i] = start + packed[4 * i + 1];
      this.reaches[i] = reach = Math.max(reach, this.ends[i]);
      this.groups[i] = packed[4 * i + 2] >>> 1;
      this.isUnfinished[i] = packed[4 * i + 2] & 1;
      this.notes[i] = packed[4 * i + 3];
    }
  }
}

/** The samples of one core. Those from another clock are spread evenly over the run. */
class Line {
  /**
   * @param {PackedLine} packed
   * @param {number} multiplier
   * @param {number} duration
   */
  constructor(packed, multiplier, duration) {
    const count = packed.points.length / 2;
    this.core = packed.core;
    this.isTimed = packed.isTimed;
    this.times = new Float64Array(count);
    this.values = new Float64Array(count);
    this.least = 0;
    this.most = 0;
    for (let i = 0, time = 0; i < count; i++) {
      time += packed.points[2 * i];
      this.times[i] = packed.isTimed ? time : (duration * (i + 0.5)) / count;
      this.values[i] = packed.points[2 * i + 1] * multiplier;
      this.least = Math.min(this.least, this.values[i]);
      this.most = Math.max(this.most, this.values[i]);
    }
  }
}

function readRun() {
  const pieces = [...document.querySelectorAll('script[type="application/json"]')];
  /** @type {PackedRun} */
  const packed = JSON.parse(pieces.map((piece) => piece.textContent).join(""));
  pieces.forEach((piece) => piece.remove());
  const duration = Math.max(packed.duration, 1);
  return {
    duration,
    notes: packed.notes,
    groups: packed.groups.map(([name, type, backend, kind]) => ({ name, type, backend, kind })),
    tracks: packed.tracks.map(({ name, lanes }) => ({
      name,
      lanes: lanes.map((lane) => new Lane(lane)),
    })),
    charts: packed.charts.map((chart) => ({
      ...chart,
      lines: chart.lines.map((line) => new Line(line, chart.multiplier, duration)),
    })),
  };
}

const run = readRun();

/**
 * A time in the unit that suits it, with as many decimals as tell `resolution` apart.
 * @param {number} time
 * @param {number} [resolution] By default, about three digits.
 * @param {number} [magnitude] Chooses the unit in the time's stead.
 */
function formatTime(time, resolution = Math.abs(time) / 100, magnitude = Math.abs(time)) {
  const rank = Math.max(0, Math.min(3, Math.floor(Math.log10(magnitude || 1) / 3)));
  const unit = 1000 ** rank;
  const decimals = Math.ceil(Math.log10(unit / Math.max(resolution, 1)) - 1e-9);
  return `${(time / unit).toFixed(Math.max(0, decimals))} ${["ns", "µs", "ms", "s"][rank]}`;
}

const exactAmounts = new Intl.NumberFormat("en", { maximumSignificantDigits: 10 });
const shortAmounts = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 3,
  notation: "compact",
});
