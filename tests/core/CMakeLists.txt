rekindle_tests(core USES core)
