"""The word list, and the embedding model beside it."""

import shutil

import pytest

from desktop_agent import NotReady, embedding
from desktop_agent.checkup import machine
from desktop_agent.safety import labels, meaning


@pytest.fixture
def no_model(tmp_path, monkeypatch):
    monkeypatch.setenv("DESKTOP_AGENT_MODELS", str(tmp_path / "models"))


@pytest.mark.parametrize(
    ("label", "kind"),
    [
        ("Cancel subscription", "cancel"),
        ("Close account", "cancel"),
        ("Deactivate account", "cancel"),
        ("Confirm booking", "pay"),
        ("Konto schließen", "cancel"),
        ("Ｄｅｌ\u200bｅｔｅ", "delete"),
    ],
)
def test_the_word_list_serves_alone(no_model, label, kind):
    assert labels.risks(label) == {kind}


@pytest.mark.parametrize("label", ["Cancel", "Account settings", "Find and Replace…", "Close"])
def test_a_harmless_label_is_not_asked_about(label):
    assert not labels.risks(label)


@pytest.mark.parametrize("label", ["Xóa vĩnh viễn tệp này", "Kirim pesan ini sekarang"])
def test_the_model_knows_languages_that_the_list_lacks(label):
    assert not labels.listed(label) and meaning.wording(label) not in meaning.examples()
    assert labels.risks(label)


def test_the_model_takes_no_risk_away():
    risky = [label for label in meaning.examples() if labels.listed(label)]
    assert len(risky) > 500
    assert all(labels.listed(label) <= labels.risks(label) for label in risky)


def test_doctor_says_when_the_list_is_alone(no_model):
    (check,) = machine.checks(["risk"])
    assert check.ok and "word list alone" in check.detail and "pull multilingual" in check.fix


def test_a_damaged_model_is_not_judged_with(tmp_path, monkeypatch):
    sound = embedding.MULTILINGUAL.path
    monkeypatch.setenv("DESKTOP_AGENT_MODELS", str(tmp_path))
    folder = shutil.copytree(sound, embedding.MULTILINGUAL.path)
    with (folder / "model.data").open("r+b") as weights:
        weights.write(b"damage")
    with pytest.raises(NotReady, match="damaged"):
        labels.risks("Kirim pesan ini sekarang")
