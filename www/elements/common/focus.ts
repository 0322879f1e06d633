import type { LitElement } from 'lit';

/**
 * When an update removes the control that has the focus, that would fall to the page. `heir` is
 * given the control before each update, and returns what passes the focus on in that case.
 */
export function keepFocus(host: LitElement, heir: (focused: Element) => () => void): void {
  let held: { focused: Element; passOn: () => void } | null = null;
  host.addController({
    hostUpdate() {
      const focused = host.shadowRoot?.activeElement;
      held = focused ? { focused, passOn: heir(focused) } : null;
    },
    hostUpdated() {
      if (held && !held.focused.isConnected) held.passOn();
      held = null;
    },
  });
}
