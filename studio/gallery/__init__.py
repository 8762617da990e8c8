"""The gallery's page: a read-only view of the show, for the tablets and monitors of those who are not operating it."""
