rule read_ontology:
    """Read GO once, for all datasets."""
    input:
        plan.ontology.inputs,
    output:
        plan.ontology.output(),
    log:
        plan.ontology.log,
    benchmark:
        plan.ontology.benchmark
    wildcard_constraints:
        name=plan.ontology.names,
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=plan.ontology.memory,
        runtime=plan.ontology.runtime,
    params:
        call=plan.ontology.call,
    script:
        JOB


rule build_dataset:
    """Read a row of the datasets table into proteins and labelled pairs."""
    input:
        plan.dataset.inputs,
    output:
        plan.dataset.output(),
    log:
        plan.dataset.log,
    benchmark:
        plan.dataset.benchmark
    wildcard_constraints:
        name=plan.dataset.names,
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=plan.dataset.memory,
        runtime=plan.dataset.runtime,
    params:
        call=plan.dataset.call,
    script:
        JOB


rule cluster_sequences:
    """Group similar sequences, for the dissimilar split."""
    input:
        plan.cluster.inputs,
    output:
        plan.cluster.output(),
    log:
        plan.cluster.log,
    benchmark:
        plan.cluster.benchmark
    wildcard_constraints:
        name=plan.cluster.names,
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=plan.cluster.memory,
        runtime=plan.cluster.runtime,
    params:
        call=plan.cluster.call,
    script:
        JOB
