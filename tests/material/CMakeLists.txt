rekindle_tests(material USES scene)
