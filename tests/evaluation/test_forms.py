import io
from dataclasses import replace

import openpyxl
import pandas as pd
import pytest

from topics import TopicsError
from topics.evaluation.forms import read_returned, task_table
from topics.evaluation.state import Evaluation
from topics.export.ratings import rating_workbook
from topics.export.sheets import csv_bytes, workbook_bytes
from topics.reading import Upload

ANSWER, NAME = "Answer (number)", "Your name (once)"


def filled(study, answers, book="words", name="A"):
    table = task_table(study, book, "1f", "en")
    table[ANSWER] = answers + [""] * (len(table) - len(answers))
    table.loc[0, NAME] = name
    return table


def read(table, *studies):
    return read_returned(Upload("back.xlsx", workbook_bytes({"Tasks": table})), studies)


@pytest.mark.parametrize("language", ["ja", "en"])
@pytest.mark.parametrize("book", ["words", "rest"])
def test_a_workbook_comes_back_as_the_options_its_rater_saw(study, book, language):
    sent = pd.read_excel(
        io.BytesIO(rating_workbook(study, book, language)), dtype=object, engine="openpyxl"
    )
    sent.iloc[:, 3] = [1 + row % 2 for row in range(len(sent))]
    sent.iloc[2, 4] = " 評価者　A "
    seen = {int(row[0].split("-")[2]): row for row in sent.itertuples(index=False)}
    returned = read(sent.sample(frac=1, random_state=0).iloc[:, ::-1], study)
    assert (returned.rater, len(returned.answers)) == ("評価者 A", len(sent))
    for answer in returned.answers:
        _, _, options, numeral, _ = seen[answer.task]
        [line] = [line for line in options.split("\n") if line.startswith(str(numeral))]
        task = study.tasks[answer.task]
        seen_option = line[0] if task.kind == "rating" else line[2:].strip()
        assert task.options[answer.option] == seen_option


def test_a_workbook_is_the_same_whatever_the_answers_and_methods_are(study):
    tasks = tuple(replace(task, intruder=None) for task in study.tasks)
    topics = tuple(replace(topic, title="", labels={}) for topic in study.topics)
    keyless = replace(study, tasks=tasks, topics=topics)
    for book in "words", "rest":
        assert task_table(study, book, "1", "ja").equals(task_table(keyless, book, "1", "ja"))
    assert task_table(study, "words", "1", "en")["Question"].nunique() == 1


def test_a_workbook_is_one_sheet_on_which_whole_documents_can_be_read(study):
    [sheet] = openpyxl.load_workbook(io.BytesIO(rating_workbook(study, "rest", "ja")))
    assert any(task.subject and task.subject in sheet["B2"].value for task in study.tasks)
    assert sheet["B2"].alignment.wrap_text


def test_blanks_and_the_ways_people_type_a_number(study):
    plain = read(filled(study, ["3", "3", "3", "3", "3"]), study)
    word = filled(study, []).loc[4, "Options"].split("\n")[2].removeprefix("3: ")
    table = filled(study, ["３", " ③", 3.0, "3番", word, "　", "7", "1, 2"])
    returned = read(table, study)
    assert returned.answers == plain.answers
    assert (returned.blank, returned.unreadable) == (1, tuple(table["ID"][6:]))


def test_a_rating_of_zero_is_an_answer_and_csv_is_read_too(study):
    table = filled(study, [], "rest")
    table.iloc[-1, 3] = "０"
    [answer] = read_returned(Upload("back.csv", csv_bytes(table)), [study]).answers
    assert (study.tasks[answer.task].kind, answer.option) == ("rating", 0)


def test_rows_with_a_wrong_or_repeated_id_are_reported(study):
    table = filled(study, ["1", "2", "3", "4"])
    table.loc[1:3, "ID"] = [table["ID"][0], f"T{study.id}-1f-9999", "note"]
    returned = read(table, study)
    assert (len(returned.answers), returned.unreadable) == (1, tuple(table["ID"][1:4]))


def test_a_second_upload_adds_nothing_and_overwrites_only_on_request(study):
    first = read(filled(study, ["1", "2"], name="Rater A"), study).answers
    once = Evaluation((study,)).with_answers(first)
    assert once.with_answers(first).answers == once.answers
    assert (once.count_new(first), once.differing(first)) == (0, [])

    later = read(filled(study, ["", "3", "4"], name="ｒａｔｅｒ a"), study).answers
    kept = once.with_answers(later)
    assert (once.count_new(later), kept.answers[:2]) == (1, first)
    assert kept.differing(later) == [later[0]]
    replaced = kept.with_answers(later, overwrite=True)
    assert [a.option for a in replaced.answers] == [a.option for a in (first[0], *later)]
    assert {answer.rater for answer in replaced.answers} == {"Rater A"}


def test_a_workbook_goes_to_its_own_study_or_is_refused(study, design):
    other = design(seed=5)
    table = filled(other, ["1"])
    assert [answer.study for answer in read(table, study, other).answers] == [other.id]
    with pytest.raises(TopicsError, match="no study of this project"):
        read(table, study)


def test_what_is_not_one_raters_workbook_is_refused(study):
    table = filled(study, ["1"])
    for broken, cause in [
        (table.drop(columns=ANSWER), "lacks the ID"),
        (table.assign(**{NAME: ""}), "holds 0 names"),
        (table.assign(**{NAME: ["A", "B"] * 4}), "holds 2 names"),
    ]:
        with pytest.raises(TopicsError, match=cause):
            read(broken, study)
    with pytest.raises(TopicsError, match=r"back\.xlsx"):
        read_returned(Upload("back.xlsx", b"PK\x03\x04 cut short"), [study])
