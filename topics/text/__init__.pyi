from .analyzers import available_tokenizers as available_tokenizers
from .folding import fold as fold
from .pipeline import tokenize as tokenize
from .tokens import Tokens as Tokens
from .workers import expected_seconds as expected_seconds
