// The canvases, and how the pointer and the keys move the view.

/** Rows that scroll. Its canvas is only as tall as what can be seen. */
class Panel {
  /**
   * @param {HTMLElement} element
   * @param {Row[]} rows
   */
  constructor(element, rows) {
    this.element = element;
    this.canvas = /** @type {HTMLCanvasElement} */ (element.firstElementChild);
    this.filler = /** @type {HTMLElement} */ (element.lastElementChild);
    this.rows = rows;
    let height = 0;
    this.bottoms = Float64Array.from(rows, (row) => (height += row.height));
    this.height = height;
    element.hidden = rows.length === 0;
    element.addEventListener("scroll", () => view.onChange());
  }

  fit() {
    const shown = Math.min(this.height, Math.floor(innerHeight * 0.6));
    this.element.style.height = `${shown + 1}px`;
    this.canvas.style.height = `${shown}px`;
    this.filler.style.height = `${this.height - shown}px`;
  }

  /** @param {number} y */
  rowAt(y) {
    return firstAbove(this.bottoms, y + this.element.scrollTop);
  }

  draw() {
    const pen = beginDrawing(this.canvas);
    const { clientWidth, clientHeight } = this.canvas;
    pen.fillStyle = colours.rule;
    for (const time of view.ticks().times) {
      pen.fillRect(Math.round(view.xOf(time)), 0, 1, clientHeight);
    }
    pen.fillStyle = colours.border;
    pen.fillRect(view.gutter - 1, 0, 1, clientHeight);

    const last = Math.min(this.rows.length - 1, this.rowAt(clientHeight));
    for (let i = this.rowAt(0); i <= last; i++) {
      const row = this.rows[i];
      pen.save();
      pen.translate(0, this.bottoms[i] - row.height - Math.round(this.element.scrollTop));
      if (row.isFirst && i > 0) pen.fillRect(0, 0, clientWidth, 1);
      row.drawName(pen);
      pen.beginPath();
      pen.rect(view.gutter, 0, clientWidth, row.height);
      pen.clip();
      row.draw(pen);
      pen.restore();
    }
  }

  /** @param {MouseEvent} event */
  find(event) {
    if (event.offsetX < view.gutter) return null;
    return this.rows[this.rowAt(event.offsetY)]?.find(view.timeAt(event.offsetX)) ?? null;
  }
}

/** @param {HTMLCanvasElement} canvas */
function drawRuler(canvas) {
  const pen = beginDrawing(canvas);
  const { step, times } = view.ticks();
  // Far into a long run the times would be mostly the same digits, so they count from the first.
  const origin = view.start > 20 * view.length && times.length > 0 ? times[0] : 0;
  pen.fillStyle = colours.muted;
  if (origin > 0) writeFitted(pen, formatTime(origin, step), 12, 13, view.gutter - 16);
  for (const time of times) {
    const x = Math.round(view.xOf(time));
    const text = formatTime(time - origin, step, times[times.length - 1] - origin);
    pen.fillStyle = colours.border;
    pen.fillRect(x, 6, 1, 20);
    pen.fillStyle = colours.muted;
    const fits = x + 8 + pen.measureText(`+${text}`).width < canvas.clientWidth;
    if (fits) pen.fillText(origin > 0 ? `+${text}` : text, x + 5, 13);
  }
}

/**
 * The whole run, with the view as a window on it.
 * @param {HTMLCanvasElement} canvas
 * @param {Float64Array} activity
 */
function drawOverview(canvas, activity) {
  const pen = beginDrawing(canvas);
  const height = canvas.clientHeight;
  const most = Math.max(1, ...activity);
  pen.fillStyle = colours.muted;
  pen.fillText("Whole run", 12, height / 2);
  pen.fillStyle = colours.neutral;
  activity.forEach((level, i) => {
    const size = Math.sqrt(level / most) * (height - 8);
    pen.fillRect(view.gutter + i, height - size, 1, size);
  });
  const left = view.gutter + (view.start / run.duration) * view.width;
  const width = (view.length / run.duration) * view.width;
  pen.fillStyle = colours.accent;
  pen.fillRect(left, 0, 2, height);
  pen.fillRect(Math.max(left, left + width - 2), 0, 2, height);
  pen.globalAlpha = 0.1;
  pen.fillRect(left, 0, width, height);
}

/**
 * @param {HTMLElement} element
 * @param {(event: PointerEvent) => (x: number, y: number) => void} begin Gives what follows the
 *     pointer, which is told how far that has moved.
 */
function onDrag(element, begin) {
  element.addEventListener("pointerdown", (down) => {
    if (down.button !== 0) return;
    const follow = begin(down);
    element.setPointerCapture(down.pointerId);
    element.onpointermove = (move) =>
      follow(move.clientX - down.clientX, move.clientY - down.clientY);
    element.onlostpointercapture = () => (element.onpointermove = null);
  });
}

/**
 * A press on the overview moves the window there. A drag outside the window draws a new one.
 * @param {HTMLCanvasElement} canvas
 */
