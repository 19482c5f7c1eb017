"""Sub-relations: learned refinements of the four primitive relations between a paper's elements."""
