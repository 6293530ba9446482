"""The engine that runs any task on a model behind the Messages API."""
