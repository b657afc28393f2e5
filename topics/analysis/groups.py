"""Dividing documents into groups, by an attribute or by period."""

import re
from dataclasses import dataclass
from functools import cached_property
from unicodedata import normalize

import numpy as np
import pandas as pd
from scipy import sparse

from topics.documents import Documents
from topics.messages import Message
from topics.value import Value, remembered

MOST_GROUPS = 50
"""Enough for Japan's 47 prefectures."""
UNITS = ("day", "week", "month", "quarter", "year", "fiscal_year")

_MOST_PERIODS = 100
_MOST_UNBINNED = 12
_LONGEST_CATEGORY = 60
_PLENTY = 50
"""Documents in a period at which its shares begin to say something."""
_NUMBER = re.compile(r"[+-]?(0|[1-9][0-9]{0,14})(\.[0-9]+)?([eE][+-]?[0-9]{1,2})?")
"""Leading zeros mark a code, such as a postcode, rather than an amount."""


@dataclass(frozen=True, eq=False)
class Grouping(Value):
    names: tuple[str | Message, ...]
    """A message stands for the blank cells, or for the values too rare to stand alone."""
    ids: np.ndarray
    """Per document, its group; -1 if it has no date."""
    starts: np.ndarray | None = None
    """The first day of each group, if the groups are periods."""

    @cached_property
    def members(self) -> sparse.csr_matrix:
        """Groups x documents, 1 where the document is in the group."""
        rows = np.flatnonzero(self.ids >= 0)
        cells = np.ones(len(rows), np.int32), (self.ids[rows], rows)
        return sparse.csr_matrix(cells, shape=(len(self.names), len(self.ids)))


@remembered
def by_attribute(documents: Documents) -> dict[str, Grouping]:
    """The groups of each attribute that makes any: not IDs, free text or a constant."""
    groupings = {name: _grouped(documents.table[name]) for name in documents.attributes}
    return {name: grouping for name, grouping in groupings.items() if grouping}


@remembered
def by_period(documents: Documents) -> dict[str, Grouping]:
    """The periods that hold documents, for each of the `UNITS` that gives a readable number."""
    dated = ~np.isnat(documents.dates)
    day_ids, days = pd.factorize(documents.dates[dated].astype(np.int64))
    groupings: dict[str, Grouping] = {}
    for unit in UNITS:
        starts, ids = np.unique(_start(days.astype("datetime64[D]"), unit), return_inverse=True)
        # Monthly data would otherwise be offered by day and by week too.
        if len(starts) == len(days) and unit != "fiscal_year":
            groupings.clear()
        if 2 <= len(starts) <= _MOST_PERIODS:
            groups = np.full(len(documents), -1)
            groups[dated] = ids[day_ids]
            groupings[unit] = Grouping(tuple(_name(day, unit) for day in starts), groups, starts)
    return groupings


def suggested_unit(periods: dict[str, Grouping]) -> str:
    """The finest unit with few and well filled periods; failing that, the one nearest to six."""
    for unit, grouping in periods.items():
        if len(grouping.names) <= 30 and np.median(grouping.members.getnnz(axis=1)) >= _PLENTY:
            return unit
    return min(periods, key=lambda unit: abs(np.log(len(periods[unit].names) / 6)))


def _grouped(cells: pd.Series) -> Grouping | None:
    cell_ids, distinct = pd.factorize(cells)
    written = pd.Series(distinct, dtype=str).str.strip()
    sizes = pd.Series(np.bincount(cell_ids)).groupby(written, sort=False).sum()
    sizes = sizes.drop("", errors="ignore")
    if sizes.empty or np.average(sizes.index.str.len(), weights=sizes) > _LONGEST_CATEGORY:
        return None
    amounts = _amounts(sizes)
    is_numeric = amounts.nunique() > _MOST_UNBINNED and sizes[amounts.index].sum() > sizes.sum() / 2
    named = _ranges(amounts, sizes) if is_numeric else _categories(sizes)
    if named.empty:
        return None
    numbers, names = pd.factorize(named)
    places = named.index.get_indexer(written)
    ids = np.where(places >= 0, numbers[places], len(names) + (written == "").to_numpy())
    used, ids = np.unique(ids, return_inverse=True)
    every = (*names, Message("trends.other"), Message("trends.blank"))
    return Grouping(tuple(every[group] for group in used), ids[cell_ids]) if len(used) > 1 else None


