// Choosing and dropping files.

import { h } from "./dom.js";

// The service's limit for a request, less room for the form around the files.
export const MOST_BYTES = 99 * 2 ** 20;
export const TOO_LARGE = "the file is over the limit of 100 MB for an upload";

export function filePicker(options, onFiles) {
  const onchange = () => {
    if (input.files.length) onFiles([...input.files]);
    input.value = "";
  };
  const input = h("input", { type: "file", hidden: true, ...options, onchange });
  return input;
}

/** Folders are opened, without their hidden files. */
export function acceptDrops(element, onFiles) {
  element.addEventListener("dragover", ({ dataTransfer }) =>
    element.classList.toggle("dropping", dataTransfer.types.includes("Files")),
  );
  element.addEventListener("dragleave", () => element.classList.remove("dropping"));
  element.addEventListener("drop", async ({ dataTransfer }) => {
    element.classList.remove("dropping");
    const found = [...dataTransfer.items]
      .filter((item) => item.kind === "file")
      .map((item) =>
        item.webkitGetAsEntry()?.isDirectory ? filesUnder(item.webkitGetAsEntry()) : item.getAsFile(),
      );
    const files = (await Promise.all(found)).flat();
    if (files.length) onFiles(files);
  });
}

async function filesUnder(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return new Promise((resolve, reject) => entry.file(resolve, reject));
  const reader = entry.createReader();
  const files = [];
  // A listing comes in parts, the last of them empty.
  for (
    let part;
    (part = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length;
  ) {
    files.push(...(await Promise.all(part.map(filesUnder))).flat());
  }
  return files;
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/markdown" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
