"""The graph in other programs' terms: GraphML, CSV, BibTeX, pandas, NetworkX and PyTorch Geometric."""
