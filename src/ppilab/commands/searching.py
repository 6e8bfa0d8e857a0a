"""ppilab pssm"""

import logging
from pathlib import Path

from ppilab.choices import MATRICES
from ppilab.commands.attaching import (
    File,
    cache_folder,
    database_path,
)
from ppilab.compute import usable_threads
from ppilab.errors import InputError, choose
from ppilab.features.profile_search import SearchSettings
from ppilab.features.profiles import ProfileSource, pssm_name
from ppilab.formats.atomic import refuse_overwriting
from ppilab.formats.fasta import read_sequences
from ppilab.formats.pssm import write_pssm

log = logging.getLogger(__name__)
_MAX_NAME_BYTES = 255


def pssm(
    fasta: File,
    *,
    database: File,
    out: File,
    rounds: int = 3,
    evalue: float = 1e-3,
    matrix: str = "BLOSUM62",
    threads: int | None = None,
) -> dict[str, Path]:
    """Write each sequence's profile to `out/ID.pssm`, and return the files by id."""
    choose("matrix", matrix, MATRICES)
    records, files = read_sequences(Path(fasta)), {}
    for record in records:
        files[record.id] = Path(out, pssm_name(record.id))
        if len(files[record.id].name) > _MAX_NAME_BYTES:
            raise InputError("this id is too long for a file's name", fasta, record.line)
        refuse_overwriting(files[record.id], fasta, database)
    sequences = {record.id: record.sequence for record in records}
    source, converged = (
        ProfileSource(database_path(database), cache_folder(), SearchSettings(rounds, evalue, matrix)),
        0,
    )
    for name, profile in source.profiles(sequences, usable_threads(threads)):
        write_pssm(files[name], sequences[name], profile.pssm)
        log.debug("%s: %d homologues, after %d rounds", name, profile.homologues, profile.rounds)
        converged += profile.rounds < rounds
    log.info("Wrote %d profiles to %s. %d searches converged before round %d.", len(files), out, converged, rounds)
    return files
