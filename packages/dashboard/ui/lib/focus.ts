// When the control that has the focus goes away, the focus goes to the nearest row or card, and never to another action.

/** Where the focus last was outside a dialog, and then the places to fall back on, nearest first. */
let trail: Element[] = [];

addEventListener('focusin', ({ target }) => {
  if (!(target instanceof Element) || target.closest('dialog')) return;
  const row = target.closest('tbody tr');
  const around = [row, row?.nextElementSibling, row?.previousElementSibling, target.closest('.card')];
  trail = [target, ...around, target.closest('main')].filter((each) => each instanceof Element);
});

addEventListener('pointerdown', ({ target }) => {
  if (!(target as Element).closest('main')) trail = [];
});

new MutationObserver(() => {
  if (document.activeElement !== document.body || document.querySelector('dialog[open]')) return;
  const nearest = trail.find((each) => each.isConnected);
  if (!(nearest instanceof HTMLElement)) return;
  if (nearest.tabIndex < 0) nearest.tabIndex = -1;
  nearest.focus({ preventScroll: true });
}).observe(document.body, { childList: true, subtree: true });
