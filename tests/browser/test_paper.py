from playwright.sync_api import expect


def test_the_papers_experiment_shows_its_table_and_the_documents_behind_it(tab, survey_project):
    tab.open("topics", survey_project)
    tab.main.get_by_text(tab.t("topics.paper_experiment")).click()
    tab.settle().click("paper.run")
    cell = tab.main.locator(".topics-paper > div").first
    label, words, sizes = cell.inner_text().splitlines()
    assert len(words.split()) == 5

    tab.choose("paper.read", label)
    n_documents = int(sizes.split()[-2])
    section = tab.main.get_by_role("tabpanel")
    expect(section).to_contain_text(tab.t("app.document_count", count=n_documents))
    expect(section.locator(".topics-document").first).to_contain_text(label)
    assert tab.errors == []
