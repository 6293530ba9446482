"""What reads and writes: one interface, two implementations."""
