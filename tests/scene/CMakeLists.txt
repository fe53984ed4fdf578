rekindle_tests(scene)
