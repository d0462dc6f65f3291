"""Inputs and results of one training run."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from sim.compiler import CompiledScenario
from sim.compiler.compiled_scenario import TrainedWeights
from sim.engine.jit.digest import ENGINE_DIGEST, compute_source_digest

_TRAINING_CODE_DIGEST = compute_source_digest(Path(__file__).parent.glob("*.py"))


@dataclass(frozen=True)
class TrainingSpec:
    """Identifies one training run.

    Runs with the same scenario and seed differ only in their random streams.
    """

    compiled: CompiledScenario
    seed: int
    run_index: int = 0

    @cached_property
    def without_rollouts(self) -> CompiledScenario:
        """The scenario with rollouts disabled.

        `expert` shares the weights of `trained` and searches only after training.
        """
        stat_blocks = (
            self.compiled.sections["stat_blocks"]
            .view("u1")
            .copy()
            .view(self.compiled.sections["stat_blocks"].dtype)
        )
        stat_blocks["rollouts"] = 0
        return replace(self.compiled, sections={**self.compiled.sections, "stat_blocks": stat_blocks})

    @cached_property
    def cache_key(self) -> str:
        """Digest of everything that the weights depend on."""
        parts = (
            self.without_rollouts.digest,
            ENGINE_DIGEST,
            _TRAINING_CODE_DIGEST,
            self.seed,
            self.run_index,
        )
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]

    def derive_seed(self, purpose: str) -> int:
        """Return a seed for `purpose`, so that training and validation share no dice with any study."""
        return int.from_bytes(hashlib.sha256(f"{purpose} {self.seed} {self.run_index}".encode()).digest()[:7])


class ValidationResult(NamedTuple):
    """Comparison of the trained and scripted policies of one side on held-out battles."""

    side: int
    battles: int
    wins: int  # party wins when `side` uses the weights
    script_wins: int
    passed: bool


class TrainingResult(NamedTuple):
    """Weights and statistics of a finished training run."""

    trained_weights: TrainedWeights
    battle_count: int  # battles or campaigns played in training
    budget_exhausted: bool  # false if it stopped early because the score had plateaued
    validations: tuple[ValidationResult, ...]
