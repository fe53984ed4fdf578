rekindle_tests(render USES render import)
target_compile_definitions(render_tests PRIVATE REKINDLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
