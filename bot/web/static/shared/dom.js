// Building the page. Strings become text nodes, never markup.

export const byId = (id) => document.getElementById(id);

export const html = (tag, ...rest) => fill(document.createElement(tag), ...rest);
export const svg = (tag, ...rest) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), ...rest);

function fill(element, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Show a message in its element, or hide the element if there is none. */
export function tell(element, message) {
  element.textContent = message ?? "";
  element.hidden = !message;
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
