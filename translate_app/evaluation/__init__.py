"""The paper's experiment: running it, storing it, and judging its outputs."""
