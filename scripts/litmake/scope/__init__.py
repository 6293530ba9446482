"""From the SPEC and the settings to the inputs of a run."""
