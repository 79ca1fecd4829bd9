// When the control that has the focus goes, another in its part of the page takes it.

/** @param {Element | null} control @returns {control is HTMLElement} */
const isUsable = (control) => control instanceof HTMLElement && control.checkVisibility() && !control.closest("[inert]");

/** Call it before the page changes, and what it gives afterwards. */
export function holdFocus() {
  const held = document.activeElement;
  const [part, before] = [held?.closest("[data-home]"), held?.closest("li")?.previousElementSibling];
  return () => {
    const now = document.activeElement;
    if (!(part instanceof HTMLElement) || (now !== document.body && isUsable(now))) return;
    [before?.querySelector(".remove") ?? null, document.getElementById(part.dataset.home ?? "")].find(isUsable)?.focus({ preventScroll: true });
  };
}
