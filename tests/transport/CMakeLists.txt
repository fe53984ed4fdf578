rekindle_tests(transport HOT)
