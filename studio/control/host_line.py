"""Keeps the host's line in step with a name that is corrected, so that the host never reads the old spelling."""

import difflib
import re

from studio.show.for_operator.host_lines import lines_for_host
from studio.show.snapshot import Snapshot
from studio.show.state import MAX_HOST_BYTES, MAX_HOST_TEXT


def corrected_host_line(before: Snapshot, after: Snapshot) -> str | None:
    """Gives what the host's line should be now, or None if this change to the show leaves it right."""
    line = after.state.carried_over.outputs.host_text
    was, now = before.present_booking, after.present_booking
    if not (line and was and now) or was == now or was.id != now.id:
        return None
    if before.state.beat_id != after.state.beat_id:  # Another walk-on is on the floor, and none has an id.
        return None
    old_lines, new_lines = lines_for_host(was), lines_for_host(now)
    if line in old_lines:  # It came from the rundown, where the hometown or the notes may have been corrected too.
        corrected = [*new_lines, ""][min(old_lines.index(line), len(new_lines))]
    else:
        corrected = _respelt(line, was.contestant, now.contestant)
    if corrected == line:
        return None
    return corrected if len(corrected) <= MAX_HOST_TEXT and len(corrected.encode()) <= MAX_HOST_BYTES else ""


def _respelt(line: str, old_name: str, new_name: str) -> str:
    """Respells the name in a line that the operator typed, which may have only a first name or a surname."""
    old_words, new_words = old_name.casefold().split(), new_name.split()
    added = [word for word in new_words if word.casefold() not in old_words]
    spellings = {old_name.casefold(): new_name}
    for word in set(old_words) - set(new_name.casefold().split()):
        if nearest := difflib.get_close_matches(word.title(), added, n=1, cutoff=0.4):
            spellings[word] = nearest[0]
    pattern = "|".join(map(re.escape, filter(None, spellings)))

    def respell(found: re.Match[str]) -> str:
        spelling = spellings.get(found[0].casefold(), found[0])
        return spelling.upper() if found[0].isupper() else spelling

    return re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", respell, line, flags=re.IGNORECASE) if pattern else line
