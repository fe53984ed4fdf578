rekindle_tests(bvh USES scene LIBRARIES OpenMP::OpenMP_CXX)
