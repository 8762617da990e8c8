"""Simulated hardware, a simulated contestant and operator, and faults. A live show refuses all of them."""
