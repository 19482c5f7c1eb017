"""Scientific entities, their relations and coreference, after the SciERC scheme."""
