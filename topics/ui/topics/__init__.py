"""The sections of the Topics page."""
