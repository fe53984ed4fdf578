find_package(CLI11 REQUIRED)
rekindle_client(flags LIBRARIES CLI11::CLI11)
