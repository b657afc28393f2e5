"""What cross-validation found, and what it means for the user."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from topics.analysis.accuracy import accuracy, code_accuracy
from topics.messages import Language, Message, translate
from topics.value import Value

FEW_EXAMPLES = 10
MORE_ROWS = 100
_SLIGHT_KAPPA, _SUBSTANTIAL_KAPPA = 0.2, 0.6
"""The limits of "slight" and "substantial" agreement on the usual scale for kappa."""
_LEAST_LEAD = 0.02
_WORTHWHILE_GAIN = 0.01


@dataclass(frozen=True, eq=False)
class Report(Value):
    names: tuple[str, ...]
    examples: np.ndarray
    """Per code, how many of the `n_coded` documents that were learned from have it."""
    n_coded: int
    rows: np.ndarray
    """The documents that were scored."""
    truth: np.ndarray
    predicted: dict[str, np.ndarray]
    """`rows` x `names`, like `truth`, for `model`, `nb`, `pmm` and `commonest`."""
    calibration_error: float
    curve: pd.DataFrame
    """The `f1` reached from so many `coded` documents, and its 95% `margin`."""

    @cached_property
    def overall(self) -> pd.DataFrame:
        """Per method: example-based `exact_match`, `precision`, `recall`, `f1`, and `kappa`.

        Kappa is the mean over the codes, weighted by their examples.
        """
        scores = {}
        for method, predicted in self.predicted.items():
            codes = self.per_code(method)
            kappa = codes["kappa"] @ codes["examples"] / max(codes["examples"].sum(), 1)
            scores[method] = asdict(accuracy(self.truth, predicted)) | {"kappa": kappa}
        return pd.DataFrame(scores).T

    def per_code(self, method: str = "model") -> pd.DataFrame:
        """Per code: the `examples` scored, `precision`, `recall`, `f1` and `kappa`."""
        return code_accuracy(self.truth, self.predicted[method]).set_axis(list(self.names))

    def mistakes(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        """The documents in which the model missed a code, and those it wrongly gave it to."""
        column = self.names.index(name)
        true, said = self.truth[:, column], self.predicted["model"][:, column]
        return np.sort(self.rows[true & ~said]), np.sort(self.rows[said & ~true])

    @property
    def grade(self) -> Literal["poor", "fair", "good"]:
        model, guess = self.overall.loc["model"], self.overall.loc["commonest"]
        if model["kappa"] < _SLIGHT_KAPPA or model["f1"] < guess["f1"] + _LEAST_LEAD:
            return "poor"
        return "good" if model["kappa"] >= _SUBSTANTIAL_KAPPA else "fair"

    @property
    def verdict(self) -> Message:
        f1, kappa = self.overall["f1"], self.overall.loc["model", "kappa"]
        return Message(
            f"coding.verdict_{self.grade}", f1=f1["model"], guess=f1["commonest"], kappa=kappa
        )

    def forecast(self, n_coded: float) -> float:
        """The F1 to expect from more coded documents: its shortfall falls as a power of them."""
        coded, shortfall = self.curve["coded"].to_numpy(), 1 - self.curve["f1"].to_numpy()
        power = min(np.polyfit(np.log(coded), np.log(shortfall + 1e-3), 1)[0], 0)
        return float(1 - shortfall[-1] * (n_coded / coded[-1]) ** power)

    @property
    def outlook(self) -> Message:
        """The answer to "will coding 100 more help?"."""
        gain = self.forecast(self.n_coded + MORE_ROWS) - self.forecast(self.n_coded)
        key = "coding.more_helps" if gain >= _WORTHWHILE_GAIN else "coding.more_helps_little"
        return Message(key, more=MORE_ROWS, gain=gain)

    def summary(self, language: Language) -> pd.DataFrame:
        """`overall` for people."""
        table = self.overall.rename(lambda method: translate(f"coding.method_{method}", language))
        return titled(table.round(3).reset_index(names="method"), language)

    def table(self, language: Language, methods: tuple[str, ...]) -> pd.DataFrame:
        """`per_code` for people: a row for each code and method, with too few examples flagged."""
        few = np.where(self.examples < FEW_EXAMPLES, translate("coding.few", language), "")
        parts = [
            self.per_code(method).assign(
                code=self.names,
                method=translate(f"coding.method_{method}", language),
                examples=self.examples,
                note=few,
            )
            for method in methods
        ]
        columns = ["code", "method", "examples", "precision", "recall", "f1", "kappa", "note"]
        table = pd.concat(parts).sort_values(["examples", "code"], ascending=False, kind="stable")
        return titled(table[columns].round(3), language)


def titled(table: pd.DataFrame, language: Language) -> pd.DataFrame:
    """A table of this package with its columns named for people."""
    return table.rename(columns=lambda column: translate(f"coding.column_{column}", language))
