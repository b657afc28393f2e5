"""A user's whole piece of work: what it holds, the steps that add to it, and its file."""

from topics.project.archive import load, save
from topics.project.open_project import OpenProject
from topics.project.project import Project
from topics.project.run import Run

__all__ = ["OpenProject", "Project", "Run", "load", "save"]
