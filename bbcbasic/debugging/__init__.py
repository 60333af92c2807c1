"""The debugger and the profiler. Each is a probe, which compiled code calls before every statement."""
