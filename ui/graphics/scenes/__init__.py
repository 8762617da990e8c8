"""What each game looks like. A scene is a pure function of a moment, and imports no Qt."""
