from contextlib import contextmanager

from ppilab.errors import InputError
from preflight import check_sources
from studies import make_plan

ENVIRONMENT = str(ROOT / "envs/environment.yaml")
JOB = str(ROOT / "workflow/scripts/job.py")


@contextmanager
def one_message():
    """Show the user's mistake without a traceback."""
    try:
        yield
    except InputError as error:
        print(f"ppilab: {error}", file=sys.stderr)
        sys.exit(2)


def check_downloads():
    with one_message():
        check_sources(plan, [job.wildcards.name for job in workflow.dag.needrun_jobs() if job.name == "download"])


def stop_needless_polling():
    """For its limit of 100 new jobs a second, Snakemake 9 keeps one more timer going for every job that has finished.

    That takes a tenth of a quick run, and no option lifts the limit. On one machine it is never reached.
    """
    limiter = workflow.scheduler.job_rate_limiter
    if workflow.local_exec and limiter and limiter.max_jobs >= 100 * limiter.timespan:
        workflow.scheduler.job_rate_limiter = None


def study_of(wildcards):
    return wildcards.name.partition("/")[0]


with one_message():
    plan = make_plan(config)
