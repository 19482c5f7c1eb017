// Calls to the service. The token goes in a header, never in a cookie or an address.

import { h } from "./dom.js";
import { dialog, prose } from "./widgets.js";

export async function call(path, options = {}) {
  for (;;) {
    const token = sessionStorage.getItem("token");
    const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
    const response = await fetch(`api/${path}`, { ...options, headers }).catch((error) => {
      throw error.name === "AbortError"
        ? error
        : new Error("The service does not answer. Is kgp serve running?");
    });
    if (response.ok) return response;
    if (response.status !== 401) throw await failure(response);
    if (token === sessionStorage.getItem("token")) await askForToken(Boolean(token));
  }
}

export const get = async (path, parameters = {}) =>
  (await call(`${path}?${new URLSearchParams(parameters)}`)).json();

export const post = (path, content) =>
  call(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(content),
  });

async function failure(response) {
  if (response.status === 413) return new Error("That is more than the service takes in one request.");
  const { detail } = await response.json().catch(() => ({}));
  const error = new Error(detail ?? `The service answered ${response.status}.`);
  return Object.assign(error, { retryAfter: Number(response.headers.get("Retry-After")) });
}

let asking;

function askForToken(wasWrong) {
  asking ??= new Promise((resolve) => {
    const input = h("input", {
      type: "password",
      required: true,
      pattern: " *[!-~]+ *",
      "aria-label": "Token",
    });
    const onsubmit = (event) => {
      event.preventDefault();
      sessionStorage.setItem("token", input.value.trim());
      box.close();
    };
    const box = dialog(
      "Enter the token",
      h("p.muted", prose("It is the `KGP_TOKEN` that the service was started with.")),
      wasWrong && h("p.problem", { role: "alert" }, "That token was not accepted."),
      h("form.row", { onsubmit }, input, h("button.primary", "Continue")),
    );
    box.addEventListener("close", () => resolve((asking = undefined)));
  });
  return asking;
}
