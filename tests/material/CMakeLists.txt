rekindle_tests(material)
