"""One module a command. Each imports its work late, so that --help stays instant."""
