package cli

func catchClosedPipes() {} // there is no SIGPIPE
