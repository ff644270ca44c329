"""One module per command. Each imports its heavy libraries when it runs, so --help is quick."""
