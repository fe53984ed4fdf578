rekindle_tests(parallel USES parallel)
