// The navigation tree: built from one shared data file, a level at a time as it is opened.

/** @typedef {[label: string, url: string, children?: TreeNode[]]} TreeNode */

const MINIMUM_TREE_WIDTH = 140;
const MOST_ANCESTORS_IN_VIEW = 6;

/**
 * The nodes from the top down to the first one with this URL; empty when there is none.
 * @param {TreeNode[]} nodes
 * @param {string} url
 * @returns {TreeNode[]}
 */
function findTreePath(nodes, url) {
  for (const node of nodes) {
    const below = findTreePath(node[2] ?? [], url);
    if (below.length > 0 || node[1] === url) return [node, ...below];
  }
  return [];
}

/**
 * Nodes for the members or headings of this page, which the shared data leaves out.
 * @param {string} url
 * @returns {TreeNode[]}
 */
function pageOutline(url) {
  const headings = document.querySelectorAll("[id] > .memtitle, .contents > .textblock > h2[id]");
  return Array.from(headings, (heading) => {
    const isMember = heading.matches(".memtitle");
    const label = isMember ? heading.querySelector(".permalink")?.nextSibling : heading;
    const id = isMember ? heading.parentElement?.id : heading.id;
    return [label?.textContent ?? "", `${url}#${id}`];
  });
}

/**
 * Lets a long name wrap between its parts. Cutting it short would leave only the shared prefix.
 * @param {string} label
 * @returns {(Node | string)[]}
 */
function breakable(label) {
  const parts = label.split(/(?<=[^_]_|::)(?=\w{3})|(?<=[a-z])(?=[A-Z])/);
  return parts.flatMap((part, index) => (index > 0 ? [element("wbr", {}), part] : [part]));
}

/**
 * @param {TreeNode[]} nodes
 * @param {TreeNode[]} path The nodes to open; the last one is marked as the current page.
 * @returns {HTMLElement}
 */
function treeList(nodes, path) {
  const list = element("ul", {});
  for (const node of nodes) list.append(treeItem(node, path));
  return list;
}

/**
 * @param {TreeNode} node
 * @param {TreeNode[]} path
 * @returns {HTMLElement}
 */
function treeItem(node, path) {
  const [label, url, children] = node;
  const link = element("a", { href: new URL(url, siteRoot).href }, ...breakable(label));
  if (node === path[path.length - 1]) link.setAttribute("aria-current", "page");
  const row = element("div", {}, link);
  const item = element("li", {}, row);
  const level = path.indexOf(node);
  if (level >= 0 && level < Math.min(path.length - 1, MOST_ANCESTORS_IN_VIEW)) {
    row.className = "ancestor";
    row.style.setProperty("--level", String(level));
  }
  if (!children?.length) return item;

  const toggle = element("button", { tabindex: "-1", "aria-label": label });
  /** @type {HTMLElement | undefined} */
  let list;
  /** @param {boolean} open */
  const setOpen = (open) => {
    if (open) list ??= item.appendChild(treeList(children, path));
    if (list) list.hidden = !open;
    toggle.setAttribute("aria-expanded", String(open));
  };
  toggle.addEventListener("click", () => setOpen(!list || Boolean(list.hidden)));
  row.prepend(toggle);
  setOpen(level >= 0);
  return item;
}

/**
 * Arrow keys walk the tree: up and down through what is visible, right opens, left closes.
 * @param {HTMLElement} pane
 * @param {KeyboardEvent} event
 */
function walkTree(pane, event) {
  const link = eventElement(event, "a");
  if (!link || !event.key.startsWith("Arrow") || event.altKey) return;
  event.preventDefault();
  const visible = Array.from(pane.querySelectorAll("a")).filter((a) => a.offsetParent);
  const position = visible.findIndex((a) => a === link);
  const toggle = link.parentElement?.querySelector("button");
  const isOpen = toggle?.getAttribute("aria-expanded") === "true";
  if (event.key === "ArrowUp") visible[position - 1]?.focus();
  else if (event.key === "ArrowDown") visible[position + 1]?.focus();
  else if (event.key === (isOpen ? "ArrowLeft" : "ArrowRight")) toggle?.click();
  else if (event.key === "ArrowRight") visible[position + 1]?.focus();
  else link.closest("ul")?.closest("li")?.querySelector("a")?.focus();
}

