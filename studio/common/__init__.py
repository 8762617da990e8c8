"""What every part uses: errors, text, files, the log and timecode."""
