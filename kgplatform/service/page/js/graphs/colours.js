// Colours for categories and for quantities, readable on light and dark ground.

export const CATEGORIES = [
  "#5563e8",
  "#e8890c",
  "#12a08b",
  "#dd4b7b",
  "#9a5ce0",
  "#6fa81e",
  "#29a9e0",
  "#d9442e",
  "#a1703c",
  "#c9b400",
  "#e37fd4",
  "#4d7f8f",
];
export const UNKNOWN = "#a9afbd";
export const RAMP = ["#6a3fc0", "#2f7fd6", "#17b0a0", "#edb21c", "#e8562e"];

/** The colour at `share`, from 0 to 1, of the ramp. */
export function ramp(share) {
  const position = share * (RAMP.length - 1);
  const index = Math.min(Math.floor(position), RAMP.length - 2);
  const channel = (at) => {
    const [from, to] = [RAMP[index], RAMP[index + 1]].map((hex) => parseInt(hex.slice(at, at + 2), 16));
    return Math.round(from + (to - from) * (position - index));
  };
  return `rgb(${[1, 3, 5].map(channel).join(" ")})`;
}
