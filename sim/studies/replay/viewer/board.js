// The battlefield, drawn in SVG. Every text goes in through textContent, so a name is never markup.
const CELL = 40;
const MARGIN = 18;

function shape(parent, tag, attributes, text) {
  const node = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  if (text !== undefined) node.textContent = text;
  return parent.appendChild(node);
}

class Board {
  static LARGEST_CELL = 76;
  static READABLE_CELL = 22;
  static CLOSE_CELL = 32;
  static RIDER_SCALE = 0.55;
  static SCROLL_BAR = 16;

  constructor(root, battle) {
    this.cast = battle.cast;
    this.terrains = battle.terrains;
    this.frame = root.querySelector(".board");
    this.svg = this.frame.querySelector("svg");
    this.whole = root.querySelector(".whole input");
    this.width = battle.map[0].length * CELL + 2 * MARGIN;
    this.height = battle.map.length * CELL + 2 * MARGIN;
    this.svg.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${this.width} ${this.height}`);
    this.drawGround(battle.map);
    this.under = shape(this.svg, "g", {});
    this.tokens = this.cast.map(() => shape(this.svg, "g", {}));
    this.over = shape(this.svg, "g", {});
    this.drawRulers(battle.map);
    this.watched = [];
    this.whole.addEventListener("change", () => this.fit());
    this.frame.addEventListener("scroll", () => this.pinRulers());
    new ResizeObserver(() => requestAnimationFrame(() => this.fit())).observe(this.frame, { box: "border-box" });
  }

  drawGround(map) {
    const [width, height] = [map[0].length * CELL, map.length * CELL];
    let [lines, walls] = ["", ""];
    shape(this.svg, "rect", { class: "floor", width, height });
    [...map[0]].forEach((_, column) => {
      if (column) lines += `M${column * CELL} 0v${height}`;
    });
    map.forEach((cells, row) => {
      if (row) lines += `M0 ${row * CELL}h${width}`;
      [...cells].forEach((cell, column) => {
        if (cell === "#") walls += `M${column * CELL} ${row * CELL}h${CELL}v${CELL}h${-CELL}z`;
      });
    });
    shape(this.svg, "path", { class: "lines", d: lines });
    shape(this.svg, "path", { class: "walls", d: walls });
  }

  drawRulers(map) {
    [this.columns, this.rows] = [0, 1].map(() => shape(this.svg, "g", { class: "ruler" }));
    shape(this.columns, "rect", { x: -MARGIN, y: -MARGIN - 1, width: this.width, height: MARGIN });
    shape(this.rows, "rect", { x: -MARGIN - 1, y: -MARGIN, width: MARGIN, height: this.height });
    [...map[0]].forEach((_, column) => shape(this.columns, "text", { x: (column + 0.5) * CELL, y: -MARGIN / 2 }, column));
    map.forEach((_, row) => shape(this.rows, "text", { x: -MARGIN / 2, y: (row + 0.5) * CELL }, row));
  }

  pinRulers() {
    this.columns.setAttribute("transform", `translate(0 ${this.frame.scrollTop / this.scale})`);
    this.rows.setAttribute("transform", `translate(${this.frame.scrollLeft / this.scale} 0)`);
  }

  // A map too large to read whole is shown close up, or as close as leaves the actor and its targets in view.
  fit() {
    const room = [this.frame.offsetWidth, this.frame.offsetHeight];
    if (!room[0]) return;
    const scaleFor = (sizes, spare = 0) => Math.min(...sizes.map((size, axis) => (room[axis] - spare) / size));
    const fitting = Math.min(scaleFor([this.width, this.height]), Board.LARGEST_CELL / CELL);
    const tooSmall = fitting * CELL < Board.READABLE_CELL;
    const spans = this.watchedSpans();
    const close = Math.min(Board.CLOSE_CELL / CELL, scaleFor(spans.map(([low, high]) => high - low), Board.SCROLL_BAR));
    this.scale = tooSmall && !this.whole.checked ? Math.max(fitting, close) : fitting;
    this.whole.parentElement.hidden = !tooSmall;
    this.svg.setAttribute("width", Math.floor(this.width * this.scale));
    this.svg.setAttribute("height", Math.floor(this.height * this.scale));
    ["Left", "Top"].forEach((edge, axis) => {
      const [low, high] = spans[axis].map((along) => along * this.scale);
      const [from, length] = [this.frame[`scroll${edge}`], axis ? this.frame.clientHeight : this.frame.clientWidth];
      if (low < from || high > from + length) this.frame[`scroll${edge}`] = (low + high - length) / 2;
    });
    this.pinRulers();
  }

  // For each axis, the stretch of the picture that holds those who are watched, with room for a ruler.
  watchedSpans() {
    return [0, 1].map((axis) => {
      const along = this.watched.map((centre) => centre[axis] + MARGIN);
      return along.length ? [Math.min(...along) - CELL - MARGIN, Math.max(...along) + CELL] : [0, CELL];
    });
  }

  centre(who, [column, row]) {
    const [columns, rows] = this.cast[who].size;
    return [(column + columns / 2) * CELL, (row + rows / 2) * CELL];
  }

  show(step, before) {
    const perches = this.perches(step.states);
    const centreOf = (who) => perches.get(who) ?? this.centre(who, step.states[who].at);
    this.under.replaceChildren();
    this.over.replaceChildren();
    this.drawTerrain(step.ground);
    const graves = new Map();
    this.tokens.forEach((token, who) => {
      const state = step.states[who];
      token.replaceChildren();
      if (!state || state.absent) return;
      token.setAttribute("class", `token ${this.cast[who].side} shade${this.cast[who].shade}`);
      token.classList.toggle("acting", who === step.actor);
      token.classList.toggle("aimed", step.targets.includes(who));
      if (state.standing) this.drawToken(token, this.cast[who], state, perches.get(who));
      else if (!this.cast[who].summoned) graves.set(`${state.at}`, [...(graves.get(`${state.at}`) ?? []), who]);
      const earlier = before.states[who];
      const whole = this.cast[who].whole;
      if (state.standing && whole !== null && !this.cast[who].rides) {
        shape(this.under, "path", { class: "link", d: `M${centreOf(whole)}L${centreOf(who)}` });
      }
      if (!earlier || earlier.absent || this.cast[who].rides) return;
      if (String(earlier.at) !== String(state.at)) this.drawWalk(this.centre(who, earlier.at), centreOf(who));
    });
    for (const fallen of graves.values()) this.drawCross(centreOf(fallen[0]), fallen.map((who) => this.cast[who]));
    for (const [actor, target] of step.aims) this.drawAim(centreOf(actor), centreOf(target));
    step.states.forEach((state, who) => {
      const change = state && before.states[who] ? state.hp - before.states[who].hp : 0;
      if (change && !step.gone.includes(who)) this.drawChange(centreOf(who), change);
    });
    const parties = [step.actor, ...step.targets].filter((who) => step.states[who]);
    if (parties.length || !this.watched.length) this.watched = (parties.length ? parties : [0]).map(centreOf);
    this.fit();
  }

  // The centres of the parts that share their whole's cells: they stand in a row along its top.
  perches(states) {
    const perches = new Map();
    const riders = [...this.cast.keys()].filter((who) => this.cast[who].rides && states[who]?.standing);
    for (const who of riders) {
      const row = riders.filter((other) => this.cast[other].whole === this.cast[who].whole);
      const [x, y] = states[who].at.map((along) => along * CELL);
      const width = this.cast[who].size[0] * CELL;
      const pitch = Math.min(Board.RIDER_SCALE * CELL, (width + CELL / 2) / row.length);
      perches.set(who, [x + width / 2 + (row.indexOf(who) - (row.length - 1) / 2) * pitch, y + 2]);
    }
    return perches;
  }

  drawTerrain(ground) {
    this.terrains.forEach(({ key, name, mark, tip }, index) => {
      for (const [column, row] of Object.hasOwn(ground, key) ? ground[key] : []) {
        const [x, y] = [column * CELL, row * CELL];
        const cell = shape(this.under, "g", { class: `ground tint${index % 4}`, "data-tip": tip });
        shape(cell, "desc", {}, name);
        shape(cell, "rect", { x, y, width: CELL, height: CELL });
        shape(cell, "text", { x: x + CELL / 2, y: y + CELL / 2 }, mark);
      }
    });
  }

  drawToken(token, creature, state, perch) {
    const [width, height] = perch ? [CELL, CELL] : creature.size.map((cells) => cells * CELL);
    const roundness = creature.side === "party" ? Math.min(width, height) / 2 - 4 : 7;
    const auras = state.details.filter(([, , tip]) => tip !== undefined);
    token.dataset.tip = [creature.tip, ...auras.map(([, , tip]) => tip)].join(" ");
    token.classList.toggle("summoned", creature.summoned && creature.whole === null);
    const scale = perch ? Board.RIDER_SCALE : 1;
    const [x, y] = perch?.map((along) => along - (scale * CELL) / 2) ?? state.at.map((along) => along * CELL);
    token.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    shape(token, "desc", {}, [creature.name, state.health, ...state.details.map(([, text]) => text)].join("\n"));
    shape(token, "rect", { class: "body", x: 4, y: 3, width: width - 8, height: height - 8, rx: roundness });
    const letters = { x: width / 2, y: height / 2 - 1, "font-size": Math.min(13, 36 / creature.mark.length) };
    shape(token, "text", { class: "initials", ...letters }, creature.mark);
    const bar = { x: 6, y: height - 7, height: 4.5, rx: 1.5 };
    shape(token, "rect", { ...bar, class: "track", width: width - 12 });
    shape(token, "rect", { ...bar, class: "health", width: (width - 12) * state.share });
    if (state.reserve) {
      shape(token, "circle", { class: "badge reserve", cx: width - 7, cy: 7, r: 6.5 });
      shape(token, "text", { class: "count", x: width - 7, y: 7 }, state.reserve);
    }
    if (creature.leader) shape(token, "path", { class: "crown", d: `M${width / 2 - 8} 9l-1-10 5 4 4-6 4 6 5-4-1 10z` });
    const own = auras.filter(([kind]) => kind === "aura").length;
    if (own) {
      shape(token, "path", { class: "badge auras", d: "M7 0l7 7-7 7-7-7z" });
      shape(token, "text", { class: "count", x: 7, y: 7 }, own);
    }
    if (auras.length > own) shape(token, "path", { class: "badge shared", d: `M5 ${height / 2 - 2}l5 5-5 5-5-5z` });
  }

  drawCross([x, y], fallen) {
    const tips = new Set(fallen.map(({ tip }) => tip));
    const marks = fallen.map(({ mark }) => mark).join(" ");
    const cross = shape(this.under, "g", { class: `cross ${fallen[0].side}`, "data-tip": [...tips].join(" ") });
    shape(cross, "path", { d: `M${x - 6} ${y - 11}l12 12m0-12l-12 12` });
    shape(cross, "text", { x, y: y + 11, "font-size": Math.min(10, 62 / marks.length) }, marks);
  }

  drawWalk([cx, cy], to) {
    shape(this.under, "circle", { class: "from", cx, cy, r: 12 });
    shape(this.under, "path", { class: "walk", d: `M${cx} ${cy}L${to}` });
  }

  drawAim([x, y], [toX, toY]) {
    const tip = Math.hypot(toX - x, toY - y) - 13;
    const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
    const transform = `translate(${x} ${y}) rotate(${degrees})`;
    shape(this.over, "path", { class: "aim", transform, d: `M13 0H${tip}m-6-5l6 5-6 5` });
  }

  drawChange([x, y], change) {
    const [kind, text] = change < 0 ? ["loss", `−${-change}`] : ["gain", `+${change}`];
    const [width, middle] = [7 * text.length + 5, y - CELL / 2 + 6];
    shape(this.over, "rect", { class: kind, x: x - width / 2, y: middle - 7, width, height: 14, rx: 7 });
    shape(this.over, "text", { class: "change", x, y: middle }, text);
  }
}
