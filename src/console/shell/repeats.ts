const ACTS_ON_CLICK = "button, a";

/**
 * A press can change what lies under the pointer or has the focus: Resolve becomes Reopen, the next approval
 * moves up, a dialog opens. So the rest of a double click, and the repeats of a held Enter, are dropped.
 */
export function ignoreRepeatedPresses(): void {
  let hasActed = false;
  const drop = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
  };
  const onMouse = (event: MouseEvent): void => {
    const isOnControl = event.target instanceof Element && event.target.closest(ACTS_ON_CLICK) !== null;
    if (event.detail <= 1) hasActed = isOnControl;
    else if (hasActed || isOnControl) drop(event);
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.repeat && event.key === "Enter" && !(event.target instanceof HTMLTextAreaElement)) drop(event);
  };
  addEventListener("mousedown", onMouse, { capture: true });
  addEventListener("click", onMouse, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
}
