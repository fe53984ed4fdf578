rekindle_tests(core)
