"""Changes a theme's folder, and takes changes back. Nothing here is a widget."""
