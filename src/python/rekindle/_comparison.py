"""Lane counts, and the schedulers side by side."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Lanes:
    """A run's lanes, summed over its path steps. The CPU counts them as a GPU would."""

    launched: int
    """Held by the schedule."""
    in_busy_warps: int
    """In a warp with at least one live path."""
    active: int
    """Carrying a live path."""

    @property
    def utilization(self) -> float:
        """The share of the launched lanes that were active."""
        return self.active / self.launched if self.launched else 0.0


@dataclass(frozen=True, repr=False)
class Comparison:
    """What `compare` measured."""

    summary: str
    """The tables and findings that `rekindle compare` prints."""
    report: dict[str, Any]
    """Its report.json."""

    @property
    def runs(self) -> dict[str, dict[str, Any]]:
        """Each scheduler's entry of the report, with its `seconds`, `rays` and so on."""
        return {run["scheduler"]: run for run in self.report["runs"]}

    @property
    def lanes(self) -> dict[str, Lanes]:
        """Each scheduler's lane counts."""
        return {name: Lanes(**run["lanes"]) for name, run in self.runs.items()}

    def __repr__(self) -> str:
        return self.summary
