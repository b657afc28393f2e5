"""The sections of the Trends page."""
