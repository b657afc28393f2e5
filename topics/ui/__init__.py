"""The dashboard's shared parts: workspace, jobs, widgets and escaping."""
