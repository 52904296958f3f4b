"""Gets the embedding models ready, and says whether risk is judged with one."""

from desktop_agent import embedding
from desktop_agent.errors import NotReady
from desktop_agent.models.catalogue.download import Progress
from desktop_agent.models.catalogue.pull import Say, pull_embedding
from desktop_agent.safety import meaning


def pull(model: embedding.EmbeddingModel, progress: Progress) -> None:
    pull_embedding(model, progress)
    if model is embedding.MULTILINGUAL:
        progress("Reading the examples of risky labels", 0, None)
        meaning.load()  # the first time takes some seconds, which no run should wait for


def pull_all(say: Say, progress: Progress) -> None:
    """The agent works without them, so one that can't be had is only reported."""
    for model in embedding.MODELS.values():
        try:
            pull(model, progress)
        except NotReady as error:
            if model.path.exists():
                say(str(error))
            else:
                say(f"{error.message} {model.without}\nTo try again, run: {model.pull_command}")


def check_risk() -> tuple[str, str]:
    """For `doctor`: what judges labels, and any advice. Raises if the model is damaged."""
    if meaning.load():
        return "the word list and the multilingual model", ""
    advice = f"Run: {embedding.MULTILINGUAL.pull_command}"
    return "the word list alone, which misses other wordings and languages", advice
