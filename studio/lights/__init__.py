"""The lights of a physical street or physical chests, driven over sACN and Art-Net."""
