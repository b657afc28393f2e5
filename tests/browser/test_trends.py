from playwright.sync_api import expect


def test_a_cell_leads_to_its_documents_and_words(tab, survey_project):
    table, corpus = survey_project.documents.table, survey_project.corpus
    tab.open("trends", survey_project)
    expect(tab.main).to_contain_text("で多く")
    tab.choose("trends.subject", tab.t("trends.given_codes"))
    tab.choose("trends.divide_by", "年代")

    youngest = min(table["年代"])
    group = corpus.coded & (table["年代"] == youngest)
    counts = {"size": int(group.sum()), "count": int(corpus.label_matrix[group, 0].sum())}
    tab.main.locator(".scatterlayer .point").first.click(force=True)
    behind = tab.t("trends.behind", group=youngest, theme=corpus.codes[0], **counts)
    expect(tab.main).to_contain_text(behind)
    expect(tab.main.locator(".topics-document")).to_have_count(min(counts["count"], 8))

    tab.choose("trends.divide_by", tab.t("trends.time"))
    tab.choose("trends.unit", tab.t("trends.unit_week"))
    expect(tab.main).to_contain_text(tab.t("trends.about_small", least=30))
    tab.choose("trends.unit", tab.t("trends.unit_quarter"))
    tab.click("trends.tab_words", role="tab")
    expect(tab.main.locator(".topics-line mark").first).to_be_visible()
    tab.click("trends.tab_table", role="tab")
    expect(tab.main.get_by_role("button", name=tab.t("trends.download"))).to_be_visible()

    tab.page.get_by_text("English", exact=True).click()
    expect(tab.main).to_contain_text("7–9/2025")
    assert tab.settle().errors == []
