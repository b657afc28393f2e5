"""Texts to tokens: every token, with its place in the original text and its part of speech."""

import lazy_loader

# Worker processes import this package, and must not pay for pandas.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
