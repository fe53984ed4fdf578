# `.ci/run` also runs `check --clone`, which builds everything again.
if(NOT REKINDLE_SANITIZE)
    add_test(NAME Install.PrefixAndArchive
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check" "${PROJECT_BINARY_DIR}")
    add_test(NAME Install.NamesMissingPackages
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check-missing-packages")
    add_test(NAME Install.LateCcacheChangesNothing
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check-late-ccache")
endif()
