// One chart for each counter, with a line for each of its cores.

const CHART_HEIGHT = 76;
const CHART_PADDING = 10;

/** @typedef {(typeof run.charts)[number]} Chart */

/**
 * The line within the view. Samples that share a pixel become one stroke over their range.
 * @param {Line} line
 * @param {boolean} isStep
 * @param {(value: number) => number} yOf
 */
function traceLine(line, isStep, yOf) {
  const { times, values } = line;
  const path = new Path2D();
  const first = Math.max(0, firstAbove(times, view.start) - 1);
  const last = Math.min(times.length, firstAbove(times, view.start + view.length) + 1);
  const isSparse = (last - first) * 12 < view.width;
  const dots = new Path2D();
  for (let i = first, end = i; i < last; i = end) {
    const x = view.xOf(times[i]);
    end = Math.min(last, Math.max(i + 1, firstAbove(times, view.timeAt(Math.floor(x) + 1), i)));
    let [least, most] = [values[i], values[i]];
    for (let j = i + 1; j < end; j++) {
      if (values[j] < least) least = values[j];
      else if (values[j] > most) most = values[j];
    }
    if (isStep && i > first) path.lineTo(x, yOf(values[i - 1]));
    for (const value of [values[i], least, most, values[end - 1]]) path.lineTo(x, yOf(value));
    if (isSparse) {
      dots.moveTo(x, yOf(values[i]));
      dots.arc(x, yOf(values[i]), 2.25, 0, 2 * Math.PI);
    }
  }
  return { path, dots, left: view.xOf(times[first]), right: view.xOf(times[last - 1]) };
}

/**
 * A counter that stayed at zero has its row in the table, and no chart.
 * @returns {Row[]}
 */
function chartRows() {
  const moves = (/** @type {Line} */ line) => line.least < line.most;
  return run.charts.filter((chart) => chart.lines.some(moves)).map(chartRow);
}

/**
 * @param {Chart} chart
 * @param {number} place The chart's number.
 * @returns {Row}
 */
function chartRow(chart, place) {
  const least = chart.lines.reduce((value, line) => Math.min(value, line.least), 0);
  const most = chart.lines.reduce((value, line) => Math.max(value, line.most), 0);
  const bottom = CHART_HEIGHT - CHART_PADDING;
  const yOf = (/** @type {number} */ value) =>
    bottom - ((value - least) / (most - least)) * (bottom - CHART_PADDING);
  const colourOf = (/** @type {Line} */ line) =>
    colours.series[(chart.cores > 1 ? line.core : place) % SERIES_COUNT];
  const isTimed = chart.lines.every((line) => line.isTimed);

  return {
    height: CHART_HEIGHT,
    isFirst: true,

    drawName(pen) {
      const room = view.gutter - 58;
      pen.fillStyle = colours.text;
      writeFitted(pen, chart.name, 12, 18, room);
      pen.fillStyle = colours.muted;
      writeFitted(pen, isTimed ? chart.units : "on its own clock", 12, 36, room);
      pen.textAlign = "right";
      pen.fillText(shortAmounts.format(most), view.gutter - 6, CHART_PADDING + 2);
      pen.fillText(shortAmounts.format(least), view.gutter - 6, bottom);
      pen.textAlign = "left";
      chart.lines.slice(0, chart.cores > 1 ? room / 27 : 0).forEach((line, i) => {
        pen.fillStyle = colourOf(line);
        pen.fillRect(12 + 27 * i, 52, 8, 8);
        pen.fillStyle = colours.muted;
        pen.fillText(String(line.core), 23 + 27 * i, 56.5);
      });
    },

    draw(pen) {
      pen.lineJoin = "bevel";
      for (const line of chart.lines) {
        const { path, dots, left, right } = traceLine(line, chart.isStep, yOf);
        pen.strokeStyle = pen.fillStyle = colourOf(line);
        // Hairlines are many times quicker to draw, which matters where samples are dense.
        const isDense = (line.times.length * view.length) / run.duration > view.width / 2;
        pen.lineWidth = isDense ? 1 / devicePixelRatio : 1.5;
        pen.stroke(path);
        pen.fill(dots);
        if (chart.lines.length > 1 || isDense) continue;
        path.lineTo(right, yOf(0));
        path.lineTo(left, yOf(0));
        pen.globalAlpha = 0.15;
        pen.fill(path);
        pen.globalAlpha = 1;
      }
    },

    find(time) {
      const readings = chart.lines.slice(0, 16).map(({ core, times, values }) => {
        const after = Math.min(times.length - 1, firstAbove(times, time));
        const before = Math.max(0, after - (times[after] > time ? 1 : 0));
        const isNearer = !chart.isStep && times[after] - time < time - times[before];
        const amount = `${exactAmounts.format(values[isNearer ? after : before])} ${chart.units}`;
        return chart.cores > 1 ? `Core ${core}: ${amount}` : amount;
      });
      const caveat = isTimed ? "" : "It has a clock of its own, so only the order is shown.";
      return { lines: [chart.name, ...readings, chart.description, caveat].filter(Boolean) };
    },
  };
}
