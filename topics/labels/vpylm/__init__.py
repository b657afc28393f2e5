"""The variable-order Pitman-Yor language model of Mochihashi and Sumita (2007)."""

from topics.labels.vpylm.fitted import LanguageModel
from topics.labels.vpylm.model import VPYLM
from topics.labels.vpylm.tree import BOUNDARY, with_boundaries

__all__ = ["BOUNDARY", "VPYLM", "LanguageModel", "with_boundaries"]
