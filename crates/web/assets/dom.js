// Finding, making and filling elements. Text only ever enters the page as text nodes.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);
/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);
/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);
/** @param {string} id */
export const select = (id) => find(id, HTMLSelectElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function draw(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** Leaves the same text alone, or a screen reader would say it again. @param {Element} place @param {string} text */
export function write(place, text) {
  if (place.textContent !== text) place.textContent = text;
}

/** Unlike `disabled`, this lets a button keep the focus. @param {HTMLElement} control @param {boolean} enabled */
export const enable = (control, enabled) => control.setAttribute("aria-disabled", String(!enabled));

/**
 * Keeps a row in `list` for each of `count` things. Rows are filled again and never replaced, so
 * that none loses the focus.
 * @param {Element} list
 * @param {(index: number) => [Element, () => void]} newRow gives a row, and what fills it from the state
 * @returns {(count: number) => void}
 */
export function rowsOf(list, newRow) {
  /** @type {[Element, () => void][]} */
  const rows = [];
  return (count) => {
    for (const [row] of rows.splice(count)) row.remove();
    while (rows.length < count) list.append((rows[rows.length] = newRow(rows.length))[0]);
    for (const [, fill] of rows) fill();
  };
}

/** @param {string} name */
const radios = (name) => /** @type {HTMLInputElement[]} */ ([...document.getElementsByName(name)]);

/** @param {string} name @param {string} value */
export function choose(name, value) {
  for (const radio of radios(name)) radio.checked = radio.value === value;
}

/** @param {string} name @param {(value: string) => void} listener */
export function onChoice(name, listener) {
  for (const radio of radios(name)) radio.addEventListener("change", () => listener(radio.value));
}

/** @param {string | number | bigint} count */
export const figure = (count) => BigInt(count).toLocaleString("en");

/** @param {string | number} count @param {string} noun @param {string} [plural] */
export const counted = (count, noun, plural = `${noun}s`) => `${figure(count)} ${String(count) === "1" ? noun : plural}`;

/** The libraries' messages are phrases, which quote as a terminal does. @param {string} message */
export function sentence(message) {
  const text = message.replace(/`([^`]*)`/g, "“$1”").replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
  return /[.?!…]$/.test(text) ? text : `${text}.`;
}
