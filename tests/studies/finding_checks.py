"""Check the sentences of a summary against its displayed tables.

A sentence is recorded as its message key and values, so no English is parsed. Each key that makes a claim has
a check here, which reads only the cells that the user sees and shares no code with the summaries.
"""

import re
from contextlib import contextmanager
from typing import NamedTuple
from unittest.mock import patch

from sim.i18n import formatting
from sim.i18n.locale_formatter import LocaleFormatter
from sim.rendering.summary import Table

NUMBER = r"[-+]?\d[\d,]*(?:\.\d+)?"
FIGURE_PATTERN = re.compile(rf"({NUMBER})(%| points)?(?: \(({NUMBER})(?:–| to )({NUMBER}|\?)%?\))?")
# A template with one of these words ranks rows or states significance.
CLAIM_PATTERN = re.compile(
    r"\b(best|worst|clear|clearly|tied|hardest|easiest|largest|lowest|costliest|nearest|furthest|fewest)\b"
    r"|least often|(the|it) most\b",
    re.IGNORECASE,
)
# Placeholders that hold an argument, a threshold or a name, rather than a measurement.
PARAMETER_NAMES = ("target", "within", "size", "slight", "sure", "seldom", "part", "crowding", "gap")
ROUNDING_ERROR = 0.1001
CLAIM_CHECKS = {}


