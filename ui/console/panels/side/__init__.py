"""The column at the side of the Play page, which a roomy window shows beside every page."""
