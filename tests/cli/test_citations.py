import json

import numpy as np

from kgplatform.cypher.citation_vectors import read_all_vectors
from tests.citation_graphs import store_fields


def test_embed_then_ingest_then_export(graph, kgp, tmp_path):
    store_fields(graph)
    embedded = kgp(
        "embed", "citations", "--published", "--hops", 2, "--dimensions", 16, "--seed", 4, "--json"
    )
    assert embedded.returncode == 0, embedded.stderr
    run = json.loads(embedded.stdout)
    assert [run["settings"][name] for name in ("rate", "smoothing", "hops", "seed")] == [0.025, 0, 2, 4]
    assert run["scores"]["training_auc"] > 0.8

    later = tmp_path / "later.csv"
    later.write_text("citing,cited\nlater,p0\nlater,p1\n")
    assert kgp("ingest", later).returncode == 0
    vectors = read_all_vectors(graph)
    np.testing.assert_allclose(vectors["later"], (vectors["p0"] + vectors["p1"]) / 2, atol=1e-6)

    file = tmp_path / "vectors.txt"
    assert json.loads(kgp("export", "vectors", file, "--json").stdout) == {"file": str(file), "papers": 81}
    assert file.read_text().startswith("81 16\nlater ")


def test_a_bad_option_is_named_without_a_traceback(kgp):
    result = kgp("embed", "citations", "--dimensions", 5000)
    assert result.returncode == 1
    assert result.stderr == "Error: dimensions must be between 2 and 4,096, not 5,000\n"
