"""What several test modules share. The fixtures are in conftest.py."""
