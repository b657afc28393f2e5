from playwright.sync_api import expect


def test_read_name_merge_and_undo(tab, survey_project):
    lda = survey_project.shown["lda"]
    topic = lda.fit.names.index("防災")
    first_label = lda.labels.groupby("topic")["label"].first()[topic]
    overview = tab.main.locator(".st-key-overview")
    tab.open("topics", survey_project)
    overview.get_by_role("button", name="防災").click()

    tab.settle().main.get_by_role("button", name=first_label, exact=True).click()
    expect(tab.main.locator(".st-key-context mark").first).to_have_text(first_label)
    tab.main.locator("[class*=st-key-topic_words] .bars .point").first.click(force=True)
    expect(tab.main.locator(".st-key-context")).to_contain_text(tab.t("topics.this_topic_only"))

    tab.main.get_by_text(tab.t("topics.show_paper")).click()
    expect(tab.main.locator(".st-key-labels_paper button").first).to_be_visible()

    tab.settle().click("topics.adopt")
    expect(overview.get_by_role("button", name=first_label)).to_be_visible()
    tab.click("topics.rename").page.get_by_label(tab.t("topics.new_name")).fill("災害への備え")
    tab.click("topics.use_name")
    expect(overview).to_contain_text("災害への備え")

    tab.click("topics.merge").page.get_by_role("combobox", name=tab.t("topics.merge_with")).click()
    tab.page.get_by_role("option", name="買い物").click()
    tab.settle().click("topics.merge_now")
    expect(overview.locator("button:visible")).to_have_count(7)
    tab.click("topics.undo_merge")
    expect(overview.locator("button:visible")).to_have_count(8)

    tab.page.reload()
    expect(overview).to_contain_text("災害への備え")
    assert tab.errors == []
