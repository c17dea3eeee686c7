// The timeline's lanes. Drawing one costs about the same for a million bars as for a thousand.

const LANE_HEIGHT = 22;
const TRACK_PADDING = 5;

/**
 * The bar that stands for all from `first` to before `end`, which share a pixel: a highlighted one
 * if there is one, or else the longest of a few.
 * @param {Lane} lane
 * @param {number} first
 * @param {number} end
 */
function representative(lane, first, end) {
  for (let i = first; view.highlighted && i < end; i++) {
    if (view.highlighted[lane.groups[i]]) return i;
  }
  let best = first;
  for (let i = first + 1; i < Math.min(end, first + 32); i++) {
    if (lane.ends[i] - lane.starts[i] > lane.ends[best] - lane.starts[best]) best = i;
  }
  return best;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Lane} lane
 * @param {number} index
 * @param {number} left
 * @param {number} width
 * @param {number} top
 */
function drawBar(pen, lane, index, left, width, top) {
  const group = lane.groups[index];
  const series = seriesOf(group);
  const middle = top + LANE_HEIGHT / 2;
  const emphasis = !view.highlighted || view.highlighted[group] ? 1 : 0.18;
  pen.globalAlpha = emphasis * (lane.isUnfinished[index] ? 0.35 : 1);
  pen.fillStyle = series === null ? colours.neutral : colours.series[series];
  if (run.groups[group].kind === MARK_GROUP) {
    pen.fill(new Path2D(`M${left} ${middle - 7}l5 7l-5 7l-5 -7z`));
    return;
  }
  pen.fillRect(left, top + 1, width > 3 ? width - 1 : width, LANE_HEIGHT - 2);
  if (width > 26) {
    const isPale = lane.isUnfinished[index] || emphasis < 1;
    pen.globalAlpha = emphasis < 1 ? 0.5 : 1;
    pen.fillStyle = isPale ? colours.text : colours.onBar;
    writeFitted(pen, run.groups[group].name, left + 5, middle + 0.5, width - 9);
  }
}

/**
 * Where a bar is drawn up to. Unfinished ones may share a lane, and then give way to the next.
 * @param {Lane} lane
 * @param {number} index
 */
function visibleEnd(lane, index) {
  const givesWay = lane.isUnfinished[index] && index + 1 < lane.count;
  return givesWay ? lane.starts[index + 1] : lane.ends[index];
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Lane} lane
 * @param {number} top
 */
function drawLane(pen, lane, top) {
  const right = view.gutter + view.width;
  const last = firstAbove(lane.starts, view.start + view.length);
  for (let i = firstAbove(lane.reaches, view.start - 1); i < last; ) {
    const left = Math.max(view.gutter, Math.floor(view.xOf(lane.starts[i])));
    const widthOf = (/** @type {number} */ index) =>
      Math.min(right, Math.floor(view.xOf(visibleEnd(lane, index)))) - left;
    // Of the bars that begin within this pixel, only the last can reach beyond it.
    const end = Math.max(i + 1, firstAbove(lane.starts, view.timeAt(left + 1), i));
    const shown = widthOf(end - 1) > 1 ? end - 1 : representative(lane, i, end);
    drawBar(pen, lane, shown, left, Math.max(2, widthOf(shown)), top);
    i = end;
  }
  pen.globalAlpha = 1;
}

/**
 * The bar at that time, or within a few pixels of it.
 * @param {Lane} lane
 * @param {number} time
 * @returns {Found | null}
 */
function findBar(lane, time) {
  const gapTo = (/** @type {number} */ i) =>
    i >= 0 && i < lane.count ? Math.max(lane.starts[i] - time, time - lane.ends[i]) : Infinity;
  const after = firstAbove(lane.starts, time);
  const index = gapTo(after) < gapTo(after - 1) ? after : after - 1;
  if (gapTo(index) > (5 * view.length) / view.width) return null;

  const { name, type, backend, kind } = run.groups[lane.groups[index]];
  const [start, end] = [lane.starts[index], lane.ends[index]];
  const at = formatTime(start, view.length / view.width);
  const when = lane.isUnfinished[index]
    ? `From ${at}; it did not end in the capture`
    : `${formatTime(end - start)}, from ${at}`;
  const what = [type === name ? "" : type, backend].filter(Boolean).join(" on ");
  const isMark = kind === MARK_GROUP;
  const lines = [name, isMark ? `At ${at}` : when, what, run.notes[lane.notes[index]]];
  return { lines: lines.filter(Boolean), span: isMark ? undefined : [start, end] };
}

/** @returns {Row[]} */
function trackRows() {
  return run.tracks.flatMap(({ name, lanes }) =>
    lanes.map((lane, index) => {
      const top = index === 0 ? TRACK_PADDING : 0;
      return {
        height: top + LANE_HEIGHT + (index === lanes.length - 1 ? TRACK_PADDING : 0),
        isFirst: index === 0,
        drawName(pen) {
          pen.fillStyle = colours.text;
          if (index === 0) writeFitted(pen, name, 12, top + LANE_HEIGHT / 2, view.gutter - 20);
        },
        draw: (pen) => drawLane(pen, lane, top),
        find: (time) => findBar(lane, time),
      };
    }),
  );
}

/**
 * The start and end of a group's longest bar.
 * @param {number} group
 */
function longestBar(group) {
  let longest = [0, -1];
  for (const lane of run.tracks.flatMap((track) => track.lanes)) {
    for (let i = 0; i < lane.count; i++) {
      const isLonger = lane.ends[i] - lane.starts[i] > longest[1] - longest[0];
      if (lane.groups[i] === group && isLonger && !lane.isUnfinished[i]) {
        longest = [lane.starts[i], lane.ends[i]];
      }
    }
  }
  return longest;
}

/**
 * How many bars begin or go on in each of that many equal parts of the run.
 * @param {number} count
 */
function measureActivity(count) {
  const changes = new Float64Array(count + 2);
  const scale = count / run.duration;
  for (const lane of run.tracks.flatMap((track) => track.lanes)) {
    for (let i = 0; i < lane.count; i++) {
      if (lane.isUnfinished[i]) continue;
      changes[Math.min(count - 1, Math.floor(lane.starts[i] * scale))]++;
      changes[Math.min(count - 1, Math.floor(lane.ends[i] * scale)) + 1]--;
    }
  }
  let level = 0;
  return changes.slice(0, count).map((change) => (level += change));
}
