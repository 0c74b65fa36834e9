/** An element that the page's template is known to have. */
export function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}
