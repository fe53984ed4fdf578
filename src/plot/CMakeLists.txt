find_path(UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

rekindle_module(plot COLD)
target_include_directories(rekindle_plot SYSTEM PRIVATE "${UTF8CPP_INCLUDE_DIR}")
