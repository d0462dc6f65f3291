// The tip that describes a thing when it is pointed at, focused or tapped. Such a thing has `data-tip`.
function element(parent, tag, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

class Tips {
  static GAP = 6;

  constructor(root, tips) {
    this.tips = tips;
    this.box = root.querySelector(".tip");
    const holder = (event) => event.target.closest("[data-tip]");
    for (const kind of ["mouseover", "focusin", "click"]) root.addEventListener(kind, (event) => this.show(holder(event)));
    for (const kind of ["mouseleave", "focusout"]) root.addEventListener(kind, () => this.hide());
    root.addEventListener("keydown", (event) => event.key === "Escape" && this.hide());
    addEventListener("scroll", () => this.holder && this.place(), true);
  }

  // Gives the node one tip or several.
  static attach(node, ...numbers) {
    node.dataset.tip = numbers.join(" ");
    node.tabIndex = 0;
    return node;
  }

  // Where the name first stands as a whole word, or -1.
  static mention(text, name) {
    const inWord = (at) => /[\p{L}\p{N}_]/u.test(text[at] ?? "");
    let at = text.indexOf(name);
    while (at >= 0 && (inWord(at - 1) || inWord(at + name.length))) at = text.indexOf(name, at + 1);
    return at;
  }

  // Adds the text to the node, with a tip on the first mention of each term.
  static write(node, text, terms) {
    const found = terms.map(([name, tip]) => [Tips.mention(text, name), name, tip]).filter(([at]) => at >= 0);
    let written = 0;
    for (const [at, name, tip] of found.sort((one, other) => one[0] - other[0] || other[1].length - one[1].length)) {
      if (at < written) continue;
      node.append(text.slice(written, at));
      Tips.attach(element(node, "span", "term", name), tip);
      written = at + name.length;
    }
    node.append(text.slice(written));
  }

  show(holder) {
    if (!holder) return this.hide();
    this.holder = holder;
    this.box.replaceChildren();
    const numbers = holder.dataset.tip.split(" ");
    for (const { title, kind, lines, note } of numbers.map((number) => this.tips[number])) {
      element(element(this.box, "p", "called", title), "small", "", kind && ` · ${kind}`);
      const list = element(this.box, "ul", "");
      for (const line of lines) element(list, "li", "", line);
      if (note && numbers.length === 1) element(this.box, "p", "origin", note);
    }
    this.box.hidden = false;
    this.place();
  }

  // Below its holder, or above it, or failing both beside it, and always inside the window.
  place() {
    const [held, own] = [this.holder, this.box].map((node) => node.getBoundingClientRect());
    const { clientWidth, clientHeight } = document.documentElement;
    const within = (wanted, length, room) => Math.max(Tips.GAP, Math.min(wanted, room - length - Tips.GAP));
    const tops = [held.bottom + Tips.GAP, held.top - own.height - Tips.GAP];
    const top = tops.find((each) => each === within(each, own.height, clientHeight));
    const beside = held.left > clientWidth / 2 ? held.left - own.width - Tips.GAP : held.right + Tips.GAP;
    this.box.style.left = `${within(top === undefined ? beside : held.left, own.width, clientWidth)}px`;
    this.box.style.top = `${top ?? within(held.top, own.height, clientHeight)}px`;
  }

  hide() {
    this.holder = null;
    this.box.hidden = true;
  }
}
