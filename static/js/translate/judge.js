// Keys press the judging screen's buttons. They go by position, so they work whatever the
// keyboard layout and with an input method on.
document.addEventListener("keydown", (event) => {
  // A clicked button keeps the focus, so a held Enter would judge one output after another.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.isComposing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const button = document.querySelector(`#case [data-key="${event.code}"]`);
  if (!button) return;
  event.preventDefault();
  button.click();
});
