"""Talking to servers. Apart from `sources`, since a job that copies from a folder takes less time than this import."""

from pathlib import Path

import requests
from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential

_ATTEMPTS = 5
_TIMEOUT = (10, 60)  # seconds to connect, and between bytes


def status_of(url: str) -> int | None:
    """The server's answer to a HEAD request, or None if it cannot be reached."""
    try:
        return requests.head(url, timeout=_TIMEOUT[0], allow_redirects=True).status_code
    except requests.RequestException:
        return None


def _is_passing(error: BaseException) -> bool:
    if isinstance(error, requests.HTTPError):
        return error.response.status_code == 429 or error.response.status_code >= 500
    return isinstance(error, requests.RequestException)


def _continue_download(url: str, partial: Path) -> None:
    have = partial.stat().st_size if partial.exists() else 0
    headers = {"Accept-Encoding": "identity", **({"Range": f"bytes={have}-"} if have else {})}
    with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT) as response:
        response.raise_for_status()
        with partial.open("ab" if response.status_code == 206 else "wb") as stream:
            for block in response.iter_content(1 << 16):
                stream.write(block)


def download(url: str, partial: Path, pause: float) -> None:
    """Retry and resume after passing failures. A lasting one raises OSError."""
    retrying = Retrying(
        retry=retry_if_exception(_is_passing),
        stop=stop_after_attempt(_ATTEMPTS),
        wait=wait_exponential(pause),
        reraise=True,
    )
    try:
        retrying(_continue_download, url, partial)
    except requests.ConnectionError as error:
        raise OSError("cannot connect") from error
