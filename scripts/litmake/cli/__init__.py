"""The litmake command."""
