"""A theme: the colours, fonts, wording, art and sounds that the graphics team can change."""
