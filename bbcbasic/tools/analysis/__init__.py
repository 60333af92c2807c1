"""Static analysis: a program's statements, its flow, and what ties it to its layout. Start at `survey`."""
