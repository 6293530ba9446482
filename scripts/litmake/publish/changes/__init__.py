"""What a living review gained and lost since its last finished build."""
