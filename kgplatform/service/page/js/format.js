// Values as words.

export const number = (value) => value.toLocaleString("en");
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const percent = (share) => `${Math.round(share * 100)}%`;
export const clipped = (text, length) =>
  text.length > length ? `${text.slice(0, length - 1).trimEnd()}…` : text;
export const sentence = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

export function byline({ authors = [], venue, year }, most = 4) {
  const names = authors.slice(0, most).join(", ") + (authors.length > most ? " et al." : "");
  return dotted(names, venue, year);
}