function steerByOverview(canvas) {
  onDrag(canvas, (down) => {
    const scale = run.duration / view.width;
    const time = (down.offsetX - view.gutter) * scale;
    const { start, length } = view;
    const isInWindow = length < run.duration && time >= start && time <= start + length;
    if (!isInWindow) view.show(time - length / 2, length);
    return (x) => {
      if (isInWindow) view.show(start + x * scale, length);
      else if (Math.abs(x) > 2) view.show(time + Math.min(0, x) * scale, Math.abs(x) * scale);
    };
  });
}

/**
 * @param {Found | null} found
 * @param {MouseEvent} event
 */
function showTip(found, event) {
  const tip = byId("tip");
  tip.hidden = !found;
  if (!found) return;
  tip.textContent = found.lines.join("\n");
  tip.style.left = "0";
  const { offsetWidth, offsetHeight } = tip;
  const fitsBelow = event.clientY + 24 + offsetHeight < innerHeight;
  tip.style.left = `${Math.min(event.clientX + 14, innerWidth - offsetWidth - 24)}px`;
  tip.style.top = `${event.clientY + (fitsBelow ? 18 : -offsetHeight - 10)}px`;
}

/** @param {Panel} panel */
function steerByPanel(panel) {
  const { canvas, element } = panel;
  onDrag(canvas, () => {
    const { start, length } = view;
    const top = element.scrollTop;
    return (x, y) => {
      element.scrollTop = top - y;
      view.show(start - (x / view.width) * length, length);
    };
  });
  canvas.addEventListener("mousemove", (event) => {
    view.cursor = view.timeAt(Math.max(view.gutter, event.offsetX));
    showTip(event.buttons ? null : panel.find(event), event);
  });
  canvas.addEventListener("mouseleave", (event) => {
    view.cursor = null;
    showTip(null, event);
  });
  canvas.addEventListener("dblclick", (event) => {
    const span = panel.find(event)?.span;
    if (span) view.frame(...span);
    else view.zoom(0.25, view.timeAt(event.offsetX));
  });
}

/** @param {HTMLElement} stage */
function steerByWheelAndKeys(stage) {
  /** @param {number} part */
  const pan = (part) => view.show(view.start + part * view.length, view.length);
  /** @param {WheelEvent} event */
  const turn = (event) => {
    const sideways = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
    const turned = Math.max(-60, Math.min(event.deltaY, 60));
    const zooms = event.ctrlKey || event.metaKey;
    const pans = event.shiftKey || Math.abs(sideways) > Math.abs(event.deltaY);
    if (zooms) view.zoom(Math.exp(turned / 120), view.timeAt(event.offsetX));
    else if (pans) pan(sideways / view.width);
    else return;
    event.preventDefault();
  };
  stage.addEventListener("wheel", turn, { passive: false });

  /** @type {[string[], () => void][]} */
  const keys = [
    [["w", "+", "="], () => view.zoom(1 / 1.5, view.cursor)],
    [["s", "-"], () => view.zoom(1.5, view.cursor)],
    [["a", "arrowleft"], () => pan(-0.15)],
    [["d", "arrowright"], () => pan(0.15)],
    [["0"], () => view.show(0, run.duration)],
  ];
  document.addEventListener("keydown", (event) => {
    const action = keys.find(([names]) => names.includes(event.key.toLowerCase()))?.[1];
    const isTyping = event.target instanceof HTMLInputElement;
    if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}

function startStage() {
  const stage = byId("stage");
  const overview = /** @type {HTMLCanvasElement} */ (byId("overview"));
  const panels = [
    new Panel(byId("tracks"), trackRows()),
    new Panel(byId("charts"), chartRows()),
  ].filter((panel) => panel.rows.length > 0);
  byId("plot").hidden = panels.length === 0;
  let activity = new Float64Array(0);
  let isDue = false;

  const draw = () => {
    isDue = false;
    panels.forEach((panel) => panel.fit());
    const width = Math.min(stage.clientWidth, ...panels.map((panel) => panel.canvas.clientWidth));
    view.gutter = Math.round(Math.min(run.charts.length > 0 ? 210 : 130, width * 0.36));
    view.width = Math.max(1, width - view.gutter - 8);
    if (activity.length !== view.width) activity = measureActivity(view.width);
    drawOverview(overview, activity);
    drawRuler(/** @type {HTMLCanvasElement} */ (byId("ruler")));
    panels.forEach((panel) => panel.draw());
    byId("shown").textContent = `Showing ${formatTime(view.length)} of ${formatTime(run.duration)}`;
  };
  view.onChange = () => {
    byId("tip").hidden = true;
    if (!isDue) requestAnimationFrame(draw);
    isDue = true;
  };

  steerByOverview(overview);
  panels.forEach(steerByPanel);
  steerByWheelAndKeys(stage);
  byId("zoom-in").addEventListener("click", () => view.zoom(1 / 2));
  byId("zoom-out").addEventListener("click", () => view.zoom(2));
  byId("zoom-fit").addEventListener("click", () => view.show(0, run.duration));
  addEventListener("resize", view.onChange);
  draw();
}
