rekindle_tests(transport)
