"""Where the picture and the sound go: windows, NDI, a browser source, an audio device, and files."""
