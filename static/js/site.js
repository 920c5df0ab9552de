// What every page does: the theme switch, CSRF for htmx, a notice when a request fails, and
// acting once on a double click.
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
// A reply without our header, such as a hotel's login page, is neither shown nor taken for success.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (event.detail.xhr.getResponseHeader("X-LangGeh") || event.target.closest("[data-reports-failures]")) return;
  event.preventDefault();
  failure.textContent = noAnswer;
  failure.hidden = false;
});
document.addEventListener("htmx:afterSwap", () => (failure.hidden = true));

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit-on-change]")) target.form.requestSubmit();
});

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    menu.open = menu.contains(target);
  }
});

// A double click acts once. By its second click, a button may belong to the next sentence, or
// another button may stand in its place, even on a new page. Ticks, links and text take both
// clicks, and so does a button inside [data-repeatable], as long as both land on the same one.
const DOUBLE_CLICK_MS = 500;
let lastClick = { control: null, at: 0 };

function controlAt(target) {
  const control = target.closest("button, a[href], input, label, summary");
  return control?.control ?? control; // A label stands for its input.
}

function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("click", (event) => {
  const control = controlAt(event.target);
  // The browser goes on counting while someone works quickly without moving the mouse.
  const isRepeat = event.detail === 2 || (event.detail > 2 && event.timeStamp - lastClick.at < DOUBLE_CLICK_MS);
  const actsOnce = control?.matches("button, [type=submit]") && !control.closest("[data-repeatable]");
  if (isRepeat && (actsOnce || control !== lastClick.control)) ignore(event);
  else lastClick = { control, at: event.timeStamp };
}, { capture: true });

addEventListener("dblclick", (event) => {
  if (controlAt(event.target) !== lastClick.control) ignore(event);
}, { capture: true });

// A form is not sent again while its answer is awaited, however slow that is. This listens on
// the window, to come after any script that sends the form itself.
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (form.hasAttribute("aria-busy")) event.preventDefault();
  form.setAttribute("aria-busy", "true");
});

function stopWaiting() {
  for (const form of document.querySelectorAll("form[aria-busy]")) form.removeAttribute("aria-busy");
}
addEventListener("pageshow", stopWaiting); // After Back.
addEventListener("keydown", ({ key }) => key === "Escape" && stopWaiting());
window.navigation?.addEventListener("navigateerror", stopWaiting); // After the browser's Stop.
