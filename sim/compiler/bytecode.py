"""Compile expressions to bytecode for the engine's stack machine."""

from collections.abc import Callable

from sim import limits
from sim.compiler.constant_folding import fold_constants
from sim.compiler.scenario_compiler import Record, ScenarioCompiler
from sim.content.models import expression_symbols
from sim.content.models.creatures import Creature
from sim.content.models.dice import Dice, ExplodingDice, KeptDice
from sim.content.models.expressions import Expression, Figure, Node, Number, Operation
from sim.i18n.message import Message
from sim.layout import enums
from sim.layout.enums import NONE, Opcode, Stat

ZERO_AMOUNT: Record = (0, 0, 0, NONE)  # an `Amount` record: (constant, dice count, sides, code offset)

_BINARY_OPCODES = {
    **{"+": Opcode.ADD, "-": Opcode.SUBTRACT, "*": Opcode.MULTIPLY},
    **{"/": Opcode.DIVIDE, "//": Opcode.FLOOR_DIVIDE, "%": Opcode.MODULO},
    **{
        "<": Opcode.LESS,
        "<=": Opcode.AT_MOST,
        ">": Opcode.GREATER,
        ">=": Opcode.AT_LEAST,
        "==": Opcode.EQUAL,
        "!=": Opcode.UNEQUAL,
    },
    **{"min": Opcode.MIN, "max": Opcode.MAX},
}
_OPCODE_BY_SUBJECT = {
    **{"self": Opcode.SELF, "target": Opcode.TARGET, "ability": Opcode.ABILITY, "weapon": Opcode.WEAPON},
    **{"battle": Opcode.BATTLE, "effect": Opcode.BATTLE, "attacker": Opcode.TARGET, "giver": Opcode.GIVER},
}
_STAT_BY_VARIABLE = {
    **{"max_hp": Stat.HP, "max_mp": Stat.MP, "max_sp": Stat.SP, "speed": Stat.SPEED},
    **{name: Stat[name.upper()] for name in expression_symbols.CHARACTERISTICS},
}
_HIDDEN_VARIABLES = (
    "hp",
    "max_hp",
    "wounds",
    "temp_hp",
    "defence",
    "defences",
    "damage",
    "kills",
    "enemies_hp",
)


def is_creature_count(node: Figure) -> bool:
    """Return whether `node` counts creatures, and therefore takes a radius from the stack."""
    return node.radius is not None or node.name == expression_symbols.COUNT_FUNCTION


