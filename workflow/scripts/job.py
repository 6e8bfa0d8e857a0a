"""The script of every rule: it calls the function that the rule's job names. Nothing else here knows Snakemake."""

import importlib
import inspect
import logging
import sys
from pathlib import Path
from typing import Any


def run(job: Any) -> None:
    sys.path.append(job.config["library"])  # a rule's conda environment has the requirements, but not ppilab itself
    from ppilab.errors import InputError
    from ppilab.process import prepare_process
    from step import decode_call

    prepare_process()

    console = sys.stderr
    sys.stderr = Path(job.log[0]).open("w", buffering=1, encoding="utf-8")  # noqa: SIM115  (open until the job ends)
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("ppilab").setLevel(logging.DEBUG)

    call = decode_call(job.params.call)
    module, _, name = call["function"].partition(":")
    function = getattr(importlib.import_module(module), name)
    given = {"out": Path(job.output[0]), "threads": job.threads, "mirror": job.config["mirror"]}
    wanted = {key: value for key, value in given.items() if key in inspect.signature(function).parameters}
    label = call["arguments"].pop("exhibit_label", "")
    try:
        if exhibit := function(**call["arguments"], **wanted):
            exhibit.save(Path(job.output[0]).with_suffix(""), label)
    except (InputError, OSError) as error:
        for stream in (sys.stderr, console):
            print(f"ppilab: {error}", file=stream)
        sys.exit(2)


run(globals()["snakemake"])
