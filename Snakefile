# Reproduce and audit three studies of protein-protein interaction prediction. See README.md.

import sys
from pathlib import Path

from snakemake.utils import min_version

min_version("9.20")
ROOT = Path(workflow.basedir)
sys.path.insert(0, str(ROOT / "workflow/scripts"))


configfile: ROOT / "config/config.yaml"


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/sources.smk"
include: "workflow/rules/datasets.smk"
include: "workflow/rules/pssm.smk"
include: "workflow/rules/experiments.smk"
include: "workflow/rules/metago.smk"
include: "workflow/rules/qi.smk"
include: "workflow/rules/dht.smk"
include: "workflow/rules/audit.smk"
include: "workflow/rules/own.smk"
include: "workflow/rules/report.smk"


onstart:
    check_downloads()
    stop_needless_polling()


rule all:
    """Every table and figure of the configured studies, and a report on each of your own datasets."""
    default_target: True
    input:
        plan.results / "index.html",
        plan.own_reports,
