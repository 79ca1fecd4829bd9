// Fields that show a part of the state and change it.

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/** What the state last said for each field. @type {WeakMap<Field, string>} */
const shown = new WeakMap();

/** Shows a value, but leaves what is being typed alone unless the value is news. @param {Field} field @param {unknown} value */
export function show(field, value) {
  const text = String(value ?? "");
  if (shown.get(field) !== text && field.value !== text) field.value = text;
  shown.set(field, text);
}

/**
 * Reports each keystroke. All that is typed in one visit is one gesture, and so one step to undo.
 * @param {Field} field @param {(text: string, gesture: object) => void} change
 */
export function onTyping(field, change) {
  let gesture = {};
  field.addEventListener("input", () => change(field.value, gesture));
  for (const end of ["change", "blur"]) field.addEventListener(end, () => (gesture = {}));
}

/**
 * Reports a whole number once it is typed to its end, or `null` for a blank. Whatever the state does
 * not take gives way to what it has.
 * @param {HTMLInputElement} field @param {(value: number | null) => void} change
 */
export function onNumber(field, change) {
  field.addEventListener("change", () => {
    const value = field.valueAsNumber;
    if (field.value === "" && !field.validity.badInput) change(null);
    else if (Number.isSafeInteger(value) && value >= Number(field.min)) change(value);
    field.value = shown.get(field) ?? "";
  });
}

/** Whether keys pressed there are text. @param {EventTarget | null} target */
export const takesText = (target) =>
  target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && ["text", "number"].includes(target.type));
