rekindle_tests(files USES import)
add_dependencies(files_tests rekindle)
