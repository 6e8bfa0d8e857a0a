"""Stopping before any job starts, if a download is bound to fail."""

from collections.abc import Sequence
from pathlib import Path

from plan import Plan
from ppilab.data.sources import is_url
from ppilab.data.web import status_of
from ppilab.errors import InputError, some


def check_sources(plan: Plan, names: Sequence[str]) -> None:
    settings = plan.settings
    places = {
        name: [settings.sources[name]] if name in settings.sources else plan.sources[name].places(settings.mirror)
        for name in names
        if not Path(settings.downloads, name).exists()
    }
    remote = [place for options in places.values() if all(map(is_url, options)) for place in options]
    down = tuple(
        server for server in sorted({"/".join(url.split("/")[:3]) for url in remote}) if status_of(server) is None
    )
    if missing := [name for name, options in places.items() if all(place.startswith(down) for place in options)]:
        raise InputError(
            f"cannot download {some(missing, 3)}: no connection to {some(down)}, and no mirror has them. "
            "Set PPILAB_MIRROR (or `mirror:` in the config) to a mirror's folder or URL, or name local files under "
            "`sources:`. `make demo` runs every study without any download."
        )
