rekindle_tests(material HOT)
