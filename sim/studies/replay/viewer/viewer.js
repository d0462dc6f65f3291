// A viewer's controls, log, reasons and roster. Each looks only inside its own element, so a page may hold several.
class Viewer {
  static MILLISECONDS_A_STEP = 900;
  static KEYS = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last", " ": "play" };
  static SHIFTED_KEYS = { ArrowLeft: "phase_back", ArrowRight: "phase_next" };

  constructor(root) {
    const battle = JSON.parse(root.querySelector("script").textContent);
    this.root = root;
    this.cast = battle.cast;
    this.steps = battle.steps;
    let [states, ground] = [[], {}];
    for (const step of this.steps) {
      step.states = states = Object.assign([...states], step.changed);
      step.ground = ground = step.ground ?? ground;
    }
    this.board = new Board(root, battle);
    this.tips = new Tips(root, battle.tips);
    this.marks = battle.chances?.marks ?? [];
    this.graph = battle.chances && new Graph(root, battle.chances, this.steps.length, (step) => this.jump(step));
    this.slider = root.querySelector(".controls input");
    this.slider.max = this.steps.length - 1;
    this.log = root.querySelector(".log ol");
    this.lines = this.steps.map((step, index) => step.lines.map((line) => this.addLine(line, index)));
    this.cards = this.cast.map(({ side }) => element(root.querySelector(`.side.${side} ul`), "li", "creature"));
    this.listen();
    this.show(0);
  }

  addLine({ kind, side, text, aside, terms }, index) {
    const line = element(this.log, "li", `${kind} ${side}`);
    Tips.write(line, text, terms);
    if (aside) Tips.write(element(line, "small", ""), ` (${aside})`, terms);
    for (const mark of this.marks) if (mark.step === index && kind === "action") line.classList.add(mark.kind);
    line.addEventListener("click", () => this.jump(index, false));
    return line;
  }

  listen() {
    for (const button of this.root.querySelectorAll("[data-go]")) {
      button.addEventListener("click", () => this.obey(button.dataset.go));
    }
    this.slider.addEventListener("input", () => this.jump(Number(this.slider.value)));
    const alone = this.root.parentElement.matches("main");
    (alone ? document : this.root).addEventListener("keydown", (event) => {
      const order = (event.shiftKey ? Viewer.SHIFTED_KEYS : Viewer.KEYS)[event.key];
      const pressesControl = event.key === " " && event.target.matches("[type=checkbox]");
      if (!order || pressesControl || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.obey(order);
    });
    // Some browsers press the focused button as Space comes up.
    this.root.addEventListener("keyup", (event) => event.key === " " && event.target.matches("button") && event.preventDefault());
    new ResizeObserver(() => this.revealLines()).observe(this.log);
  }

  obey(order) {
    if (order === "play") return this.timer ? this.pause() : this.play();
    const endsPhase = (index) => this.steps[index + 1]?.phase !== this.steps[index].phase;
    const targets = {
      first: 0,
      phase_back: this.steps.findLastIndex((_, index) => index < this.index && endsPhase(index)),
      back: this.index - 1,
      next: this.index + 1,
      phase_next: this.steps.findIndex((_, index) => index > this.index && endsPhase(index)),
      last: this.steps.length - 1,
    };
    this.jump(this.steps[targets[order]] ? targets[order] : this.index);
  }

  play() {
    const atEnd = () => this.index === this.steps.length - 1;
    if (atEnd()) this.show(0);
    this.root.classList.add("playing");
    this.timer = setInterval(() => (atEnd() ? this.pause() : this.show(this.index + 1)), Viewer.MILLISECONDS_A_STEP);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    this.root.classList.remove("playing");
  }

  // A click in the log must not scroll it, or the next click would land on another line.
  jump(index, scrolls = true) {
    this.pause();
    this.show(index, scrolls);
  }

  show(index, scrolls = true) {
    const step = this.steps[index];
    this.index = this.slider.value = index;
    this.root.querySelector(".position b").textContent = step.phase;
    this.root.querySelector(".position span").textContent = `${index} / ${this.steps.length - 1}`;
    this.tips.hide();
    this.board.show(step, this.steps[index - 1] ?? step);
    this.graph?.show(index);
    this.cards.forEach((card, who) => this.fillCard(card, who, step));
    this.showParties(step);
    this.showReasons(step, this.marks.filter((mark) => mark.step === index));
    this.markLog(index);
    if (scrolls) this.revealLines();
  }

  // The actor and the target have cards of their own, since a long roster cannot show both.
  showParties(step) {
    const parties = [step.actor, step.targets[0]].filter((who) => step.states[who]);
    const pair = this.root.querySelector(".pair");
    pair.replaceChildren();
    for (const who of parties) {
      this.fillCard(element(pair, "li", `creature ${this.cast[who].side}`), who, step);
      const list = this.cards[who].parentElement;
      list.scrollTop = this.cards[who].offsetTop - list.clientHeight / 2;
    }
  }

  showReasons(step, marks) {
    const panel = this.root.querySelector(".why");
    const terms = step.lines.flatMap((line) => line.terms);
    panel.replaceChildren();
    for (const { kind, text } of marks) element(panel, "p", `verdict ${kind}`, text);
    for (const { text, details = [], options = [] } of step.why) {
      Tips.write(element(panel, "p", "reason"), text, terms);
      const list = options.length && element(panel, "ul", "options");
      for (const { text, chance, shown, mark, remark } of options) {
        const option = element(list, "li", mark);
        option.style.setProperty("--share", `${100 * chance}%`);
        element(element(option, "span", "", text), "small", "", remark && ` · ${remark}`);
        element(option, "b", "", shown);
      }
      for (const detail of details) element(panel, "p", "particular", detail);
    }
    panel.scrollTop = 0;
  }

  fillCard(card, who, step) {
    const [creature, state] = [this.cast[who], step.states[who]];
    card.replaceChildren();
    card.style.display = state ? "" : "none";
    if (!state) return;
    card.classList.toggle("acting", who === step.actor);
    card.classList.toggle("aimed", step.targets.includes(who));
    card.classList.toggle("fallen", !state.standing && !state.absent);
    card.classList.toggle("absent", state.absent);
    element(card, "span", `mark shade${creature.shade}`, creature.mark);
    Tips.attach(element(card, "span", "name", creature.name), creature.tip);
    element(card, "span", "hp", state.health);
    element(card, "span", "bar").style.setProperty("--share", `${100 * state.share}%`);
    const details = element(card, "span", "details");
    for (const [kind, text, tip] of state.details) {
      const detail = element(details, "span", kind, text);
      if (tip !== undefined) Tips.attach(detail, tip);
    }
  }

  markLog(index) {
    this.lines.forEach((lines, step) => {
      const own = lines.filter((line) => !line.matches(".heading, .turn"));
      for (const line of lines) {
        line.classList.toggle("now", step === index && (own.includes(line) || !own.length));
        line.classList.toggle("ahead", step > index);
        for (const term of line.querySelectorAll(".term")) term.tabIndex = step === index ? 0 : -1;
      }
    });
  }

  revealLines() {
    const lines = this.log.querySelectorAll(".now");
    if (!lines.length) return;
    const [first, last] = [lines[0], lines[lines.length - 1]];
    const spare = this.log.clientHeight - (last.offsetTop + last.offsetHeight - first.offsetTop);
    this.log.scrollTop = this.index ? first.offsetTop - Math.max(0, spare / 2) : 0;
  }
}

for (const root of document.querySelectorAll(".viewer")) new Viewer(root);
