// Writes a filter's text from one control for each field.

for (const filter of document.querySelectorAll(".filter")) {
  const text = filter.querySelector(".filter-text");
  const choices = filter.querySelector(".choices");
  const controls = [...choices.querySelectorAll("[data-condition]")];
  const condition = (control) => control.value && control.dataset.condition + control.value;

  // Sets the controls from the text. What they can't express is kept as it was typed.
  let rest = "";
  function read() {
    controls.forEach((control) => (control.value = ""));
    if (/\bor\b|[()]/i.test(text.value.replace(/"[^"]*"/g, ""))) {
      rest = `(${text.value})`;
      return;
    }
    const parts = text.value.match(/(?:"[^"]*"|(?! and ).)+?(?= and |$)/g) ?? [];
    rest = parts
      .map((part) => part.replace(/^and /, "").trim())
      .filter((part) => !controls.some((control) => takes(control, part)))
      .join(" and ");
  }

  function takes(control, part) {
    if (control.value || !part.startsWith(control.dataset.condition)) return false;
    const value = part.slice(control.dataset.condition.length);
    const fits = control.options ? [...control.options].some((o) => o.value === value) : isFinite(value);
    if (fits) control.value = value;
    return fits;
  }

  choices.hidden = !controls.length;
  choices.addEventListener("input", () => {
    text.value = [...controls.map(condition), rest].filter(Boolean).join(" and ");
  });
  text.addEventListener("input", read);
  read();
}
