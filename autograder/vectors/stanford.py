"""Stanford's GloVe 6B vectors, downloaded from the Hugging Face hub."""

from pathlib import Path

from wordlabs.errors import WordlabsError

REPOSITORY = "stanfordnlp/glove"
ARCHIVE = "glove.6B.zip"
NAMES = tuple(f"glove.6B.{dimensions}d" for dimensions in (50, 100, 200, 300))


def download(name: str, folder: Path) -> Path:
    """The zip that holds all four sets. It appears in `folder` only when it is whole."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError

    if (folder / ARCHIVE).is_file():
        return folder / ARCHIVE
    reached = False
    try:
        # With no network this fails at once, where the download would keep trying.
        get_hf_file_metadata(hf_hub_url(REPOSITORY, ARCHIVE))
        reached = True
        return Path(hf_hub_download(REPOSITORY, ARCHIVE, local_dir=folder))
    # The hub's client passes on the errors of whichever transport it used.
    except Exception as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        if not reached and not isinstance(error, HfHubHTTPError):
            cause = f"there is no network, or the hub is not answering ({cause})"
        raise WordlabsError(
            f"{ARCHIVE} could not be downloaded from {REPOSITORY} on the Hugging Face hub: "
            f"{cause}. The course's vectors are unchanged. You can:\n"
            "  - run this again when you are online;\n"
            f"  - fetch the zip elsewhere, then run `wordlabs vectors use {ARCHIVE}/{name}.txt`;\n"
            "  - or work offline with `wordlabs vectors use starter`."
        ) from error
