rekindle_tests(guide)