class BytecodeWriter:
    """Emits the bytecode of an expression.

    With `respects_hidden_stats`, the code cannot read the hidden stats of an unidentified monster.
    """

    def __init__(self, compiler: ScenarioCompiler, respects_hidden_stats: bool) -> None:
        self.compiler, self.respects_hidden_stats = compiler, respects_hidden_stats
        self.code = compiler.rows["code"]

    def emit(self, op: Opcode, argument: int = 0, number: float = 0, immediate: bool = False) -> int:
        """Append an instruction and return its offset. With `immediate`, `number` is the right operand."""
        return self.compiler.add("code", (op, 0, argument, number, immediate, False))

    def patch_jumps(self, *jumps: int) -> None:
        """Backpatch the instructions at the offsets `jumps` to target the next instruction."""
        for jump in jumps:
            self.code[jump] = (self.code[jump][0], 0, len(self.code), 0, False, False)

    def write(self, node: Node) -> None:
        """Emit code that pushes the value of `node`, whose params must already be folded."""
        if isinstance(node, Number):
            self.emit(Opcode.NUMBER, number=node.value)
        elif isinstance(node, Dice):
            self.emit(Opcode.DICE, node.count, node.sides)
        elif isinstance(node, ExplodingDice):
            self.emit(Opcode.EXPLODE, node.count, node.sides)
        elif isinstance(node, KeptDice):
            op = Opcode.KEEP_HIGHEST if node.highest else Opcode.KEEP_LOWEST
            self.code.append((op, node.kept, node.count, node.sides, False, False))
        elif isinstance(node, Figure):
            if is_creature_count(node):
                self.write(node.radius or Number(limits.NUMBER))
            self.code.append(self.build_load_instruction(node))
        elif isinstance(node, Operation):
            self.write_operation(node.operator, node.operands)
        else:
            raise TypeError(f"{node} should have been folded")

    def write_operation(self, operator: str, operands: tuple[Node, ...]) -> None:
        """Emit `operator` applied to `operands`. `if`, `and` and `or` short-circuit."""
        if operator == "pick":
            self.write_pick(operands)
            return
        self.write(operands[0])
        exit_jumps = []
        if operator == "not":
            self.emit(Opcode.NOT)
        elif operator == "if":
            else_jump = self.emit(Opcode.JUMP_UNLESS)
            self.write(operands[1])
            exit_jumps.append(self.emit(Opcode.JUMP))
            self.patch_jumps(else_jump)
            self.write(operands[2])
        else:
            for operand in operands[1:]:
                if operator not in _BINARY_OPCODES:
                    exit_jumps.append(self.emit(Opcode[operator.upper()]))
                    self.write(operand)
                elif isinstance(operand, Number):
                    self.emit(_BINARY_OPCODES[operator], number=operand.value, immediate=True)
                else:
                    self.write(operand)
                    self.emit(_BINARY_OPCODES[operator])
        self.patch_jumps(*exit_jumps)

    def write_pick(self, options: tuple[Node, ...]) -> None:
        """Emit a die roll and a jump table that evaluate one of `options` uniformly at random."""
        self.emit(Opcode.DICE, 1, len(options))
        self.emit(Opcode.PICK)
        exit_jumps = []
        for jump, option in [(self.emit(Opcode.JUMP), option) for option in options]:
            self.patch_jumps(jump)
            self.write(option)
            exit_jumps.append(self.emit(Opcode.JUMP))
        self.patch_jumps(*exit_jumps)

    def build_load_instruction(self, node: Figure) -> Record:
        """Return the instruction that loads the variable `node`."""
        if node.subject == "blow":
            return (Opcode.BLOW, 0, enums.HitAttribute[node.name.upper()], 0, False, False)
        aura = self.compiler.aura_ids(self.compiler.current_aura) if node.subject == "giver" else 0
        if node.name == "threat":
            return (Opcode.THREAT, _OPCODE_BY_SUBJECT[node.subject], 0, aura, False, False)
        if node.name == "defence":
            variable, argument = enums.Variable.STAT, int(enums.DEFENCE_STATS[str(node.named)])
        elif node.name in _STAT_BY_VARIABLE:
            variable, argument = enums.Variable.STAT, _STAT_BY_VARIABLE[node.name]
        else:
            variable, argument = enums.Variable[node.name.upper()], self.resolve_name_argument(node)
        is_hidden = self.respects_hidden_stats and node.name in _HIDDEN_VARIABLES
        return (_OPCODE_BY_SUBJECT[node.subject], variable, argument, aura, False, is_hidden)

    def resolve_name_argument(self, node: Figure) -> int:
        """Return the ID or bit mask for the name argument of `node`, or 0 if it has none.

        An example is 'poison' in `has('poison')`.
        """
        if node.named is None:
            return 0
        compiler = self.compiler
        resolvers: dict[str, Callable[[str], int]] = {
            "states": compiler.build_aura_mask,
            "auras_or_tags": compiler.build_aura_mask,
            "gear_or_tags": compiler.build_gear_mask,
            "creature_tags": compiler.tag_ids,
            "mysteries": compiler.mystery_ids,
            "inventory": compiler.item_ids,
        }
        return resolvers[expression_symbols.NAME_FUNCTIONS.get(node.name, "creature_tags")](node.named)


def compile_expression(
    compiler: ScenarioCompiler, tree: Node, description: str, respects_hidden_stats: bool = False
) -> int:
    """Emit the bytecode of `tree` and return its start offset. Run-time errors quote `description`."""
    start = len(compiler.rows["code"])
    writer = BytecodeWriter(compiler, respects_hidden_stats)
    writer.write(tree)
    writer.emit(Opcode.RETURN)
    compiler.names.expressions[start] = description
    return start


def compile_amount(compiler: ScenarioCompiler, amount: Expression | None, name: str) -> Record:
    """Return the `Amount` record of `amount`. Constants and `NdS ± K` are stored inline, without bytecode.

    `name` identifies the enclosing definition in run-time errors.
    """
    if amount is None:
        return ZERO_AMOUNT
    match tree := fold_constants(amount.tree, {}):
        case Number(value) if abs(value) <= limits.NUMBER:
            return (int(value), 0, 0, NONE)
        case Dice(count, sides):
            return (0, count, sides, NONE)
        case Operation("+" | "-" as sign, (Dice(count, sides), Number(value))) if abs(value) <= limits.NUMBER:
            return (int(value if sign == "+" else -value), count, sides, NONE)
    return (0, 0, 0, compile_expression(compiler, tree, Message(t"'{amount.text}' of '{name}'")))


def get_constant_stats(creature: Creature | None) -> dict[tuple[str, str], float]:
    """Return the level and characteristics of `creature` as `self.*` constants; empty for None."""
    return (
        {("self", name): getattr(creature, name) for name in expression_symbols.STATIC_VARIABLES}
        if creature
        else {}
    )


def evaluate_constant(
    compiler: ScenarioCompiler, expression: Expression, creature: Creature | None, name: str
) -> int:
    """Evaluate a cost, range or radius for `creature`, truncated to a non-negative integer.

    Raises:
        InputError: `expression` does not fold to a number within `limits.NUMBER`. The error quotes `name`.
    """
    tree = (
        expression.tree
        if isinstance(expression.tree, Number)
        else fold_constants(expression.tree, get_constant_stats(creature))
    )
    if not isinstance(tree, Number) or abs(tree.value) > limits.NUMBER:
        cause = (
            Message(t"divides by zero or is too large")
            if creature
            else Message(t"cannot read a level here: write a number")
        )
        raise compiler.make_error(name, t"has '{expression.text}', which {cause}.")
    return max(0, int(tree.value))
