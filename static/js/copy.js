// The button beside a link or a token.
for (const button of document.querySelectorAll(".copy button")) {
  const label = button.textContent;
  button.addEventListener("click", () => {
    button.previousElementSibling.select();
    // navigator.clipboard needs HTTPS, which a classroom's network seldom has.
    if (document.execCommand("copy")) button.textContent = button.dataset.copied;
    setTimeout(() => (button.textContent = label), 2000);
  });
}
