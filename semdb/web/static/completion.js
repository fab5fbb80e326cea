// Suggests words while one is typed, as a combobox. "/" goes to the search box.

const NAMES = { adj: "adjective", adv: "adverb", propn: "name", pron: "pronoun", function: "function word" };

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function complete(input, number) {
  const list = element("ul", { id: `words-${number}`, role: "listbox", ariaLabel: "Words" });
  let words = [];
  let active = -1;
  let asking;

  function show(found) {
    words = found;
    list.replaceChildren(...words.map(option));
    list.hidden = !words.length;
    input.ariaExpanded = String(words.length > 0);
    activate(-1);
  }

  function option({ word, pos, frequency }, index) {
    const item = element(
      "li",
      { id: `${list.id}-${index}`, role: "option" },
      word,
      element("i", { className: "pos" }, NAMES[pos] ?? pos),
      element("span", { className: "count" }, frequency.toLocaleString("en")),
    );
    item.onmousedown = (event) => event.preventDefault(); // or the input would lose the focus
    item.onclick = () => choose(index);
    return item;
  }

  function activate(index) {
    active = index;
    [...list.children].forEach((item, i) => (item.ariaSelected = String(i === active)));
    input.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
  }

  function close() {
    asking?.abort();
    show([]);
  }

  function choose(index) {
    const { word, pos } = words[index];
    input.value = word;
    close();
    if (input.form.role !== "search") return;
    const query = new URLSearchParams(new FormData(input.form));
    query.set("pos", pos);
    location.assign(`${input.form.action}?${query}`);
  }

  input.addEventListener("input", async () => {
    const prefix = input.value.trim();
    if (!prefix) return close();
    asking?.abort();
    asking = new AbortController();
    const url = `${input.dataset.complete}?${new URLSearchParams({ prefix })}`;
    try {
      show((await (await fetch(url, { signal: asking.signal })).json()).words ?? []);
    } catch {
      // Overtaken by the next letter, or the server has gone: the form works without suggestions.
    }
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const places = words.length + 1; // the input itself is one
    if (step && words.length) activate(((active + 1 + step + places) % places) - 1);
    else if (event.key === "Enter" && active >= 0) choose(active);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });
  input.addEventListener("blur", close);

  Object.assign(input, { role: "combobox", ariaAutoComplete: "list" });
  input.setAttribute("aria-controls", list.id);
  input.after(list);
  show([]);
}

document.querySelectorAll("[data-complete]").forEach(complete);
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, select")) {
    event.preventDefault();
    document.getElementById("search").focus();
  }
});
