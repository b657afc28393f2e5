import pytest

from topics.evaluation.design import design_study


@pytest.fixture(scope="session")
def run(survey_project):
    return survey_project.shown["lda"]


@pytest.fixture(scope="session")
def design(run):
    """Stands our second labels in for the paper's, except that topic 0 has one label for both."""
    seconds = run.labels[(run.labels["rank"] == 2) | (run.labels["topic"] == 0)]

    def design(seed=0, **options):
        labels = {"paper": seconds, "ours": run.labels}
        return design_study(run.corpus, run.fit, labels, run.title, seed=seed, **options)

    return design


@pytest.fixture(scope="session")
def study(design):
    return design()
