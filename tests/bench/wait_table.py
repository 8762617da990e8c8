"""Prints and judges the waits that the benchmarks time."""

LONGEST_UNEXPLAINED_SECONDS = 1.0
LONGEST_STALL_SECONDS = 0.25
HEADING = f"{'':46}{'Wait':>9}{'No progress':>13}{'Stall':>10}{'of CPU':>9}"


def print_wait(what, seconds, unexplained_seconds, stall_seconds=None, stall_cpu_seconds=None):
    """Prints a row, and returns whether it met the targets. Only a window has stalls."""
    has_window = stall_seconds is not None
    stall = f"{stall_seconds * 1000:7.0f} ms{stall_cpu_seconds * 1000:6.0f} ms" if has_window else ""
    is_met = unexplained_seconds <= LONGEST_UNEXPLAINED_SECONDS and (stall_seconds or 0) <= LONGEST_STALL_SECONDS
    print(f"{what:46}{seconds:7.2f} s{unexplained_seconds:11.2f} s{stall:19}  {'' if is_met else 'MISSED'}".rstrip())
    return is_met
