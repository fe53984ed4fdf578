rekindle_tests(parallel)