class Figure(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def magnitudes(self):
        return abs(self.value), *sorted((abs(self.low), abs(self.high)))

    @property
    def may_be_zero(self):
        return self.low <= 0 <= self.high

    @property
    def may_be_nonzero(self):
        """Whether the interval excludes 0, or has a bound that is rounded to it."""
        return self.value != 0 and (self.low >= 0 or self.high <= 0)

    def overlaps(self, other):
        return self.low <= other.high and other.low <= self.high

    def is_above(self, other):
        return self.low >= other.high


class Message(NamedTuple):
    key: str
    template: str
    values: dict
    text: str


def to_figure(match):
    value, _, low, high = match.groups()
    texts = (value, low or value, (high or value).replace("?", "inf"))
    return Figure(*(float(text.replace(",", "")) for text in texts))


def parse_figure(text):
    match = FIGURE_PATTERN.search(text)
    return match and to_figure(match)


@contextmanager
def record_messages():
    """Yield a list that receives each message formatted in English inside the block."""
    messages, areas = [], {}
    load_catalog, format_template = formatting.load_catalog, LocaleFormatter.vformat

    class RecordingCatalog(dict):
        def __getitem__(self, key):
            keys.append(key)
            return super().__getitem__(key)

    def load_recording_catalog(area, language):
        if area not in areas:
            areas[area] = RecordingCatalog(load_catalog(area, language))
        return areas[area]

    def record_template(formatter, template, arguments, values):
        text = format_template(formatter, template, arguments, values)
        if keys:
            messages.append(Message(keys.pop(), template, values, text))
        return text

    keys = []
    with (
        patch.object(formatting, "load_catalog", load_recording_catalog),
        patch.object(LocaleFormatter, "vformat", record_template),
    ):
        yield messages


class Tables:
    """The displayed tables. A row is a dict of cells by column heading."""

    def __init__(self, parts):
        self.tables = [part for part in parts if isinstance(part, Table)]
        cells = [cell for table in self.tables for row in table.rows for cell in row]
        self.labels = {*cells, *(heading for table in self.tables for heading in table.headers)}
        self.figures = [to_figure(match) for cell in cells for match in FIGURE_PATTERN.finditer(cell)]

    def get_rows(self, *headings, title=""):
        """Return the rows of the tables that have all `headings` and whose title contains `title`."""
        return [
            dict(zip(table.headers, row, strict=True))
            for table in self.tables
            if set(headings) <= set(table.headers) and title in table.title
            for row in table.rows
        ]

    def get_figures(self, label_heading, figure_heading, title=""):
        """Map each row's label to its figure, for the rows that have one."""
        rows = self.get_rows(label_heading, figure_heading, title=title)
        return {row[label_heading]: figure for row in rows if (figure := parse_figure(row[figure_heading]))}

    def find_heading(self, prefix):
        return next(text for table in self.tables for text in table.headers if text.startswith(prefix))


def find_untabulated_figures(sentences, messages, tables):
    """Return each estimate, percentage and number of points in `sentences` that no table has."""
    parameters = {
        abs(figure.value)
        for message in messages
        for name in (*PARAMETER_NAMES, "bound")
        if f"{{{name}" in message.template and (value := message.values.get(name)) is not None
        for text in [f"{100 * value}" if isinstance(value, float) else str(value)]
        for figure in map(to_figure, FIGURE_PATTERN.finditer(text))
        if figure.low == figure.high
    }
    parameters |= {
        parse_figure(match[0]).value
        for message in messages
        for match in re.finditer(r"\d+%", message.template)
    }
    estimates = {figure.magnitudes for figure in tables.figures}
    values = {abs(figure.value) for figure in tables.figures} | parameters
    return [
        match[0]
        for sentence in sentences
        for match in FIGURE_PATTERN.finditer(sentence)
        if (
            to_figure(match).magnitudes not in estimates
            if match[3]
            else match[2] and abs(to_figure(match).value) not in values
        )
    ]


def check_findings(sentences, messages, parts):
    """Assert that `sentences` agree with the tables in `parts`, and return the keys of the claims checked."""
    tables, checked_keys = Tables(parts), set()
    assert not (figures := find_untabulated_figures(sentences, messages, tables)), (figures, sentences)
    text = " ".join(sentences)
    for message in messages:
        if message.text in tables.labels or message.text not in text:
            continue
        if "{bound}" in message.template:
            check_bound(message, tables)
        if check := CLAIM_CHECKS.get(message.key):
            assert check(message, tables), (message.text, tables.tables)
            checked_keys.add(message.key)
        else:
            assert not CLAIM_PATTERN.search(re.sub("{.*?}", "", message.template)), (
                f"{message.key} needs a check: {message.text}"
            )
    return checked_keys


def check_bound(message, tables):
    """Assert that the "at most" of `message` is a bound of a displayed interval, rounded up."""
    bound = parse_figure(message.values["bound"]).value
    ends = {0, *(abs(end) for figure in tables.figures for end in (figure.low, figure.high))}
    assert any(abs(bound - end) <= ROUNDING_ERROR for end in ends), message.text


def register_check(*keys):
    def register(check):
        CLAIM_CHECKS.update(dict.fromkeys(keys, check))
        return check

    return register


def list_named(text, labels):
    """Return the `labels` that occur whole in `text`, in order of occurrence."""
    matches = {label: re.search(rf"(?<![\w=]){re.escape(label)}(?![\w=])", text) for label in labels}
    return sorted(
        (label for label, match in matches.items() if match), key=lambda label: matches[label].start()
    )


def names_exactly(text, labels, expected_labels):
    """Return whether `text` lists `expected_labels` of `labels` in order, or their start and "N more"."""
    named, omitted = list_named(text, labels), re.search(r"(\d+) more", text)
    omitted_count = int(omitted[1]) if omitted else 0
    return named == expected_labels[: len(named)] and len(named) + omitted_count == len(expected_labels)


def get_suffix(message):
    return message.key.rpartition(".")[2]


def is_extreme(figure, figures, select):
    return figure.value == select(other.value for other in figures)


def get_build_rates(tables):
    return tables.get_figures("build", "scripts win, all battles")


@register_check("builds.single.best", "builds.single.worst", "builds.tied.best", "builds.tied.worst")
def check_extreme_builds(message, tables):
    rates = get_build_rates(tables)
    assert [rate.value for rate in rates.values()] == sorted(
        (rate.value for rate in rates.values()), reverse=True
    )
    labels = list(rates)[:: 1 if get_suffix(message) == "best" else -1]
    tied_labels = [label for label in labels if rates[label].overlaps(rates[labels[0]])]
    is_tie = ".tied." in message.key
    return names_exactly(message.values["builds"], labels, tied_labels) and is_tie == (len(tied_labels) > 1)


@register_check("builds.level")
def check_tied_builds(message, tables):
    rates = get_build_rates(tables).values()
    return all(first.overlaps(second) for first in rates for second in rates)


@register_check("builds.gaps", *(f"builds.trained.{key}" for key in ("agree", "reversed", "closed")))
def check_trained_gap(message, tables):
    [row] = tables.get_rows(title="less the worst")
    gap = parse_figure(row["trained heroes win"])
    expected = {"agree": gap.low >= 0, "reversed": gap.high <= 0, "closed": gap.may_be_zero}
    return expected.get(get_suffix(message)) or parse_figure(message.values["trained"]) == gap


@register_check("builds.strong", "builds.weak")
def check_choice_verdicts(message, tables):
    gains = tables.get_figures("choice", "gain over its alternatives, points")
    expected = {
        row["choice"] for row in tables.get_rows("choice", "note") if row["note"] == get_suffix(message)
    }
    named = list_named(message.values["choices"], gains)
    return named and set(named) <= expected and all(gains[label].may_be_nonzero for label in named)


@register_check("builds.pairs")
def check_pairs(message, tables):
    synergies = tables.get_figures("pair", "more than expected, points")
    return names_exactly(
        message.values["pairs"], synergies, [pair for pair in synergies if synergies[pair].low > 0]
    )


def find_difference(message, tables):
    """Return the displayed difference that a sentence with a `gain` or a `bound` is about."""
    magnitudes = parse_figure(message.values["gain"]).magnitudes
    return next(figure for figure in tables.figures if figure.magnitudes == magnitudes)


@register_check("compare.no_difference", "reserve.no_difference", "reserve.above.same", "growth.lead.same")
def check_no_clear_difference(message, tables):
    return find_difference(message, tables).may_be_zero


@register_check(
    *("compare.higher", "compare.lower", "reserve.higher", "reserve.lower"),
    *("reserve.above.more", "reserve.above.less", "growth.lead.more", "growth.lead.less"),
)
def check_clear_difference(message, tables):
    difference = find_difference(message, tables)
    return difference.may_be_nonzero and (difference.value > 0) == (get_suffix(message) in ("higher", "more"))


@register_check("compare.encounter.harder", "compare.encounter.easier")
def check_moved_encounter(message, tables):
    rows = tables.get_rows("encounter", "verdict", title=message.values["way"])
    [row] = [row for row in rows if row["encounter"] == message.values["name"]]
    return row["verdict"] == {"harder": "clearly lower", "easier": "clearly higher"}[get_suffix(message)]


@register_check("reserve.tried")
def check_best_policy(message, tables):
    return all(row["best policy"] in message.text for row in tables.get_rows("cap", "best policy"))


@register_check("reserve.enough.kept")
def check_best_cap(message, tables):
    gains = tables.get_figures("cap", "gain, points")
    return is_extreme(gains[str(message.values["best"])], gains.values(), max)


@register_check(
    *(f"reserve.payable.{key}" for key in ("by_turn", "anyway", "by_reserve", "sometimes", "never"))
)
def check_affordability(message, tables):
    low_cap, cap = message.values.get("low", 0), message.values.get("cap")
    least_caps = tables.get_figures("Time techniques", "least cap that pays")
    is_expected = {
        "by_reserve": lambda least_cap: low_cap < least_cap <= cap,
        "sometimes": lambda least_cap: low_cap < least_cap,
        "never": lambda least_cap: cap < least_cap,
    }.get(get_suffix(message), lambda least_cap: least_cap <= low_cap)
    named = list_named(message.values["names"], least_caps)
    return named and all(is_expected(least_caps[name].value) for name in named)


@register_check("growth.lead.paying", *(f"growth.uses.{key}" for key in ("harms", "chance", "unclear")))
def check_mystery_verdicts(message, tables):
    heading = tables.find_heading("from those to")
    gains = tables.get_figures("Mystery", heading)
    assert [gain.value for gain in gains.values()] == sorted(
        (gain.value for gain in gains.values()), reverse=True
    )
    verdict = {
        "paying": "clearly higher",
        "harms": "clearly lower",
        "chance": "may be chance",
        "unclear": "",
    }[get_suffix(message)]
    expected = [
        row["Mystery"]
        for row in tables.get_rows("Mystery", heading)
        if row.get("verdict", "") == verdict
        and row["Mystery"] in gains
        and row["uses at the start"] != heading.split()[3]
    ]
    has_expected_intervals = all(
        gains[name].may_be_nonzero if verdict else gains[name].may_be_zero for name in expected
    )
    return has_expected_intervals and names_exactly(message.values["names"], gains, expected)


@register_check("growth.placing.better", "growth.placing.chance", "growth.placing.none")
def check_allocations(message, tables):
    headings = ("battles won, points", "no defeat, points")
    rows = tables.get_rows(*headings)
    if get_suffix(message) == "none":
        return all(parse_figure(row[heading]).low <= 0 for row in rows for heading in headings)
    verdict = "clearly higher" if get_suffix(message) == "better" else "may be chance"
    return any(
        row["verdict"] == verdict and max(parse_figure(row[heading]).low for heading in headings) >= 0
        for row in rows
    )


def get_capped_rates(tables):
    [table] = [table for table in tables.tables if "starting uses" in table.headers]
    return {row[0]: parse_figure(row[-1]) for row in table.rows}


@register_check(
    *(f"growth.cap.{key}" for key in ("trivial", "already", "nearly", "in_doubt")), "report.advice.trivial"
)
def check_cap_effect(message, tables):
    rates = get_capped_rates(tables).values()
    return {
        "in_doubt": any(rate.high <= 95 for rate in rates),
        "nearly": any(rate.value <= 95 for rate in rates) and all(rate.high >= 95 for rate in rates),
    }.get(get_suffix(message), all(rate.value >= 95 for rate in rates))


@register_check("growth.idle.never")
def check_no_idle_uses(message, tables):
    return {row["idle from day"] for row in tables.get_rows("idle from day")} == {"–"}


@register_check("campaign.apart")
def check_hero_allowances(message, tables):
    last_row = tables.get_rows("day", "still running")[-1]
    allowances = [
        parse_figure(cell) for heading, cell in last_row.items() if heading.startswith("uses a day")
    ]
    low, high = (parse_figure(message.values[name]) for name in ("low", "high"))
    return is_extreme(low, allowances, min) and is_extreme(high, allowances, max)


@register_check("sensitivity.lead", "sensitivity.clearest", "sensitivity.nothing")
def check_largest_change(message, tables):
    gains = {name: abs(gain.value) for name, gain in tables.get_figures("change", "gain, points").items()}
    clear_names = [
        row["change"] for row in tables.get_rows("change", "verdict") if "clearly" in row["verdict"]
    ]
    if get_suffix(message) == "nothing":
        return not clear_names
    rivals, name = gains if get_suffix(message) == "lead" else clear_names, message.values["change"]
    return name in clear_names and gains[name] >= max(gains[rival] for rival in rivals) - ROUNDING_ERROR


def get_grid_rates(tables, title):
    """Map "PATH=VALUE" to the win rate, for a grid with one axis."""
    [table] = [table for table in tables.tables if title in table.title]
    return {f"{table.headers[0]}={row[0]}": parse_figure(row[2]) for row in table.rows}


@register_check("sweep.lead")
def check_sweep_range(message, tables):
    rates = get_grid_rates(tables, "By cell")
    [lowest], [highest] = (list_named(message.values[name], rates) for name in ("lowest", "highest"))
    return is_extreme(rates[lowest], rates.values(), min) and is_extreme(rates[highest], rates.values(), max)


@register_check(*(f"sweep.target.{key}" for key in ("reached", "unsure", "above", "below", "none")))
def check_sweep_target(message, tables):
    rates, target = get_grid_rates(tables, "By cell"), parse_figure(message.values["target"]).value
    accepted = Figure(target, target - 2.5, target + 2.5)
    nearest_distance = min(abs(rate.value - target) for rate in rates.values())
    is_expected = {
        "reached": lambda rate: accepted.low <= rate.low and rate.high <= accepted.high,
        "unsure": accepted.overlaps,
        "above": lambda rate: rate.is_above(accepted),
        "below": accepted.is_above,
        "none": lambda rate: abs(rate.value - target) == nearest_distance,
    }[get_suffix(message)]
    named = list_named(message.values["cells"], rates)
    return named and all(is_expected(rates[name]) for name in named)


@register_check(*(f"tune.{key}" for key in ("best", "unsure", "nearest", "out_of_range")))
def check_tuned_value(message, tables):
    """Check that no displayed interval is wholly nearer to the target than that of the chosen value."""
    rates = get_grid_rates(tables, "The search")
    target = 100 if get_suffix(message) == "best" else parse_figure(message.values["target"]).value
    chosen = rates[message.values["params"]]
    least_distance = max(chosen.low - target, target - chosen.high, 0)
    return all(max(rate.high - target, target - rate.low) >= least_distance for rate in rates.values())


@register_check("run.encounters", "run.tied", "run.close")
def check_hardest_fresh_encounter(message, tables):
    rates = tables.get_figures("encounter", "win rate", title="fresh party")
    hardest = min(rates.values())
    named = list_named(message.values["hardest"], rates)
    return all(
        rates[name].overlaps(hardest) if name in named else rates[name].is_above(hardest) for name in rates
    )


@register_check("fights.hardest")
def check_hardest_met_encounter(message, tables):
    rates = tables.get_figures("encounter", tables.find_heading("win rate, "))
    del rates["all, with no defeat"]
    return is_extreme(rates[message.values["name"]], rates.values(), min)


@register_check("fights.full_in")
def check_largest_reserve_gain(message, tables):
    empty, full = (
        tables.get_figures("encounter", heading) for heading in ("win rate", "with a full reserve")
    )
    gains = {name: full[name].value - empty[name].value for name in full}
    return gains[message.values["name"]] >= max(gains.values()) - 2 * ROUNDING_ERROR


@register_check("audit.no_targets")
def check_lowest_audited_rate(message, tables):
    rates = tables.get_figures("encounter", "win rate")
    return is_extreme(rates[message.values["name"]], rates.values(), min)


@register_check("audit.standing.furthest", "audit.standing.nearest")
def check_target_margin(message, tables):
    margins = {}
    for row in tables.get_rows("encounter", "target"):
        low, high = map(float, row["target"].removesuffix("%").split("–"))
        rate = parse_figure(row["win rate"]).value
        margins[row["encounter"]] = min(rate - low if low else 100, high - rate if high < 100 else 100)
    return margins[message.values["name"]] == min(margins.values())


@register_check("audit.some_within", "audit.all_within", "audit.outside")
def check_audit_counts(message, tables):
    verdicts = [row["verdict"] for row in tables.get_rows("encounter", "verdict")]
    outside_count = sum(verdict.startswith("TOO") for verdict in verdicts)
    if get_suffix(message) == "outside":
        return outside_count == message.values["n"]
    return not outside_count and verdicts.count("within") == message.values["n"]


@register_check("audit.move_unclear")
def check_unclear_moves(message, tables):
    moves = {row["encounter"]: row["since then"] for row in tables.get_rows("since then")}
    return names_exactly(
        message.values["fights"], moves, [name for name in moves if moves[name] == "not clear"]
    )


@register_check("feel.nothing")
def check_no_harm_from_initiative(message, tables):
    """Check that no initiative is harmful by twice its margin of error, which any correction allows."""
    gains = [parse_figure(row["its worth, points"]) for row in tables.get_rows("its worth, points")]
    return all(2 * gain.high - gain.value >= 0 for gain in gains if gain)


@register_check("feel.lost_most")
def check_most_lost_turns(message, tables):
    def sum_lost_turns(cells):
        return sum(figure.value for key in ("idle", "out") if (figure := parse_figure(cells[key])))

    return (
        sum_lost_turns(message.values)
        >= max(map(sum_lost_turns, tables.get_rows("idle", "out"))) - 2 * ROUNDING_ERROR
    )


def get_price_rows(tables):
    return tables.get_rows("technique", "verdict")


@register_check("price.none")
def check_no_mispriced_technique(message, tables):
    rows = tables.get_rows("technique", "verdict", title=message.values["player"])
    return rows and not any(row["verdict"].isupper() for row in rows)


@register_check("price.no_gain")
def check_techniques_without_gain(message, tables):
    rows = [
        row
        for row in tables.get_rows("verdict", "worth, HP", title=message.values["player"])
        if row["technique"] in message.values["names"]
    ]
    return rows and all(
        parse_figure(row[key]).low <= 0 for row in rows for key in ("worth, points", "worth, HP")
    )


@register_check("price.bound.no_crowds_up_to", "price.bound.no_unused_from", "price.bound.never_taken")
def check_price_bounds(message, tables):
    heading, expected = {
        "no_crowds_up_to": ("too cheap up to", "–"),
        "no_unused_from": ("too dear from", "–"),
        "never_taken": ("verdict", "NEVER TAKEN"),
    }[get_suffix(message)]
    return (
        next(row for row in get_price_rows(tables) if row["technique"] == message.values["name"])[heading]
        == expected
    )


@register_check("rank.hardest", "rank.easiest", "rank.hardest_tied", "rank.easiest_tied")
def check_monster_ranking(message, tables):
    offsets = {"fewer": -0.5, "more ": 0.5}
    counts = {
        row["monster"]: parse_figure(row["an even fight"]).value + offsets.get(row["an even fight"][:5], 0)
        for row in tables.get_rows("monster", "an even fight")
    }
    named = list_named(message.values.get("name") or message.values["names"], counts)
    select = min if "hardest" in message.key else max
    return select(counts.values()) in map(counts.get, named) and (len(named) > 1) == message.key.endswith(
        "tied"
    )


@register_check("compose.too_easy", "compose.too_hard")
def check_nearest_lineup(message, tables):
    rates, target = (
        tables.get_figures("line-up", "scripts win").values(),
        parse_figure(message.values["target"]).value,
    )
    nearest = min(rates, key=lambda rate: abs(rate.value - target))
    return (nearest.value > target) == (get_suffix(message) == "too_easy")


@register_check("review.dearest")
def check_costliest_line(message, tables):
    costs = tables.get_figures("line", "wins given away, points")
    return is_extreme(costs[message.values["line"]], costs.values(), max)


@register_check("report.advice.weak")
def check_weak_mysteries(message, tables):
    gains = tables.get_figures("Mystery", tables.find_heading("from those to"))
    named = list_named(message.values["names"], gains)
    return named and all(any(gain.is_above(gains[name]) for gain in gains.values()) for name in named)


@register_check("report.advice.hard")
def check_hard_encounters(message, tables):
    cells = (cell for table in tables.tables[:1] for row in table.rows for cell in row if "%" in cell)
    return any(parse_figure(cell).high <= 50 for cell in cells)


@register_check("report.advice.invented")
def check_gain_without_invented(message, tables):
    row = tables.get_rows("gain without invented techniques")[-1]
    return parse_figure(row["gain, points"]).is_above(parse_figure(row["gain without invented techniques"]))
