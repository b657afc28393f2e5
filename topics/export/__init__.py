"""Handing work on: workbooks, CSV and the report."""
