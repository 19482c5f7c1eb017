"""LINE (Tang et al. 2015): vectors for the papers of a citation graph."""
