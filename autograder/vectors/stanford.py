"""Stanford's GloVe 6B vectors, downloaded from the Hugging Face hub."""

from pathlib import Path

from wordlabs.errors import WordlabsError

REPOSITORY = "stanfordnlp/glove"
ARCHIVE = "glove.6B.zip"
NAMES = tuple(f"glove.6B.{dimensions}d" for dimensions in (50, 100, 200, 300))


def download(name: str, folder: Path) -> Path:
    """The zip that holds all four sets. It appears in `folder` only when it is whole."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import LocalEntryNotFoundError

    if (folder / ARCHIVE).is_file():
        return folder / ARCHIVE
    try:
        return Path(hf_hub_download(REPOSITORY, ARCHIVE, local_dir=folder))
    # The hub's client passes on the errors of whichever transport it used.
    except Exception as error:
        cause = (
            "there is no network, or the hub is not answering"
            if isinstance(error, LocalEntryNotFoundError)
            else str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        )
        raise WordlabsError(
            f"{ARCHIVE} could not be downloaded from {REPOSITORY} on the Hugging Face hub: "
            f"{cause}. The course's vectors are unchanged. You can:\n"
            "  - run this again when you are online;\n"
            f"  - fetch the zip elsewhere, then run `wordlabs vectors use {ARCHIVE}/{name}.txt`;\n"
            "  - or work offline with `wordlabs vectors use starter`."
        ) from error
