rekindle_tests(transport USES scene)
