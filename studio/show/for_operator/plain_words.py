"""Shortens a line of the record for the operator's screen. Its numbers and hashes stay on the papers and in the log."""

import re

_SHORTENINGS = {
    r"\. Seal [0-9a-f]{64}$": ". The chests are sealed",
    r"\b(Undid|Rewound to|Pick-up of) entry \d+ \((.*?)\)(?=[.,]|$)": r'\1 "\2"',
    r"^The reason for entry \d+,": "A reason",
    r", of entry \d+,?| \(epoch \d+\)": "",
    r"\b(OSC \S+):\d+\b": r"\1",
    r"^http://\S+, ": "",
}


def in_plain_words(line: str) -> str:
    """Drops entry numbers, epochs, addresses and hashes from a line. One that is worded otherwise is left alone."""
    for pattern, shorter in _SHORTENINGS.items():
        line = re.sub(pattern, shorter, line)
    return line
