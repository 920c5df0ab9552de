// Search keeps its ticked pairs in the address, so that they last through paging and reloading.
const form = document.getElementById("hits");

function keepTicks() {
  const ticked = new FormData(form).getAll("pair");
  const withTicks = (address) => {
    const url = new URL(address);
    url.searchParams.delete("pair");
    for (const id of ticked) url.searchParams.append("pair", id);
    return url;
  };
  for (const link of form.querySelectorAll(".pagination a")) link.href = withTicks(link.href);
  history.replaceState(null, "", withTicks(location.href));
  form.querySelector(".if-ticked output").value = ticked.length;
}

form.addEventListener("change", keepTicks);
keepTicks();
