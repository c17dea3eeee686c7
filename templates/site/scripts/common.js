// What the other scripts share: stored preferences, building elements, and loading data files.

/** The URL of the folder that holds the site. */
const siteRoot = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src).href;

/**
 * Reads a preference. Browsers may refuse storage, and then nothing is remembered.
 * @param {string} key
 * @returns {string | null}
 */
function recall(key) {
  try {
    return localStorage.getItem(`tracesmith.${key}`);
  } catch {
    return null;
  }
}

/**
 * Stores a preference, or forgets it when the value is null.
 * @param {string} key
 * @param {string | null} value
 */
function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`tracesmith.${key}`);
    else localStorage.setItem(`tracesmith.${key}`, value);
  } catch {
    // The preference lasts for this page only.
  }
}

/**
 * Builds an element. Strings become text, never markup.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * The nearest element around an event's target that matches a selector.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
function eventElement(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * An absolute URL as the data files spell it, relative to the site.
 * @param {string} url
 * @returns {string}
 */
function siteRelative(url) {
  return url.startsWith(siteRoot) ? decodeURI(url.slice(siteRoot.length)) : url;
}

/** @type {Map<string, Promise<any>>} */
const dataFiles = new Map();

/**
 * Loads data/NAME.js once. Data comes as scripts because fetch() does not work from file://.
 * Each one hands its value to its own script element.
 * @param {string} name
 * @returns {Promise<any>}
 */
function loadData(name) {
  let loaded = dataFiles.get(name);
  if (!loaded) {
    loaded = new Promise((resolve, reject) => {
      const script = element("script", { src: `${siteRoot}data/${name}.js` });
      Object.assign(script, { provide: resolve });
      script.onerror = () => {
        dataFiles.delete(name);
        reject(new Error(`cannot load data/${name}.js`));
      };
      document.head.append(script);
    });
    dataFiles.set(name, loaded);
  }
  return loaded;
}
