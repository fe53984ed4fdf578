rekindle_tests(files)
add_dependencies(files_tests rekindle)
