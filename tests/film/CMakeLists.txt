rekindle_tests(film USES film LIBRARIES OpenMP::OpenMP_CXX)
