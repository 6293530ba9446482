"""The engine that works by rules, with one module for each task that it can do."""