def _amounts(sizes: pd.Series) -> pd.Series:
    """The number that each value spells, in rising order, for those that spell one."""
    texts = sizes.index.to_series().str.normalize("NFKC").str.replace(",", "")
    return texts[texts.str.fullmatch(_NUMBER.pattern)].astype(float).sort_values()


def _ranges(amounts: pd.Series, sizes: pd.Series) -> pd.Series:
    """Each value's range: up to eight of about equal size, cut at round numbers."""
    values = np.repeat(amounts.to_numpy(), sizes[amounts.index].to_numpy())
    is_serial = len(values) == len(amounts) and (values % 1 == 0).all()
    if is_serial and np.median(np.diff(values)) == 1:
        return pd.Series(dtype=str)
    cuts, numbers = np.quantile(values, np.arange(1, 8) / 8), amounts.to_numpy()
    sides = np.zeros(len(numbers))
    if cuts[1] == cuts[5]:
        # Most documents share one value, such as 0, which stands apart from the others' ranges.
        sides = np.sign(numbers - cuts[3])
        cuts = np.quantile(np.unique(numbers), [0.25, 0.5, 0.75])
    step = 10 ** np.floor(np.log10(np.ptp(cuts) / 4))
    bins = np.searchsorted(np.round(cuts / step), numbers / step + 1e-9) + sides
    ends = amounts.index.to_series().groupby(bins).agg(["first", "last"])
    names = ends["first"].where(ends["first"] == ends["last"], ends["first"] + "–" + ends["last"])
    return pd.Series(names.loc[bins].to_numpy(), amounts.index)


def _categories(sizes: pd.Series) -> pd.Series:
    """The values that stand as groups: those with a number in its order, then the rest by size."""
    kept = sizes.sort_values(ascending=False, kind="stable")
    if len(kept) > MOST_GROUPS:
        kept = kept[kept > 1][: MOST_GROUPS // 2]
    if kept[kept > 1].sum() < sizes.sum() / 3:
        return pd.Series(dtype=str)
    values = sorted(kept.index, key=_numeric_order)
    return pd.Series(values, values)


def _numeric_order(value: str) -> tuple[bool, list[float], bool]:
    text = normalize("NFKC", value).replace(",", "")
    numbers = [float(number) for number in re.findall(r"(?:^-)?[0-9]+(?:\.[0-9]+)?", text)]
    # "Under 20" comes before "20s".
    return not numbers, numbers, not re.search("未満|以下|<|under|less", text, re.IGNORECASE)


def _start(days: np.ndarray, unit: str) -> np.ndarray:
    if unit in ("day", "week"):
        # Day 0 was a Thursday, and weeks start on Monday.
        return days if unit == "day" else days - (days.astype(int) + 3) % 7
    months = days.astype("datetime64[M]")
    length = {"month": 1, "quarter": 3}.get(unit, 12)
    first = 3 if unit == "fiscal_year" else 0
    return (months - (months.astype(int) - first) % length).astype("datetime64[D]")


def _name(start: np.datetime64, unit: str) -> str | Message:
    year, month, _ = str(start).split("-")
    if unit == "fiscal_year":
        return Message("trends.fiscal_year", year=year)
    if unit == "quarter":
        return Message("trends.quarter", year=year, first=int(month), last=int(month) + 2)
    return {"month": f"{year}-{month}", "year": year}.get(unit, str(start))
