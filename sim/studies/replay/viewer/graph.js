// A review's graph of the party's chance, by step. Its marks are buttons, so that they keep their shape.
class Graph {
  constructor(root, { points, marks }, steps, jump) {
    this.points = points;
    this.last = Math.max(1, steps - 1);
    this.plot = root.querySelector(".plot");
    this.reading = root.querySelector(".chances b");
    const svg = this.plot.querySelector("svg");
    svg.setAttribute("viewBox", `0 0 ${this.last} 1`);
    const corners = points.flatMap(([step, best, taken]) => [`${step} ${1 - best}`, `${step} ${1 - taken}`]);
    shape(svg, "path", { class: "area", d: `M${points[0][0]} 1L${corners.join("L")}V1z` });
    shape(svg, "path", { class: "even", d: `M0 0.5H${this.last}` });
    shape(svg, "path", { class: "curve", d: `M${corners.join("L")}` });
    this.cursor = shape(svg, "path", { class: "cursor" });
    svg.addEventListener("click", (event) => {
      const { left, width } = svg.getBoundingClientRect();
      jump(Math.round(((event.clientX - left) / width) * this.last));
    });
    for (const { step, kind, text } of marks) {
      const mark = Object.assign(element(this.plot, "button", `pin ${kind}`), { type: "button", title: text });
      mark.setAttribute("aria-label", text);
      mark.style.left = `${(100 * step) / this.last}%`;
      mark.style.bottom = `${100 * this.heightAt(step)}%`;
      mark.addEventListener("click", () => jump(step));
    }
  }

  heightAt(step) {
    const [from, , chance] = this.points.findLast(([at]) => at <= step) ?? this.points[0];
    const [to, next] = this.points.find(([at]) => at > step) ?? [];
    return to === undefined || step <= from ? chance : chance + ((next - chance) * (step - from)) / (to - from);
  }

  show(step) {
    this.cursor.setAttribute("d", `M${step} 0V1`);
    this.reading.textContent = (this.points.findLast(([at]) => at <= step) ?? this.points[0])[3];
  }
}
