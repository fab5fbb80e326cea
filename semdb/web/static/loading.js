// Puts the slow parts of a page in place, once the rest has arrived.

async function load(place) {
  const link = place.querySelector("p a");
  const waiting = document.createTextNode("Reading the corpus…");
  link.replaceWith(waiting);
  place.ariaBusy = "true";
  try {
    const response = await fetch(place.dataset.load);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const part = page.getElementById("part");
    part.removeAttribute("id");
    if (response.ok) place.replaceWith(part);
    else waiting.parentElement.replaceWith(part);
  } catch {
    waiting.replaceWith("The server did not answer. Is semdb still running? ", link);
  }
  place.ariaBusy = null;
}

document.querySelectorAll("[data-load]").forEach(load);
