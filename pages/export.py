"""How do I hand this on?"""

import streamlit as st

from topics.ui import downloads, workspace
from topics.ui.language import t
from topics.ui.widgets import pick_chart_format

st.title(t("app.page_export"), anchor=False)
project = workspace.need_project()
st.markdown(t("export.finding", documents=len(project.documents), fits=len(project.runs)))

sections = {"project": downloads.project_file}
if project.runs:
    results = {"workbook": downloads.workbook, "report": downloads.report}
    sections = {**results, **sections, "csv": downloads.csv_file}
else:
    st.info(t("app.needs_fit"))
    workspace.link_to("data")

with st.grid(2):
    for name, section in sections.items():
        with st.container(border=True, height="stretch"):
            st.subheader(t(f"export.title_{name}"), anchor=False)
            st.caption(t(f"export.about_{name}"))
            section(project)

st.subheader(t("export.title_charts"), anchor=False)
st.caption(t("export.about_charts"))
pick_chart_format()
