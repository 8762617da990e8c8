"""The picture sizes and frame rates of boards and exports."""

from fractions import Fraction

SIZES = {"720p": 720, "1080p": 1080, "2160p": 2160}
RATES = {
    "25": Fraction(25),
    "29.97": Fraction(30000, 1001),
    "50": Fraction(50),
    "59.94": Fraction(60000, 1001),
}
