"""The costly inputs that some methods need for a user's proteins, and the cache that holds them.

Each is imported when it is asked for, so that a command without it starts sooner.
"""

import logging
import os
from pathlib import Path

from platformdirs import user_cache_path

from ppilab.data.proteins import Proteins
from ppilab.data.sources import fetch, read_sources
from ppilab.formats.fasta import unpack_swissprot

log = logging.getLogger(__name__)
File = Path | str


def cache_folder() -> Path:
    return Path(os.environ.get("PPILAB_CACHE") or user_cache_path("ppilab"))


def cached_source(name: str) -> Path:
    return fetch(read_sources()[name], cache_folder() / "downloads" / name, os.environ.get("PPILAB_MIRROR"))


def database_path(database: File) -> Path:
    """A FASTA file, or "swissprot" for the pinned release, which is downloaded once."""
    if str(database) != "swissprot" or Path(database).exists():
        return Path(database)
    if not (unpacked := cache_folder() / "downloads" / "swissprot.fasta").exists():
        log.info("Downloading Swiss-Prot to %s", unpacked)
        unpack_swissprot(cached_source("swissprot.tar.gz"), unpacked)
    return unpacked


def attach_profiles(proteins: Proteins, database: File | list[str], pssms: File | None, threads: int) -> str:
    """`database` may be a list of sequences. Returns its checksum."""
    from ppilab.features.hilbert import condensed_profiles
    from ppilab.features.profiles import ProfileSource

    searched = database if isinstance(database, list) else database_path(database)
    source = ProfileSource(searched, cache_folder(), supplied=Path(pssms) if pssms else None)
    proteins.vectors["profile"] = condensed_profiles(proteins.ids, proteins.sequences, source, threads)
    return source.database_checksum


def attach_embeddings(proteins: Proteins, model: str, threads: int) -> None:
    from ppilab.features.embeddings import embed

    proteins.vectors["embedding"] = embed(proteins.sequences, model, cache_folder(), threads)


def attach_evidence(proteins: Proteins, declaration: File) -> None:
    from ppilab.features.evidence_reading import read_evidence
    from ppilab.formats.evidence_spec import read_evidence_spec

    declared, sources = read_evidence_spec(Path(declaration)), read_sources()
    files = {name: Path(declaration).parent / name for name in declared.files()}
    files |= {name: cached_source(name) for name, path in files.items() if name in sources and not path.exists()}
    proteins.evidence = read_evidence(declared, files, proteins.ids)