/** @param {HTMLElement} pane */
function revealCurrentNode(pane) {
  const current = pane.querySelector("[aria-current]");
  if (!(current instanceof HTMLElement)) return;
  const top = current.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  if (top > pane.clientHeight * 0.7) pane.scrollTop += top - pane.clientHeight / 3;
}

/**
 * Fills the pane. While it is synchronised the tree opens at the page being read; otherwise it
 * stays at the page where synchronising was turned off.
 * @param {HTMLElement} pane
 * @param {string} here The URL of this page's node.
 */
async function startTree(pane, here) {
  /** @type {TreeNode[]} */
  const roots = await loadData("tree");
  const pinKey = `pinned.${siteRoot}`;
  const tab = document.querySelector(".bar nav [aria-current]")?.getAttribute("href");
  const inTab = findTreePath(roots.filter((node) => node[1] === tab), here);
  const pathHere = inTab.length > 0 ? inTab : findTreePath(roots, here);
  const current = pathHere[pathHere.length - 1];
  if (current) {
    const known = new Set(current[2]?.map((node) => node[1]));
    const outline = pageOutline(here).filter((node) => !known.has(node[1]));
    current[2] = [...(current[2] ?? []), ...outline];
  }

  const sync = element("button", {
    id: "nav-sync",
    class: "icon",
    title: "Keep the tree in step with the page",
  });
  const draw = () => {
    const pinned = recall(pinKey);
    sync.setAttribute("aria-pressed", String(!pinned));
    pane.querySelector("ul")?.remove();
    const path = pinned && pinned !== here ? findTreePath(roots, pinned) : pathHere;
    pane.append(treeList(roots, path));
    revealCurrentNode(pane);
  };
  sync.addEventListener("click", () => {
    remember(pinKey, recall(pinKey) ? null : here);
    draw();
  });
  pane.addEventListener("keydown", (event) => walkTree(pane, event));
  pane.append(sync);
  draw();
}

/** @param {number} pixels */
function setTreeWidth(pixels) {
  const width = Math.round(Math.max(MINIMUM_TREE_WIDTH, Math.min(pixels, innerWidth * 0.6)));
  document.documentElement.style.setProperty("--ts-tree-width", `${width}px`);
}

function restoreTreeWidth() {
  const width = recall("tree-width");
  if (width) setTreeWidth(Number(width));
}

/**
 * Adds the handle that resizes the tree, by dragging or with the arrow keys.
 * @param {HTMLElement} side
 */
function startSplitter(side) {
  const handle = element("div", {
    id: "tree-splitter",
    role: "separator",
    tabindex: "0",
    "aria-orientation": "vertical",
    "aria-label": "Resize the tree",
  });
  /** @param {number} pixels */
  const resize = (pixels) => {
    setTreeWidth(pixels);
    remember("tree-width", String(side.offsetWidth));
  };
  handle.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    handle.setPointerCapture(event.pointerId);
  });
  handle.addEventListener("pointermove", (event) => {
    if (handle.hasPointerCapture(event.pointerId)) resize(event.clientX);
  });
  handle.addEventListener("keydown", (event) => {
    if (event.key === "ArrowLeft") resize(side.offsetWidth - 20);
    if (event.key === "ArrowRight") resize(side.offsetWidth + 20);
  });
  side.append(handle);
}

/**
 * On a narrow screen the tree is a drawer, which this button opens.
 * @param {HTMLElement} pane
 * @returns {HTMLElement}
 */
function drawerSwitch(pane) {
  const button = element("button", { id: "tree-switch", class: "icon", title: "Navigation" });
  /** @param {boolean} open */
  const setOpen = (open) => {
    document.documentElement.classList.toggle("drawer-open", open);
    button.setAttribute("aria-expanded", String(open));
    if (open) revealCurrentNode(pane);
  };
  document.addEventListener("click", (event) => {
    const isOpen = button.getAttribute("aria-expanded") === "true";
    if (eventElement(event, "#tree-switch")) setOpen(!isOpen);
    else if (!eventElement(event, "#side-nav") || eventElement(event, "a")) setOpen(false);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") setOpen(false);
  });
  return button;
}
