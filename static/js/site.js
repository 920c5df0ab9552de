// What every page does: the theme switch, CSRF for htmx, and a word when a request fails.
const root = document.documentElement;

document.getElementById("theme").addEventListener("click", () => {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark;
  root.dataset.theme = isDark ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
});

// Read for each request, because logging in again in another tab changes the token.
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";

document.addEventListener("htmx:configRequest", (event) => {
  event.detail.headers["X-CSRFToken"] = csrfToken();
});

document.addEventListener("submit", ({ target: form }) => {
  const token = form.elements.csrfmiddlewaretoken;
  if (token && csrfToken()) token.value = csrfToken();
  const address = form.querySelector("[data-current-address]");
  if (address) address.value = location.pathname + location.search;
});

const failure = document.getElementById("request-failed");
const noAnswer = failure.textContent;
for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(name, ({ target, detail: { xhr } }) => {
    if (target.closest("[data-reports-failures]")) return;
    const isJson = xhr.getResponseHeader("Content-Type")?.includes("json");
    failure.textContent = (isJson && JSON.parse(xhr.responseText).error) || noAnswer;
    failure.hidden = false;
  });
}
document.addEventListener("htmx:afterSwap", () => (failure.hidden = true));

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit-on-change]")) target.form.requestSubmit();
});

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    menu.open = menu.contains(target);
  }
});

// For slow forms, where a second click would start the work again.
document.addEventListener("submit", ({ target, submitter }) => {
  if (submitter && target.matches("[data-submit-once]")) submitter.disabled = true;
});
addEventListener("pageshow", () => {
  for (const button of document.querySelectorAll("[data-submit-once] button")) button.disabled = false;
});
