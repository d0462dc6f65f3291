"""The oracle's exception and assertion helpers."""


class RuleViolation(AssertionError):
    """A log violates a rule. `rule` is R1 to R22, or the name of a ruling or of a consistency check."""

    def __init__(self, rule, message):
        super().__init__(f"{rule}: {message}")
        self.rule = rule


def require_true(condition, rule, message):
    if not condition:
        raise RuleViolation(rule, message)


def require_equal(actual, expected, rule, description):
    if actual != expected:
        raise RuleViolation(rule, f"{description} is {actual!r}, but should be {expected!r}")
